// Finds what a tileset says of a tile. Its file and pictures are read only once one of its tiles is placed.
#pragma once

#include <deque>
#include <map>
#include <unordered_map>

#include "formats/maps/objects.hpp"
#include "formats/tile_map/map_data.hpp"

namespace isohull::detail {

/// An animated tile has the picture of its first frame, and whatever else it lacks from that too.
struct TileKind {
  /// An index of the map's pictures. No other kind has it.
  std::uint32_t picture;
  /// How far the tileset moves its tiles, in px.
  Point offset;
  /// The point of it that lies at an object's position, as shares of its width and height.
  Point anchor;
  /// Its collision shapes, from the top left of its picture.
  DrawnShape shape{};
  MapProperties properties{};
};

class Tilesets {
 public:
  /// The document must outlive this. Pictures, files and warnings are added to `map`.
  Tilesets(const Members& document, const ImageOptions& options, ObjectTemplates& templates,
           TileMapData& map);

  /// Null if no tileset has that tile. It throws if one cannot be read.
  const TileKind* find(std::uint32_t id);
  /// The same in one tileset, as `file` lists it. The entry must outlive this.
  const TileKind* find_in(const nlohmann::json& entry, const std::filesystem::path& file, std::uint32_t id);

  /// How many collision shapes of the tiles found so far are open lines.
  std::uint64_t line_count() const { return line_count_; }

 private:
  struct Tileset {
    const nlohmann::json* document;
    std::filesystem::path file;
    /// Those tiles of which it says more than the others.
    std::unordered_map<std::uint32_t, const nlohmann::json*> tiles{};
    std::unordered_map<std::uint32_t, TileKind> found{};
  };

  Tileset& open(const nlohmann::json& entry, const std::filesystem::path& file);
  void follow_sources(Tileset& tileset);
  const TileKind* find_tile(Tileset& tileset, std::uint32_t tile);
  std::optional<TileKind> kind_of(const Tileset& tileset, std::uint32_t tile);
  void add_details(const Tileset& tileset, std::uint32_t tile, TileKind& kind);
  std::optional<TilePicture> picture_of(const Tileset& tileset, const Members& members, std::uint32_t tile);
  Result<Image> image_of(const Tileset& tileset, const Members& holder);

  Members map_document_;
  ImageOptions options_;
  ObjectTemplates& templates_;
  TileMapData& map_;
  /// The map's entries, by the id of their first tile.
  std::map<std::uint32_t, const nlohmann::json*> listed_;
  std::deque<Tileset> opened_;
  /// Several entries may name one file.
  std::map<const nlohmann::json*, Tileset*> opened_entries_;
  std::map<std::filesystem::path, Tileset*> opened_files_;
  std::deque<nlohmann::json> external_documents_;
  /// By file, and then by colour key.
  std::map<std::filesystem::path, std::map<std::string, Result<Image>>> images_;
  std::uint64_t line_count_ = 0;
};

}  // namespace isohull::detail
