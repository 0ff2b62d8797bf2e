// The stages of a whole bake:
//
//   tile jobs: classify, march, and simplify the rings that close inside the tile
//   stitch, then ring jobs: gather and simplify the rings that cross seams
//   repair and nest, then contour jobs: final vertices and hulls
//   fit, then solid jobs: convex pieces and chains
#pragma once

#include <deque>
#include <vector>

#include "bake/request.hpp"
#include "bake/whole_shapes.hpp"
#include "convex/ring_hull.hpp"
#include "exec/executor.hpp"
#include "simplify/repair.hpp"
#include "trace/nest.hpp"

namespace isohull {

/// Keeps its memory from one bake to the next.
class WholeBake final : private Stages {
 public:
  void run(const Request& request, Executor& executor, const Cancellation* cancellation,
           GeometryStorage& out);

 private:
  enum Stage : std::size_t { trace, simplify_stitched, finish, decompose, assemble, stage_total };

  /// Rings that are stored together: those inside one tile, or some stitched ones.
  struct RingGroup {
    Draft draft;
    ChordBatch batch;
    /// The shares of a ring too large for one job. The first `share_count` are in use.
    std::deque<ChordBatch> shares;
    std::size_t share_count = 0;
    /// Paths before this are a tile's fragments.
    std::size_t first_ring = 0;
    /// For stitched rings, the stitcher's index of the first, and how many there are.
    std::size_t first_stitched = 0;
    std::size_t stitched_count = 0;
    DropCount dropped;
  };

  struct Scratch {
    Marcher marcher;
    Simplifier simplifier;
    RingHull hull;
    Buffer<Span> spans;
    Buffer<std::uint32_t> sizes;
  };

  std::size_t stage_count() const override { return stage_total; }
  std::size_t begin_stage(std::size_t stage) override;
  void run_job(std::size_t stage, std::size_t job) override;

  std::size_t cut_into_tiles();
  void trace_tile(std::size_t tile);
  std::size_t stitch();
  void gather_and_simplify(RingGroup& group);
  void simplify_rings(RingGroup& group, Scratch& scratch);
  void simplify_giant_ring(RingGroup& group);
  std::size_t repair_and_nest();
  void finish_contours(std::size_t group_index);
  void remove_dropped_contours();

  RingGroup& new_group();
  bool wants_shapes() const { return request_->emits(Emit::polygons | Emit::chains); }

  const Request* request_ = nullptr;
  Executor* executor_ = nullptr;
  GeometryStorage* out_ = nullptr;

  TileGrid grid_;
  std::vector<MarchedTile> all_tiles_;
  std::span<MarchedTile> tiles_;  ///< Those in use.
  /// One for each tile, then those of stitched rings. The first `group_count_` are in use.
  std::vector<std::unique_ptr<RingGroup>> groups_;
  std::size_t group_count_ = 0;
  std::vector<ChordBatch*> batches_;
  Stitcher stitcher_;
  TopologyRepair repair_;
  Nester nester_;
  WholeShapes shapes_;
  Pool<Scratch> scratch_;
};

}  // namespace isohull
