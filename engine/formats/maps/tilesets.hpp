// Finds the picture of a tile. A tileset's file and pictures are read only once one of its tiles is placed.
#pragma once

#include <deque>
#include <map>
#include <unordered_map>

#include "formats/maps/map_data.hpp"
#include "text/json_file.hpp"

namespace isohull::detail {

class Tilesets {
 public:
  struct Found {
    /// An index of the map's pictures.
    std::uint32_t picture;
    /// How far the tileset moves its tiles, in px.
    int right;
    int down;
  };

  /// The document must outlive this. Pictures and warnings are added to `map`.
  Tilesets(const Members& document, const ImageOptions& options, TileMapData& map);

  /// Unset if no tileset has that tile. It throws if one cannot be read.
  std::optional<Found> find(std::uint32_t id);

 private:
  struct Tileset {
    const nlohmann::json* document;
    std::filesystem::path file;
    /// Those tiles that have a picture of their own.
    std::unordered_map<std::uint32_t, const nlohmann::json*> separate_tiles{};
  };

  /// A tileset as the map lists it. Several may name one file.
  struct Listed {
    const nlohmann::json* entry;
    const Tileset* opened = nullptr;
  };

  const Tileset& open(const nlohmann::json& entry);
  std::optional<TilePicture> picture_of(const Tileset& tileset, const Members& members, std::uint32_t tile);
  Image image_of(const Tileset& tileset, const Members& holder);

  Members map_document_;
  ImageOptions options_;
  TileMapData& map_;
  /// By the id of their first tile.
  std::map<std::uint32_t, Listed> listed_;
  std::deque<Tileset> opened_;
  std::map<std::filesystem::path, const Tileset*> opened_files_;
  std::deque<nlohmann::json> external_documents_;
  /// By file, and then by colour key.
  std::map<std::filesystem::path, std::map<std::string, Image>> images_;
  std::unordered_map<std::uint32_t, Found> found_;
};

}  // namespace isohull::detail
