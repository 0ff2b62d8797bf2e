// Every stage for one tile of a per-tile bake, on one thread. It reads only the tile's own samples, and
// for sharp corners, one more beyond each seam.
#pragma once

#include "bake/drafter.hpp"
#include "bake/outline_fitter.hpp"
#include "bake/solid_cutter.hpp"
#include "convex/tile_solid.hpp"
#include "convex/triangles.hpp"
#include "simplify/untangle.hpp"
#include "trace/band.hpp"
#include "trace/march.hpp"

namespace isohull::detail {

/// Of the top left corner of the cells.
bool is_corner_solid(const Request& request, CellRect cells);

/// Scratch memory, reusable from tile to tile.
class TileBaker {
 public:
  /// Appends the shapes of the tiles from `begin` up to `end`, which must be in one row, to `out`. Together
  /// they may be `widest_tile` wide.
  void bake_row(const Request& request, const TileGrid& grid, std::size_t begin, std::size_t end,
                ShapeBatch& out);

  /// The first half of baking one tile: it traces, simplifies and fits. The result is valid until the next
  /// call.
  const Outlines& outline(const Request& request, CellRect cells, DropCount& dropped);
  /// What that was before fitting, if the request emits triangles.
  const Outlines& unfitted_outline() const { return unfitted_; }
  /// The second half. Unless the outlines are empty, the shapes depend on nothing else of the samples, save
  /// for the materials of inner pieces.
  void make_shapes(const Request& request, CellRect cells, TileCoord tile, ShapeBatch& out);

  /// The polygons alone, of outlines that `outline` gave earlier.
  void cut_polygons(const Request& request, CellRect cells, TileCoord tile, const Outlines& outlines,
                    bool has_solid_corner, ShapeBatch& out);

  /// Fits outlines that were not traced from samples, and makes their shapes. They must meet the seams as
  /// traced ones do. `has_solid_corner` is about the top left corner of the cells.
  void bake_outlines(const Request& request, CellRect cells, TileCoord tile, const Outlines& outlines,
                     bool has_solid_corner, ShapeBatch& out);

  /// Room for a caller that must first gather the tile's samples.
  Buffer<std::uint8_t> samples;

 private:
  const Outlines& finish_outline(const Request& request, CellRect cells, DropCount& dropped);
  void fit(const Request& request, const Box& area, DropCount& dropped);
  void cut_solid(const Request& request, CellRect cells, TileCoord tile, bool has_solid_corner,
                 ShapeBatch& out);
  void simplify(const Request& request, const Box& area, DropCount& dropped);
  void find_parents();

  Band band_;
  Marcher marcher_;
  TileTrace trace_;
  Buffer<std::int64_t> small_areas_;  ///< By path, as are the parents.
  Buffer<std::int32_t> parents_;
  Drafter drafter_;
  Draft draft_;
  ChordBatch chords_;
  Simplifier simplifier_;
  Untangler untangler_;
  Buffer<std::uint32_t> indices_;
  Outlines outlines_;
  Outlines unfitted_;
  OutlineFitter fitter_;
  TileSolid solid_;
  SolidCutter cutter_;
  Triangulator triangulator_;
};

/// What an engine lends to those who bake tiles.
struct TileWorkshop {
  const Kernels& kernels;
  Pool<TileBaker>& bakers;
  /// The longest side in px of the body that gets the shapes, or 0 if each tile is a body.
  int body_extent = 0;
};

}  // namespace isohull::detail
