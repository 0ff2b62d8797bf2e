// The inside of a TileMap: the shapes that its author drew, and which picture lies where, in square blocks of
// which only the used ones exist.
#pragma once

#include <unordered_map>

#include "formats/tile_map/cell_grids.hpp"
#include "formats/tile_map/shape_heap.hpp"
#include "isohull/tile_map.hpp"

namespace isohull::detail {

/// Rounds towards minus infinity.
constexpr int floor_divide(int value, int divisor) { return value / divisor - (value % divisor < 0 ? 1 : 0); }

/// Its size is 0 if they do not overlap.
Rect overlap(Rect a, Rect b);
Rect box_round(Rect a, Rect b);
/// The box round both, where one of no size does not count. These three throw if no map can be so large.
Rect area_with(Rect area, Rect more);
Rect area_with_shapes(Rect area, const SolidEdges& shapes);
/// From the corner of the tile that holds the area's. Seams lie at multiples of `tile` from the map's (0, 0).
Rect from_first_tile(Rect area, int tile);

/// One line: `text`, then the option as the user would write it, then `effect`.
struct MapNote {
  std::string text;
  /// As a keyword, such as "solid_from".
  std::string option;
  std::string value;
  std::string effect;
};

/// A part of an image of bytes.
struct TilePicture {
  /// If it could not be read, `part` has only the size that the tileset states.
  Result<Image> image;
  Rect part;
};

struct LaidTile {
  /// The bits above a tile's id. The swap of x and y comes first.
  static constexpr std::uint32_t mirrored = 1U << 31;
  static constexpr std::uint32_t flipped = 1U << 30;
  static constexpr std::uint32_t transposed = 1U << 29;
  static constexpr std::uint32_t id_bits = (1U << 28) - 1;

  /// The top left corner, in px.
  int x;
  int y;
  /// An index of `TileMapData::pictures`, under those bits.
  std::uint32_t picture_and_turns;
};

/// A tile as an object, which may be stretched and turned by any angle.
struct PlacedPicture {
  /// An index of `TileMapData::pictures`.
  std::uint32_t picture;
  Placing placing;
};

/// Zeroed bytes that stand for every `step`th pixel of an area.
struct MapCanvas {
  std::uint8_t* samples;
  Rect area;
  int step = 1;

  int columns() const { return (area.width + step - 1) / step; }
  int rows() const { return (area.height + step - 1) / step; }
};

/// The tiles that reach into one square of a map.
struct MapBlock {
  static constexpr int side = 64;

  Rect square;
  /// The box round the tiles, within the square and the map.
  Rect used{};
  /// In the order of their layers.
  std::vector<LaidTile> tiles{};
  /// A crowded block is drawn once, and then has the samples of its square in place of tiles.
  std::vector<std::uint8_t> samples{};
};

struct TileMapData {
  /// Sorts all the map's tiles into `blocks`. Call it once, when `area` is known. It throws if they are
  /// spread over too many.
  void place(std::span<const LaidTile> tiles);
  Rect area_of(const LaidTile& tile) const;
  /// Lays the tiles' alpha over one another.
  void draw(const MapCanvas& canvas) const;
  /// Those of whose square `part` has a pixel.
  std::vector<const MapBlock*> blocks_in(Rect part) const;
  /// The factor by which a raised `max_pixels` raises the other limits.
  std::uint64_t allowance() const {
    return std::max<std::uint64_t>(1, max_pixels / ImageOptions().max_pixels);
  }
  std::uint64_t raised(std::uint64_t limit) const { return limit * allowance(); }

  static const TileMapData& of(const TileMap& map) { return *map.data_; }
  static TileMap wrap(TileMapData data) { return TileMap(std::make_shared<TileMapData>(std::move(data))); }

  Rect area;
  std::vector<TilePicture> pictures;
  std::vector<MapBlock> blocks;
  /// Indices of `blocks`, by their row and column.
  std::unordered_map<std::uint64_t, std::size_t> block_at;
  std::size_t tile_count = 0;
  /// The tiles in `blocks` are solid only if this is `SolidFrom::art`. Otherwise they are for previews.
  SolidFrom solid_from = SolidFrom::art;
  /// These two are solid in any case.
  SolidEdges shapes;
  std::vector<PlacedPicture> placed_pictures;
  std::vector<LevelGrids> levels;
  std::string description;
  std::vector<MapNote> notes;
  std::uint64_t max_pixels = 0;
  std::vector<std::string> layer_names;
  std::vector<std::string> warnings;
  std::vector<std::filesystem::path> files;

  std::filesystem::path file;
  std::string content;
  bool is_ldtk = false;
  /// The part of the file's map that was read. Its corner has become (0, 0).
  std::optional<Rect> crop;
};

}  // namespace isohull::detail
