// Marching squares over one tile.
#pragma once

#include <array>
#include <cstdint>

#include "geometry/outlines.hpp"
#include "trace/bit_plane.hpp"
#include "trace/interpolation.hpp"

namespace isohull {

/// What stitching needs to know about a path that enters and leaves the tile.
struct Fragment {
  std::uint64_t start;   ///< The scan_key of its first vertex,
  std::uint64_t end;     ///< its last,
  std::uint64_t lowest;  ///< and its smallest.
  std::int64_t top;      ///< Orders the first cells of fragments, row by row across the whole field.
  std::uint32_t edges;
  std::uint32_t lowest_offset;  ///< How many edges come before the smallest vertex.
  Heading exit;
};

/// What lies to the left of a path's first cell. It means something only for the path that holds the first
/// cell of a ring.
struct LeftView {
  static constexpr std::uint32_t nothing = ~0U;

  std::uint32_t path;  ///< The tile's nearest path, or `nothing`.
  std::uint16_t row;   ///< The row of cells in the tile.
  bool from_hole;
};

/// The paths of a tile are its fragments, then the rings that close inside it. Rings start at their smallest
/// vertex. Long straight runs along an axis have their middle vertices left out.
struct TileTrace {
  Buffer<Fragment> fragments;
  /// Fragments are grouped by the heading with which they enter, and within a group sorted by first vertex.
  std::array<std::uint32_t, 5> first_with_heading{};
  /// One for each path.
  Buffer<LeftView> left_views;
  /// For each row of cells, the path that the tile to the right sees first, or `LeftView::nothing`.
  Buffer<std::uint32_t> rightmost_paths;
};

/// Scratch memory for tracing, reusable from tile to tile.
class Marcher {
 public:
  /// Replaces `outlines` with the tile's paths, and fills in the fragments of `trace`.
  void march(const Kernels& kernels, const Field& field, SolidRule rule, CellRect cells, Outlines& outlines,
             TileTrace& trace);

  /// Fills in the rest of `trace` for the tile last marched. Only nesting needs it.
  void look_left(bool has_tile_to_right, TileTrace& trace) const;

  const BitPlane& plane() const { return plane_; }

 private:
  template <class T>
  friend class TileMarch;

  std::uint32_t path_left_of(std::size_t cell, std::size_t row) const;

  BitPlane plane_;
  OffsetTable offsets_;
  Buffer<std::uint64_t> unvisited_;
  Buffer<std::uint32_t> labels_;
  Buffer<std::uint32_t> first_cells_;
};

}  // namespace isohull
