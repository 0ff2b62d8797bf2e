#include "bake/whole_shapes.hpp"

#include <atomic>
#include <functional>

#include "bake/contours.hpp"
#include "exec/profiler.hpp"
#include "geometry/sorting.hpp"

namespace isohull::detail {

void WholeShapes::run(const Request& request, Loop& loop, std::size_t first_block, GeometryStorage& out) {
  StageTimer timer(Stage::fit, Company::alone);
  if (request.emits(Emit::triangles)) copy_rings(out.contours, unfitted_);
  if (request.emits(Emit::polygons | Emit::chains)) {
    copy_rings(out.contours, fitted_);
    fitter_.fit(request, request.field_area(), fitted_, out.dropped, loop);
  }

  timer.go_on_to(request.emits(Emit::polygons | Emit::triangles) ? Stage::decompose : Stage::chain);
  plan_jobs(request, out.contours);
  batches_ = first_of(all_batches_, jobs_.size());

  // Threads share only some of the work on a solid, so whichever job starts next takes the largest that is
  // left.
  sort_items(jobs_, std::greater(), [](const ShapeJob& job) { return job.solids.vertices; });
  std::atomic<std::size_t> taken = 0;
  loop.for_each(jobs_.size(), [&](std::size_t) { run_job(request, jobs_[taken++], loop); });

  lay_out(batches_, out);
  const ChainSet::Neighbours no_seams;
  loop.for_each(batches_.size(), [&](std::size_t batch) { batches_[batch].write(no_seams, out); });
  hand_over(batches_, first_block, out);
}

void WholeShapes::plan_jobs(const Request& request, std::span<const Contour> contours) {
  jobs_.clear();
  const auto add_jobs = [this](Emit list, const SolidGroups& solids) {
    for (const SolidGroups::Group& group : solids.groups()) jobs_.push_back({list, group, jobs_.size()});
  };
  if (request.emits(Emit::chains)) jobs_.push_back({Emit::chains, {}, 0});
  if (request.emits(Emit::polygons)) {
    fitted_solids_.make(contours, fitted_, [this](std::size_t ring) { return !fitter_.has_removed(ring); });
    add_jobs(Emit::polygons, fitted_solids_);
  }
  if (request.emits(Emit::triangles)) {
    unfitted_solids_.make(contours, unfitted_, [](std::size_t) { return true; });
    add_jobs(Emit::triangles, unfitted_solids_);
  }
}

void WholeShapes::run_job(const Request& request, const ShapeJob& job, Loop& loop) {
  ShapeBatch& batch = batches_[job.batch];
  batch.reset(request);
  if (job.list == Emit::chains) {
    const StageTimer timer(Stage::chain);
    batch.chains.add(fitted_, {}, batch.dropped);
  } else if (job.list == Emit::polygons) {
    const auto cutter = cutters_.lease();
    fitted_solids_.for_each_solid(job.solids, *cutter, [&] { cutter->cut(request, {}, batch, loop); });
  } else {
    const auto triangulator = triangulators_.lease();
    unfitted_solids_.for_each_solid(job.solids, *triangulator, [&] {
      triangulator->triangulate(request.options.outline, {}, {}, batch.triangles);
    });
  }
}

}  // namespace isohull::detail
