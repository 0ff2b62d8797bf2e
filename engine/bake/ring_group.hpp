// Rings of a whole bake that are stored and simplified together: those inside one tile, or some stitched
// ones.
#pragma once

#include <vector>

#include "bake/contours.hpp"
#include "bake/drafter.hpp"
#include "geometry/pool.hpp"

namespace isohull::detail {

/// About how many traced points make one job: enough to outweigh a task, few enough to stay in cache.
inline constexpr std::size_t points_per_job = 4096;

/// Keeps its memory from one bake to the next.
class RingGroup {
 public:
  /// What a group needs until it is untangled.
  struct Work {
    Draft draft;
    /// The first `batch_count` are in use: one, and the shares of a ring too large for one job.
    std::vector<ChordBatch> batches;
    std::size_t batch_count = 0;
  };

  struct Scratch {
    Drafter drafter;
    Simplifier simplifier;
    RingHull hull;
    Buffer<Span> spans;
    Buffer<std::uint32_t> indices;
    std::vector<Buffer<Span>> floors;
    /// Passes from group to group for as long as they need no untangling, so that those hold no traced
    /// points.
    std::unique_ptr<Work> spare;
  };

  /// Empties the group, and gives the place for its traced rings.
  Outlines& start(Scratch& scratch);
  /// Shares a lone ring among the loop's jobs if it is large.
  void simplify(const Request& request, Scratch& scratch, Pool<Scratch>& pool, Loop& loop);

  /// The traced rings or, if simplifying took no shortcut that untangling could undo, their corners already,
  /// with the last points implied.
  const Outlines& rings() const { return work_ ? work_->draft.traced : corners_; }
  /// None if `rings()` are final.
  std::span<ChordBatch> batches() const;
  /// By ring, for `count_small_rings`. Empty without `min_area`.
  std::span<const std::int64_t> small_areas() const { return small_areas_; }
  std::size_t traced_points() const { return traced_points_; }

  /// After untangling, gives `contour_of(ring)` the points, materials and hull of each ring. Those move to
  /// the blocks, so `rings()` is invalid afterwards.
  template <class ContourOf>
  void finish(const Request& request, Scratch& scratch, const ContourBlocks& blocks,
              const ContourOf& contour_of);

 private:
  void simplify_in_turn(const Request& request, Scratch& scratch);
  void simplify_in_shares(const Request& request, Scratch& scratch, Pool<Scratch>& pool, Loop& loop);
  std::span<const Span> find_floors_in_shares(Scratch& scratch, Loop& loop) const;
  ChordBatch& add_batches(std::size_t count);

  std::unique_ptr<Work> work_;
  Outlines corners_;
  Buffer<std::int64_t> small_areas_;
  std::size_t traced_points_ = 0;
};

template <class ContourOf>
void RingGroup::finish(const Request& request, Scratch& scratch, const ContourBlocks& blocks,
                       const ContourOf& contour_of) {
  if (work_) {
    corners_.points.swap(blocks.points);  // So that they are collected in the block's own memory.
    work_->draft.collect_corners(request.kernels, LastPoints::implied, scratch.indices, corners_);
  }
  // No hull has more points than its ring, so with this room the hulls do not move.
  std::size_t hull_room = 0;
  for (std::size_t ring = 0; ring < corners_.paths.size() && request.emits(Emit::hulls); ++ring) {
    if (!contour_of(ring).hole) hull_room += corners_.paths[ring].edges();
  }
  blocks.hulls.clear();
  blocks.hulls.room(hull_room);
  for (std::size_t ring = 0; ring < corners_.paths.size(); ++ring)
    show_ring(request, corners_, corners_.paths[ring], scratch.hull, blocks.hulls, contour_of(ring));
  blocks.points.swap(corners_.points);
  blocks.materials.swap(corners_.materials);
}

}  // namespace isohull::detail
