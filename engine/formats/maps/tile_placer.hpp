// Puts a Tiled map's tiles and objects where Tiled draws them, and decides what of them is solid. All of this
// throws a Failure.
#pragma once

#include <set>

#include "formats/maps/tilesets.hpp"

namespace isohull::detail {

class TilePlacer {
 public:
  /// `cell` is the size of the map's cells. The map's `crop` must be set.
  TilePlacer(const TileMapOptions& options, Rect cell, TileMapData& map);

  /// `corner` is the top left of its cell. `turns` has the bits above a tile's id.
  void place_tile(const TileKind& kind, Point corner, std::uint32_t turns);
  /// `offset` is that of its layer.
  void place_tile_object(const TileKind& kind, const MapObject& object, Point offset, std::uint32_t turns);
  void place_shape(const DrawnShape& shape);

  /// Whether they have the property that `TileMapOptions::where` names, whatever its value.
  bool has_asked_property(const MapProperties& properties) const { return properties.contains(property_); }
  bool is_asked_for(const MapProperties& properties);

  /// Completes the map. `declared` is its own area, if it has one.
  void finish(std::optional<Rect> declared);

 private:
  struct TileObject {
    const TileKind* kind;
    Placing placing;
  };

  bool takes_shapes() const {
    return options_.solid_from == SolidFrom::automatic || options_.solid_from == SolidFrom::shapes;
  }
  bool is_asked_for(const TileKind& kind);
  void count(const TileKind& kind);
  void place_picture(Point top_left, std::uint32_t picture_and_turns);
  void check_property_exists() const;
  void describe() const;
  void add_notes() const;

  const TileMapOptions& options_;
  Rect cell_;
  DrawnShape cell_shape_;
  TileMapData& map_;
  std::string property_;
  std::optional<std::string> value_;
  ShapeHeap shapes_;
  /// The first failure to read the picture of a placed tile.
  Status art_status_;
  std::vector<LaidTile> tiles_;
  std::vector<TileObject> tile_objects_;
  Rect covered_;
  /// By picture.
  std::vector<std::optional<bool>> verdicts_;
  std::set<std::string> property_names_;
  /// Those that may say what is solid, as `where` would have them.
  std::set<std::string> likely_conditions_;
  std::uint64_t shaped_count_ = 0;
  std::uint64_t shapeless_count_ = 0;
  std::uint64_t object_count_ = 0;
  std::uint64_t pixel_count_ = 0;
};

}  // namespace isohull::detail
