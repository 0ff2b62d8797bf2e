// The stages of a per-tile bake:
//
//   tile jobs: everything from samples to pieces and chains, for a run of tiles
//   lay out the lists, then ghost jobs: finish each run's chains from its neighbours'
#pragma once

#include <vector>

#include "bake/tile_baker.hpp"
#include "exec/executor.hpp"

namespace isohull::detail {

/// Keeps its memory from one bake to the next.
class PerTileBake {
 public:
  explicit PerTileBake(Pool<TileBaker>& bakers) : bakers_(bakers) {}

  void run(const Request& request, Executor& executor, const Cancellation* cancellation,
           GeometryStorage& out);

 private:
  void list_used_tiles();
  std::size_t tile_count() const { return skips_tiles_ ? used_tiles_.size() : grid_.count(); }
  void bake_tiles(std::size_t job);
  void write_shapes(std::size_t job);

  const Request* request_ = nullptr;
  GeometryStorage* out_ = nullptr;
  TileGrid grid_;
  /// Whether only `used_tiles_` are baked, because all others are known to be empty.
  bool skips_tiles_ = false;
  Buffer<std::size_t> used_tiles_;  ///< Their numbers in the grid, in order.
  std::size_t tiles_per_job_ = 1;
  std::vector<ShapeBatch> all_batches_;
  std::span<ShapeBatch> batches_;  ///< Those in use, one for each job.
  Pool<TileBaker>& bakers_;
};

}  // namespace isohull::detail
