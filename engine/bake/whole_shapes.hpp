// Polygons, chains and triangles from the finished contours of a whole bake.
#pragma once

#include <vector>

#include "bake/outline_fitter.hpp"
#include "bake/solid_cutter.hpp"
#include "bake/solid_groups.hpp"
#include "convex/triangles.hpp"
#include "geometry/pool.hpp"

namespace isohull::detail {

class WholeShapes {
 public:
  /// Makes them from `out.contours`. Their vertices go to the blocks of `out` from `first_block` on.
  void run(const Request& request, Loop& loop, std::size_t first_block, GeometryStorage& out);

 private:
  /// It fills one batch.
  struct ShapeJob {
    Emit list;
    SolidGroups::Group solids;
    std::size_t batch;
  };

  void plan_jobs(const Request& request, std::span<const Contour> contours);
  void run_job(const Request& request, const ShapeJob& job, Loop& loop);

  Outlines fitted_;
  Outlines unfitted_;
  OutlineFitter fitter_;
  SolidGroups fitted_solids_;
  SolidGroups unfitted_solids_;
  Buffer<ShapeJob> jobs_;
  std::vector<ShapeBatch> all_batches_;
  std::span<ShapeBatch> batches_;  ///< Those in use.
  Pool<SolidCutter> cutters_;
  Pool<Triangulator> triangulators_;
};

}  // namespace isohull::detail
