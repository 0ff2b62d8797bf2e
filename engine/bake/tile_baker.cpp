#include "bake/tile_baker.hpp"

#include "exec/profiler.hpp"

namespace isohull::detail {
namespace {

/// It runs through the centres of the outermost samples.
Box area_of(CellRect cells) {
  const auto centre = [](int x, int y) {
    return Vertex{x * units_per_pixel + units_per_pixel / 2, y * units_per_pixel + units_per_pixel / 2};
  };
  return {centre(cells.left, cells.top), centre(cells.right, cells.bottom)};
}

}  // namespace

const Outlines& TileBaker::outline(const Request& request, CellRect cells, DropCount& dropped) {
  const Box area = area_of(cells);
  StageTimer timer(Stage::read);
  marcher_.survey(request.kernels, request.field, request.rule, cells);

  timer.go_on_to(Stage::trace);
  marcher_.link(request.kernels);
  draft_.traced.clear();
  marcher_.follow_fragments(draft_.traced, trace_);
  marcher_.follow_rings(draft_.traced);
  simplify(request, area, dropped);

  timer.go_on_to(Stage::fit);
  const Box field = request.field_area();
  const Box room{{std::max(area.low.x, 0), std::max(area.low.y, 0)},
                 {std::min(area.high.x, field.high.x), std::min(area.high.y, field.high.y)}};
  Loop serial;
  if (request.limits) fitter_.fit(*request.limits, room, outlines_, dropped, serial);
  return outlines_;
}

void TileBaker::make_shapes(const Request& request, CellRect cells, TileCoord tile, ShapeBatch& out) {
  StageTimer timer(Stage::chain);
  if (request.emits(Emit::chains)) out.chains.add(outlines_, tile, out.dropped);
  if (!request.emits(Emit::polygons)) return;

  timer.go_on_to(Stage::decompose);
  const bool is_corner_solid = request.rule.is_solid(sample_at(request.field, cells.left, cells.top));
  solid_.build(outlines_, area_of(cells), is_corner_solid, decomposer_.start());
  decomposer_.decompose(request.options.max_vertices, request.limits, tile, out.pieces, out.dropped);
}

void TileBaker::simplify(const Request& request, const Box& area, DropCount& dropped) {
  const Outlines& traced = draft_.traced;
  outlines_.clear();
  if (traced.paths.empty()) return;

  StageTimer timer(Stage::simplify);
  Loop serial;
  draft_.prepare(request.kernels, serial);
  chords_.reset(draft_);
  simplifier_.start(request.kernels, request.tolerance, chords_);
  for (const Span path : traced.paths) {
    if (!traced.is_ring(path) || !request.drops(traced.view(path), dropped)) simplifier_.plan(path);
  }
  simplifier_.refine();

  timer.go_on_to(Stage::repair);
  repair_.run(request.kernels, request.tolerance,
              {area, std::array{&chords_}, {}, traced.points.size(), marcher_.is_hard_edged()}, serial);

  timer.go_on_to(Stage::simplify);
  draft_.collect_corners(request.kernels, LastPoints::stored, indices_, outlines_);
  const auto was_dropped = [](Span path) { return path.edges() == 0; };
  outlines_.paths.end_at(std::remove_if(outlines_.paths.begin(), outlines_.paths.end(), was_dropped));
}

}  // namespace isohull::detail
