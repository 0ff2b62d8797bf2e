// Maps of the Tiled editor, baked as one picture so that no seam lies between their tiles. Link isohull::io
// for these. See docs/art.md.
#pragma once

#include "isohull/sprites.hpp"

namespace isohull {

/// In the layers that are read: the cells that the file lists, and those of them that hold a tile.
inline constexpr std::uint64_t max_map_cells = std::uint64_t{1} << 30;
inline constexpr std::uint64_t max_map_tiles = std::uint64_t{1} << 24;

struct TileMapOptions {
  /// Names of tile layers or of groups, which are read even if hidden. None: all visible tile layers.
  std::vector<std::string> layers{};
  /// For the tilesets' pictures, where `Channel::automatic` means alpha. `crop` is of the map. `max_pixels`
  /// also limits the sum of the placed tiles, and the box round each part of the map that is baked whole.
  ImageOptions image{};
};

namespace detail {
struct TileMapData;
}

/// The tiles that a map places. Empty cells take no memory. Copies share the tiles.
class TileMap {
 public:
  /// In px. For an infinite map it is the box round the tiles, which may start at negative coordinates.
  Rect area() const;
  std::size_t tile_count() const;
  /// Of all its tile layers and groups, read or not, in alphabetical order.
  std::span<const std::string> layer_names() const;
  std::span<const std::string> warnings() const;
  /// The tiles' alpha over an area, such as a geometry's, scaled down to at most `largest_preview` px a side.
  Result<Image> preview(Rect part) const;
  /// The tilesets and pictures that were read for it.
  std::span<const std::filesystem::path> files() const;

 private:
  friend struct detail::TileMapData;
  explicit TileMap(std::shared_ptr<const detail::TileMapData> data) : data_(std::move(data)) {}
  std::shared_ptr<const detail::TileMapData> data_;
};

/// Whether the name ends in .tmx or .tmj, or in .json as those of older maps do.
bool is_tile_map(const std::filesystem::path& path);

/// Reads an orthogonal map in XML or JSON, with its tilesets and the pictures of the tiles that it places.
Result<TileMap> read_tile_map(const std::filesystem::path& path, const TileMapOptions& options = {});

inline constexpr Options tile_map_defaults{.outline = OutlineStyle::sharp};

/// The shapes are in the map's own coordinates.
Result<Geometry> bake(Engine& engine, const TileMap& map, const Options& options = tile_map_defaults);

/// The map's file with an object layer added for each list of shapes. Its paths lead from where it will be
/// saved, at `path`, whose extension must be that of the map's own format.
Result<std::string> to_tiled(const Geometry& geometry, const TileMap& map, const std::filesystem::path& path);

}  // namespace isohull
