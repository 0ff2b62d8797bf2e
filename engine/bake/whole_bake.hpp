// The task graph of a whole bake, here for four tiles:
//
//   tile ─┬─ join ─┬─ simplify ─────────────┐
//   tile ─┘        │        ┌─ simplify ────┼ untangle ┬─ finish ─ shapes
//                  ├─ join ─┤               │          │
//   tile ─┐        │        └─ nest ────────│──────────┘
//   tile ─┴─ join ─┴─ simplify ─────────────┘
//
// A tile task traces its tile, and simplifies the rings that close inside it. A join stitches two runs of
// tiles, and the task after it simplifies the rings that this closes. The tasks from there on need all rings,
// and share their work out in loops.
#pragma once

#include <vector>

#include "bake/point_budget.hpp"
#include "bake/ring_group.hpp"
#include "bake/whole_shapes.hpp"
#include "exec/executor.hpp"
#include "exec/task_graph.hpp"
#include "simplify/untangle.hpp"
#include "trace/nest.hpp"

namespace isohull::detail {

/// Keeps its memory from one bake to the next.
class WholeBake {
 public:
  void run(const Request& request, Executor& executor, const Cancellation* cancellation,
           GeometryStorage& out);

 private:
  using Task = TaskGraph::Task;

  /// The rings inside one tile.
  struct InnerRings {
    RingGroup group;
    bool is_hard_edged = true;
  };

  /// Some of the rings that one join closes.
  struct StitchedGroup {
    RingGroup group;
    std::span<const StitchedRing> rings;
  };

  struct Join {
    TileRuns runs{};
    std::vector<StitchedGroup> all_groups;
    std::span<StitchedGroup> groups;  ///< Those in use.
  };

  /// Any group, once all are simplified.
  struct GroupPlace {
    RingGroup* group;
    std::uint32_t tile;            ///< For inner rings.
    const StitchedRing* stitched;  ///< Otherwise the first of its rings.
  };

  struct TileJobs {
    Job trace;
    Job join;
    Job simplify;
  };

  void cut_into_tiles();
  void run_in_turn();
  void run_graph();
  Task add_tasks_for(std::size_t begin, std::size_t end, const TileJobs& jobs);
  Company company_of(TileRuns runs) const;

  void trace_tile(std::size_t tile);
  void join_tiles(std::size_t join);
  void simplify_stitched(std::size_t join);
  void gather(const Stitch& stitch, const StitchedRing& ring, Outlines& out);
  void untangle();
  void nest();
  void finish();
  void finish_group(std::size_t index, RingGroup::Scratch& scratch);
  ContourBlocks blocks_of(std::size_t group) const;
  void make_shapes();

  const Request* request_ = nullptr;
  Executor* executor_ = nullptr;
  GeometryStorage* out_ = nullptr;

  TileGrid grid_;
  std::vector<MarchedTile> all_tiles_;
  std::span<MarchedTile> tiles_;         ///< Those in use.
  std::vector<InnerRings> inner_rings_;  ///< By tile.
  /// By the last tile of the first run.
  std::vector<Join> joins_;
  std::vector<Stitch> all_stitches_;
  std::span<Stitch> stitches_;  ///< Those in use.

  TaskGraph graph_;
  Buffer<Task> before_untangling_;
  Buffer<GroupPlace> groups_;
  Buffer<ChordBatch*> batches_;
  Buffer<std::span<const Vertex>> settled_;
  Buffer<std::int64_t> small_areas_;  ///< By contour.
  Untangler untangler_;
  Nester nester_;
  PointBudget budget_;
  WholeShapes shapes_;
  Pool<Marcher> marchers_;
  Pool<RingGroup::Scratch> scratch_;
};

}  // namespace isohull::detail
