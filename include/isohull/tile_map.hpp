/// @file
/// Maps of the Tiled editor, baked as one image so that no seam lies between their tiles. Link isohull::io
/// for these. See docs/art.md. Any number of threads may call these functions at once, each with its own
/// engine.
#pragma once

#include "isohull/sprites.hpp"

namespace isohull {

/// The most cells that a file may list, in the layers that are read.
inline constexpr std::uint64_t max_map_cells = std::uint64_t{1} << 30;
/// The most of those cells that may hold a tile.
inline constexpr std::uint64_t max_map_tiles = std::uint64_t{1} << 24;
/// The most squares of 64 x 64 px that tiles may reach into. It grows with `ImageOptions::max_pixels`.
inline constexpr std::uint64_t max_map_squares = std::uint64_t{1} << 21;
/// About the longest outline that a map may have before it is simplified, in px. It is judged from samples of
/// the map, and grows with `ImageOptions::max_pixels`.
inline constexpr std::uint64_t max_map_outline = std::uint64_t{1} << 26;
/// The most different transparent colours that a map may give one image.
inline constexpr std::size_t max_colour_keys = 16;

/// What `read_tile_map` reads.
struct TileMapOptions {
  /// Names of tile layers or of groups, which are read even if hidden. None: all visible tile layers.
  std::vector<std::string> layers{};
  /// For the tilesets' images, where `Channel::automatic` means alpha. `crop` is of the map. `max_pixels`
  /// also limits the sum of the placed tiles, and the box round each part of the map that is baked whole.
  ImageOptions image{};
};

namespace detail {
struct TileMapData;
}

/// The tiles that a map places. Empty cells take no memory. Copies share the tiles. It never changes, so any
/// number of threads may read it at once.
class TileMap {
 public:
  /// In px. For an infinite map it is the box round the tiles, which may start at negative coordinates.
  Rect area() const;
  /// How many tiles are placed in the layers that were read.
  std::size_t tile_count() const;
  /// Of all its tile layers and groups, read or not, in alphabetical order.
  std::span<const std::string> layer_names() const;
  /// What was odd about the map or its images.
  std::span<const std::string> warnings() const;
  /// The tiles' alpha over an area, such as a geometry's, scaled down to at most `largest_preview` px a side.
  /// An area that no map can have gives `ErrorCode::invalid_argument`.
  Result<Image> preview(Rect part) const;
  /// The tilesets and images that were read for it.
  std::span<const std::filesystem::path> files() const;

 private:
  friend struct detail::TileMapData;
  explicit TileMap(std::shared_ptr<const detail::TileMapData> data) : data_(std::move(data)) {}
  std::shared_ptr<const detail::TileMapData> data_;
};

/// Whether the name ends in .tmx or .tmj, or in .json as those of older maps do.
bool is_tile_map(const std::filesystem::path& path);

/// Reads an orthogonal map in XML or JSON, with its tilesets and the images of the tiles that it places.
///
/// Besides the errors of `read_image`, a damaged map gives `ErrorCode::corrupt`, one that is not orthogonal
/// `ErrorCode::unsupported`, and one past a limit `ErrorCode::too_large`. A layer that it does not have gives
/// `ErrorCode::invalid_argument`.
Result<TileMap> read_tile_map(const std::filesystem::path& path, const TileMapOptions& options = {});

/// The options that suit drawn tiles: square corners.
inline constexpr Options tile_map_defaults{.outline = OutlineStyle::sharp};

/// Bakes the map as one image. The shapes are in the map's own px. It fails as `Engine::bake` does, and
/// with `ErrorCode::too_large` for an outline past `max_map_outline`, for a part whose box is over
/// `ImageOptions::max_pixels`, and for parts whose boxes are together over four times that.
Result<Geometry> bake(Engine& engine, const TileMap& map, const Options& options = tile_map_defaults);

/// The map's file with an object layer added for each list of shapes. Its paths lead from where it will be
/// saved, at `path`, whose extension must be that of the map's own format. Any other gives
/// `ErrorCode::unsupported`.
Result<std::string> to_tiled(const Geometry& geometry, const TileMap& map, const std::filesystem::path& path);

}  // namespace isohull
