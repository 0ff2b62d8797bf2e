#include "bake/whole_shapes.hpp"

namespace isohull {

std::size_t WholeShapes::plan(const Request& request, std::span<const Contour> contours, DropCount& dropped) {
  outlines_.clear();
  for (const Contour& contour : contours) {
    outlines_.points.append(contour.points);
    outlines_.points.push_back(contour.points[0]);
    outlines_.end_path();
  }
  if (request.limits) fitter_.fit(*request.limits, request.field_area(), outlines_, dropped);
  job_ends_.assign(1, 0);
  if (request.emits(Emit::polygons)) group_by_solid(request, contours);
  batches_ = first_of(all_batches_, job_ends_.size());
  return batches_.size();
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

  constexpr std::size_t vertices_per_job = 512;
  std::size_t vertices = 0;
  for (std::size_t end = 1; end <= members_.size(); ++end) {
    vertices += outlines_.paths[members_[end - 1].path].edges();
    if (end == members_.size() ||
        (vertices >= vertices_per_job && members_[end].outer != members_[end - 1].outer)) {
      job_ends_.push_back(end);
      vertices = 0;
    }
  }
}

void WholeShapes::run_job(const Request& request, std::size_t job) {
  ShapeBatch& batch = batches_[job];
  batch.reset(request);
  if (job == 0) {
    if (request.emits(Emit::chains)) batch.chains.add(outlines_, {}, batch.dropped);
    return;
  }
  const auto decomposer = decomposers_.lease();
  for (std::size_t member = job_ends_[job - 1]; member < job_ends_[job];) {
    Mesh& mesh = decomposer->start();
    const std::uint32_t outer = members_[member].outer;
    for (; member < job_ends_[job] && members_[member].outer == outer; ++member) {
      mesh.add_ring(outlines_.view(outlines_.paths[members_[member].path]));
    }
    decomposer->decompose(request.options.max_vertices, request.limits, {}, batch.pieces, batch.dropped);
  }
}

void WholeShapes::finish(Loop& loop, std::size_t first_block, GeometryStorage& out) {
  lay_out(batches_, out);
  const ChainSet::Neighbours no_seams;
  loop.for_each(batches_.size(), [&](std::size_t job) { batches_[job].write(no_seams, out); });
  hand_over(batches_, first_block, out);
}

}  // namespace isohull
