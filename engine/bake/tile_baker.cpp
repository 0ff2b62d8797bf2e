#include "bake/tile_baker.hpp"

namespace isohull {

void TileBaker::bake(const Request& request, CellRect cells, TileCoord tile, ShapeBatch& out) {
  const auto centre = [](int x, int y) {
    return Vertex{x * units_per_pixel + units_per_pixel / 2, y * units_per_pixel + units_per_pixel / 2};
  };
  const Box area{centre(cells.left, cells.top), centre(cells.right, cells.bottom)};
  marcher_.march(request.kernels, request.field, request.rule, cells, draft_.traced, trace_);
  simplify(request, area, out.dropped);
  const Box field = request.field_area();
  const Box room{{std::max(area.low.x, 0), std::max(area.low.y, 0)},
                 {std::min(area.high.x, field.high.x), std::min(area.high.y, field.high.y)}};
  if (request.limits) fitter_.fit(*request.limits, room, outlines_, out.dropped);
  if (request.emits(Emit::chains)) out.chains.add(outlines_, tile, out.dropped);
  if (!request.emits(Emit::polygons)) return;

  const BitPlane& plane = marcher_.plane();
  solid_.build(outlines_, area, plane.is_solid(plane.index(cells.left, cells.top)), decomposer_.start());
  decomposer_.decompose(request.options.max_vertices, request.limits, tile, out.pieces, out.dropped);
}

void TileBaker::simplify(const Request& request, const Box& area, DropCount& dropped) {
  const Outlines& traced = draft_.traced;
  outlines_.clear();
  if (traced.paths.empty()) return;

  Loop serial;
  draft_.prepare(request.kernels, 0, serial);
  chords_.reset(draft_);
  simplifier_.start(request.kernels, request.tolerance, chords_);
  for (const Span path : traced.paths) {
    if (!traced.is_ring(path) || !request.drops(traced.view(path), dropped)) simplifier_.plan(path);
  }
  simplifier_.refine();
  repair_.run(request.kernels, request.tolerance, area, traced.points.size(), std::array{&chords_}, serial);

  for (const Span path : traced.paths) {
    const std::size_t first = outlines_.points.size();
    if (draft_.append_corners(request.kernels, path, outlines_.points) == 0) continue;
    if (traced.is_ring(path)) outlines_.points.push_back(outlines_.points[first]);
    outlines_.end_path();
  }
}

}  // namespace isohull
