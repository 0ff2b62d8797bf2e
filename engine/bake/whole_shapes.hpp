// Polygons and chains from the finished contours of a whole bake.
#pragma once

#include <vector>

#include "bake/shape_batch.hpp"
#include "fit/fitter.hpp"
#include "geometry/pool.hpp"

namespace isohull {

class WholeShapes {
 public:
  /// Fits the outlines and shares out the work. Returns the number of jobs.
  std::size_t plan(const Request& request, std::span<const Contour> contours, DropCount& dropped);
  /// The first job makes the chains. Each other decomposes some outer rings, with their holes.
  void run_job(const Request& request, std::size_t job);
  void finish(Loop& loop, std::size_t first_block, GeometryStorage& out);

 private:
  /// A ring, and the outer ring whose solid it bounds.
  struct Member {
    std::uint32_t outer;
    std::uint32_t path;

    auto operator<=>(const Member&) const = default;
  };

  void group_by_solid(const Request& request, std::span<const Contour> contours);

  Outlines outlines_;
  Fitter fitter_;
  Buffer<Member> members_;
  Buffer<std::size_t> job_ends_;  ///< Indices into `members_`.
  std::vector<ShapeBatch> all_batches_;
  std::span<ShapeBatch> batches_;
  Pool<Decomposer> decomposers_;
};

}  // namespace isohull
