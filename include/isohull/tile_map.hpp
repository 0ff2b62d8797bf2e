/// @file
/// Maps of the Tiled and LDtk editors, baked so that no seam lies between their tiles. Link isohull::io for
/// these. See docs/art.md. Any number of threads may call these functions at once, each with its own engine.
#pragma once

#include "isohull/notes.hpp"
#include "isohull/sprites.hpp"

namespace isohull {

/// The most cells that a file may list, in the layers that are read.
inline constexpr std::uint64_t max_map_cells = std::uint64_t{1} << 30;
/// The most of those cells that may hold a tile.
inline constexpr std::uint64_t max_map_tiles = std::uint64_t{1} << 24;
/// The most squares of 64 x 64 px that tiles may reach into, and the most tiles of a per-tile bake that
/// shapes may fill. It grows with `ImageOptions::max_pixels`.
inline constexpr std::uint64_t max_map_squares = std::uint64_t{1} << 21;
/// About the longest outline that a map may have before it is simplified, in px. It is judged from samples of
/// the map, and grows with `ImageOptions::max_pixels`.
inline constexpr std::uint64_t max_map_outline = std::uint64_t{1} << 26;
/// The most different transparent colours that a map may give one image.
inline constexpr std::size_t max_colour_keys = 16;

/// The most vertices that the placed shapes may have together. This limit and the next two grow with
/// `ImageOptions::max_pixels`.
inline constexpr std::uint64_t max_map_vertices = std::uint64_t{1} << 26;
/// The most edges of those shapes, leaving out those that two neighbours share.
inline constexpr std::uint64_t max_map_edges = std::uint64_t{1} << 21;
/// The most pairs of those edges in which one passes through the other's bounding box.
inline constexpr std::uint64_t max_map_overlaps = std::uint64_t{1} << 23;

/// What is solid of a Tiled map's tiles.
enum class SolidFrom {
  automatic,  ///< `shapes` if any placed tile has one, and else `art`.
  art,        ///< Their pictures, where those are opaque.
  shapes,     ///< The collision shapes that their tileset gives them. A tile with none is empty.
  cells,      ///< The whole of their cells.
};

/// Reads "auto", "art", "shapes" or "cells". Any other word gives `ErrorCode::invalid_argument`.
Result<SolidFrom> parse_solid_from(std::string_view word);

/// What `read_tile_map` reads.
struct TileMapOptions {
  /// Names of layers or groups, which are read even if they are hidden or have parallax. None: all other tile
  /// layers of a Tiled map, or all IntGrid layers without parallax. Object layers count only if named.
  std::vector<std::string> layers{};
  /// For the tilesets' images, where `Channel::automatic` means alpha. `crop` is of the map. `max_pixels`
  /// also limits the sum of the placed tiles, and the box round each part of the map that is baked whole. In
  /// LDtk, `solid_indices` are the solid values of the IntGrids.
  ImageOptions image{};
  SolidFrom solid_from = SolidFrom::automatic;
  /// "NAME" takes only the tiles whose property of that name is true, and "NAME=VALUE" those with that value.
  std::string where{};
  /// Names of an LDtk project's levels or worlds. None: the levels at the ground depth of its first world.
  std::vector<std::string> ldtk_levels{};
  /// Names of IntGrid values that are solid, beside those that `image.solid_indices` gives by number.
  std::vector<std::string> solid_names{};
};

namespace detail {
struct TileMapData;
}

/// The tiles and shapes that a map places. Empty cells take no memory. Copies share the tiles. It never
/// changes, so any number of threads may read it at once.
class TileMap {
 public:
  /// In px: the box round the map and all that overhangs it, which may start at negative coordinates.
  Rect area() const;
  /// What was taken as solid. It is never `SolidFrom::automatic`.
  SolidFrom solid_from() const;
  /// The same in words, such as "shapes: the collision shapes of 4 tiles".
  const std::string& description() const;
  /// Lines that start with "note: ". Each names collision data that was not used, and the option that would.
  std::vector<std::string> notes(Spelling spelling = Spelling::flags) const;
  /// How many tiles are placed in the layers that were read, or in LDtk, how many cells are solid.
  std::size_t tile_count() const;
  /// Of all its layers and groups, read or not, in alphabetical order.
  std::span<const std::string> layer_names() const;
  /// What was odd about the map or its images.
  std::span<const std::string> warnings() const;
  /// The tiles' alpha, or LDtk's cells, over an area, such as a geometry's, scaled down to at most
  /// `largest_preview` px a side. An area that no map can have gives `ErrorCode::invalid_argument`.
  Result<Image> preview(Rect part) const;
  /// The tilesets, images, templates and external levels that were read for it.
  std::span<const std::filesystem::path> files() const;

 private:
  friend struct detail::TileMapData;
  explicit TileMap(std::shared_ptr<const detail::TileMapData> data) : data_(std::move(data)) {}
  std::shared_ptr<const detail::TileMapData> data_;
};

/// Whether the name ends in .tmx, .tmj, .ldtk or .ldtkl, or in .json as those of older maps do.
bool is_tile_map(const std::filesystem::path& path);

/// Reads an orthogonal Tiled map in XML or JSON, with its tilesets and the images of the tiles that it
/// places, or an LDtk project or level. An image that cannot be read is only a warning, unless its art is
/// solid.
///
/// Besides the errors of `read_image`, a damaged map gives `ErrorCode::corrupt`, one that is not orthogonal
/// `ErrorCode::unsupported`, and one past a limit `ErrorCode::too_large`. A layer, level or property that it
/// lacks gives `ErrorCode::invalid_argument`.
Result<TileMap> read_tile_map(const std::filesystem::path& path, const TileMapOptions& options = {});

/// The options that suit drawn tiles: square corners.
inline constexpr Options tile_map_defaults{.outline = OutlineStyle::sharp};

/// Bakes the map's art as one image, or merges its shapes. Those stay as they were drawn, unless
/// `epsilon` is over 1. LDtk's values become materials. The result is in the map's own px.
///
/// It fails as `Engine::bake` does, and
/// with `ErrorCode::too_large` past a limit above, for a part whose box is over
/// `ImageOptions::max_pixels`, and for parts whose boxes are together over four times that.
Result<Geometry> bake(Engine& engine, const TileMap& map, const Options& options = tile_map_defaults);

/// The map's file with an object layer added for each list of shapes. Its paths lead from where it will be
/// saved, at `path`, whose extension must be that of the map's own format. Any other gives
/// `ErrorCode::unsupported`. For an LDtk project, it is a new map with only those layers.
Result<std::string> to_tiled(const Geometry& geometry, const TileMap& map, const std::filesystem::path& path);

}  // namespace isohull
