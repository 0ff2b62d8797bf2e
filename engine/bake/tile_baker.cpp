#include "bake/tile_baker.hpp"

#include "bake/small_rings.hpp"
#include "exec/profiler.hpp"

namespace isohull::detail {
namespace {

/// It runs through the centres of the outermost samples.
Box area_of(CellRect cells) {
  return {{sample_centre(cells.left), sample_centre(cells.top)},
          {sample_centre(cells.right), sample_centre(cells.bottom)}};
}

}  // namespace

bool is_corner_solid(const Request& request, CellRect cells) {
  return request.surroundings.is_solid({sample_centre(cells.left), sample_centre(cells.top)});
}

const Outlines& TileBaker::outline(const Request& request, CellRect cells, DropCount& dropped) {
  const StageTimer timer(Stage::read);
  marcher_.survey(request.kernels, request.samples_of(cells, marcher_.drawn_samples), request.rule, cells);
  return finish_outline(request, cells, dropped);
}

void TileBaker::bake_row(const Request& request, const TileGrid& grid, std::size_t begin, std::size_t end,
                         ShapeBatch& out) {
  const StageTimer timer(Stage::read);
  CellRect row = grid.cells(begin);
  row.right = grid.cells(end - 1).right;
  const FieldPart field = request.samples_of(row, marcher_.drawn_samples);
  band_.read(request.kernels, field, request.rule, row, request.options.tile);
  for (std::size_t index = begin; index < end; ++index) {
    const CellRect cells = grid.cells(index);
    const Findings findings = band_.findings_of(index - begin);
    if (findings.passages.empty()) {
      if (!is_corner_solid(request, cells)) continue;
      outlines_.clear();
      unfitted_.clear();
    } else {
      marcher_.start(findings, field, request.rule, cells);
      finish_outline(request, cells, out.dropped);
    }
    const TileCoord tile{static_cast<std::int32_t>(index % grid.columns()),
                         static_cast<std::int32_t>(index / grid.columns())};
    make_shapes(request, cells, tile, out);
  }
}

/// Takes the tile that the marcher has surveyed through the stages after reading.
const Outlines& TileBaker::finish_outline(const Request& request, CellRect cells, DropCount& dropped) {
  const Box area = area_of(cells);
  StageTimer timer(Stage::trace);
  marcher_.link(request.kernels, request.straight_runs());
  draft_.traced.clear();
  marcher_.follow_fragments(draft_.traced, trace_, FragmentUse::alone);
  marcher_.follow_rings(draft_.traced);
  simplify(request, area, dropped);

  timer.go_on_to(Stage::fit);
  fit(request, area, dropped);
  return outlines_;
}

void TileBaker::fit(const Request& request, const Box& area, DropCount& dropped) {
  unfitted_.clear();
  if (request.emits(Emit::triangles)) unfitted_.append(outlines_);
  const Box field = request.field_area();
  const Box room{{std::max(area.low.x, 0), std::max(area.low.y, 0)},
                 {std::min(area.high.x, field.high.x), std::min(area.high.y, field.high.y)}};
  Loop serial;
  fitter_.fit(request, room, outlines_, dropped, serial);
}

void TileBaker::bake_outlines(const Request& request, CellRect cells, TileCoord tile,
                              const Outlines& outlines, bool has_solid_corner, ShapeBatch& out) {
  outlines_.clear();
  outlines_.append(outlines);
  fit(request, area_of(cells), out.dropped);
  if (request.emits(Emit::chains)) out.chains.add(outlines_, tile, out.dropped);
  cut_solid(request, cells, tile, has_solid_corner, out);
}

void TileBaker::make_shapes(const Request& request, CellRect cells, TileCoord tile, ShapeBatch& out) {
  StageTimer timer(Stage::chain);
  if (request.emits(Emit::chains)) out.chains.add(outlines_, tile, out.dropped);
  if (!request.emits(Emit::polygons | Emit::triangles)) return;

  timer.go_on_to(Stage::decompose);
  cut_solid(request, cells, tile, is_corner_solid(request, cells), out);
}

void TileBaker::cut_polygons(const Request& request, CellRect cells, TileCoord tile, const Outlines& outlines,
                             bool has_solid_corner, ShapeBatch& out) {
  // Rectangles of whole pixels deal with their own slivers.
  const std::optional<Box2dLimits> limits = request.has_whole_pixels() ? std::nullopt : request.limits;
  out.dropped += solid_.build(outlines, area_of(cells), has_solid_corner, cutter_.start(), limits);
  Loop serial;
  cutter_.cut(request, tile, out, serial);
}

void TileBaker::cut_solid(const Request& request, CellRect cells, TileCoord tile, bool has_solid_corner,
                          ShapeBatch& out) {
  if (request.emits(Emit::polygons)) cut_polygons(request, cells, tile, outlines_, has_solid_corner, out);
  if (request.emits(Emit::triangles)) {
    solid_.build(unfitted_, area_of(cells), has_solid_corner, triangulator_.start());
    const Vertex origin{std::max(cells.left, 0) * units_per_pixel, std::max(cells.top, 0) * units_per_pixel};
    triangulator_.triangulate(request.options.outline, tile, origin, out.triangles);
  }
}

/// As in nesting, the ring on the left is a parent or a sibling. A ring that sees none is inside none.
void TileBaker::find_parents() {
  marcher_.look_left(trace_);
  const std::size_t first_ring = trace_.fragments.size();
  parents_.assign(trace_.left_views.size(), Contour::no_parent);
  for (std::size_t ring = first_ring; ring < parents_.size(); ++ring) {
    const LeftView view = trace_.left_views[ring];
    if (!view.sees_path || view.path_or_row < first_ring) continue;
    const bool is_sibling = trace_.left_views[view.path_or_row].from_hole == view.from_hole;
    parents_[ring] = is_sibling ? parents_[view.path_or_row] : static_cast<std::int32_t>(view.path_or_row);
  }
}

void TileBaker::simplify(const Request& request, const Box& area, DropCount& dropped) {
  const Outlines& traced = draft_.traced;
  outlines_.clear();
  if (traced.paths.empty()) return;

  StageTimer timer(Stage::simplify);
  Loop serial;
  drafter_.prepare(request, draft_, small_areas_, serial);
  chords_.reset(draft_);
  simplifier_.start(request.kernels, request.tolerance, chords_);
  for (std::size_t path = 0; path < traced.paths.size(); ++path) {
    if (!is_dropped(small_areas_, path)) drafter_.plan(simplifier_, traced.paths[path]);
  }
  simplifier_.refine();
  if (!small_areas_.empty()) {
    find_parents();
    dropped += count_small_rings(small_areas_, [this](std::size_t path) { return parents_[path]; });
  }

  timer.go_on_to(Stage::untangle);
  untangler_.run(request.kernels, request.tolerance,
                 {area,
                  std::array{&chords_},
                  {},
                  traced.points.size(),
                  marcher_.is_hard_edged(),
                  request.options.outline == OutlineStyle::sharp},
                 serial);

  timer.go_on_to(Stage::simplify);
  draft_.collect_corners(request.kernels, LastPoints::stored, indices_, outlines_);
  const auto was_dropped = [](Span path) { return path.edges() == 0; };
  outlines_.paths.end_at(std::remove_if(outlines_.paths.begin(), outlines_.paths.end(), was_dropped));
}

}  // namespace isohull::detail
