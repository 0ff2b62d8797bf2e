// Polygons and chains from the finished contours of a whole bake.
#pragma once

#include <vector>

#include "bake/shape_batch.hpp"
#include "fit/fitter.hpp"
#include "geometry/pool.hpp"

namespace isohull::detail {

class WholeShapes {
 public:
  /// Makes them from `out.contours`. Their vertices go to the blocks of `out` from `first_block` on.
  void run(const Request& request, Loop& loop, std::size_t first_block, GeometryStorage& out);

 private:
  /// A ring, and the outer ring whose solid it bounds.
  struct Member {
    std::uint32_t outer;
    std::uint32_t path;

    auto operator<=>(const Member&) const = default;
  };

  /// The members of some whole solids, which one job decomposes.
  struct Solids {
    std::size_t begin;
    std::size_t end;
    std::size_t vertices;
    std::size_t batch;
  };

  void fit(const Request& request, Loop& loop, GeometryStorage& out);
  void group_by_solid(const Request& request, std::span<const Contour> contours);
  void make_chains(const Request& request, ShapeBatch& batch);
  void decompose(const Request& request, const Solids& solids);

  Outlines outlines_;
  Fitter fitter_;
  Buffer<Member> members_;
  Buffer<Solids> solids_;
  std::vector<ShapeBatch> all_batches_;
  /// Those in use: one for the chains, and then one for each of `solids_`.
  std::span<ShapeBatch> batches_;
  Pool<Decomposer> decomposers_;
};

}  // namespace isohull::detail
