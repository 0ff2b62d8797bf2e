#include "bake/whole_shapes.hpp"

#include <atomic>
#include <functional>

#include "exec/profiler.hpp"

namespace isohull::detail {

void WholeShapes::run(const Request& request, Loop& loop, std::size_t first_block, GeometryStorage& out) {
  StageTimer timer(Stage::fit, Company::alone);
  fit(request, loop, out);

  timer.go_on_to(request.emits(Emit::polygons) ? Stage::decompose : Stage::chain);
  solids_.clear();
  if (request.emits(Emit::polygons)) group_by_solid(request, out.contours);
  batches_ = first_of(all_batches_, 1 + solids_.size());

  // One solid is one job however large, so whichever job starts next takes the largest that is left.
  std::ranges::sort(solids_, std::greater(), &Solids::vertices);
  std::atomic<std::size_t> taken = 0;
  loop.for_each(batches_.size(), [&](std::size_t) {
    const std::size_t turn = taken++;
    if (turn == solids_.size()) return make_chains(request, batches_[0]);
    decompose(request, solids_[turn]);
  });

  lay_out(batches_, out);
  const ChainSet::Neighbours no_seams;
  loop.for_each(batches_.size(), [&](std::size_t batch) { batches_[batch].write(no_seams, out); });
  hand_over(batches_, first_block, out);
}

void WholeShapes::fit(const Request& request, Loop& loop, GeometryStorage& out) {
  outlines_.clear();
  for (const Contour& contour : out.contours) {
    outlines_.points.append(contour.points);
    outlines_.points.push_back(contour.points[0]);
    outlines_.end_path();
  }
  if (request.limits) fitter_.fit(*request.limits, request.field_area(), outlines_, out.dropped, loop);
}

void WholeShapes::group_by_solid(const Request& request, std::span<const Contour> contours) {
  members_.clear();
  for (std::uint32_t index = 0; index < contours.size(); ++index) {
    if (request.limits && fitter_.has_removed(index)) continue;
    const Contour& contour = contours[index];
    members_.push_back({contour.hole ? static_cast<std::uint32_t>(contour.parent) : index,
                        static_cast<std::uint32_t>(members_.size())});
  }
  std::ranges::sort(members_);

  constexpr std::size_t vertices_per_job = 256;
  std::size_t begin = 0;
  std::size_t vertices = 0;
  for (std::size_t end = 1; end <= members_.size(); ++end) {
    vertices += outlines_.paths[members_[end - 1].path].edges();
    const bool is_full = end == members_.size() ||
                         (vertices >= vertices_per_job && members_[end].outer != members_[end - 1].outer);
    if (!is_full) continue;
    solids_.push_back({begin, end, vertices, 1 + solids_.size()});
    begin = end;
    vertices = 0;
  }
}

void WholeShapes::make_chains(const Request& request, ShapeBatch& batch) {
  const StageTimer timer(Stage::chain);
  batch.reset(request);
  if (request.emits(Emit::chains)) batch.chains.add(outlines_, {}, batch.dropped);
}

void WholeShapes::decompose(const Request& request, const Solids& solids) {
  ShapeBatch& batch = batches_[solids.batch];
  batch.reset(request);
  const auto decomposer = decomposers_.lease();
  for (std::size_t member = solids.begin; member < solids.end;) {
    Mesh& mesh = decomposer->start();
    const std::uint32_t outer = members_[member].outer;
    for (; member < solids.end && members_[member].outer == outer; ++member) {
      mesh.add_ring(outlines_, outlines_.paths[members_[member].path]);
    }
    decomposer->decompose(request.options.max_vertices, request.limits, {}, batch.pieces, batch.dropped);
  }
}

}  // namespace isohull::detail
