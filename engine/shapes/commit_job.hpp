// One commit of a live world: plan the tiles, bake each, link ghosts, publish.
//
//   start     on the world's thread   forks the samples and the shapes, and borrows the backlog
//   run       on any thread           works on those forks and that backlog
//   publish   on the world's thread   swaps the shapes in
//
// Only `publish` changes what the world shows, and it cannot fail.
#pragma once

#include <atomic>
#include <map>
#include <set>

#include "exec/executor.hpp"
#include "shapes/shape_store.hpp"
#include "tiles/sample_store.hpp"

namespace isohull::detail {

/// Shapes that were baked ahead of time. They are used if the samples still match.
struct Offer {
  std::uint64_t recipe = 0;
  std::shared_ptr<const TileShapes> shapes;
};
using OfferedShapes = std::map<TileCoord, Offer, RowByRow>;

/// Tiles that are rebuilt in order from one state of the samples. With a limit that takes several commits.
/// Later edits wait for the next round, so they can neither hold up a tile for ever nor make its outline
/// disagree with its neighbours'.
struct Round {
  /// Kept only while tiles are left.
  std::optional<SparseGrid<TileSlot>> samples;
  std::vector<TileCoord> tiles;
  std::size_t done = 0;

  std::span<const TileCoord> left() const { return std::span(tiles).subspan(done); }
};

/// The work that commits have been given and have not published. One commit at a time borrows it. If that one
/// is given up, all is still here for the next.
struct Backlog {
  TouchedTiles touched;
  Round round;
  /// The tiles for the next round.
  std::set<TileCoord, RowByRow> stale;
  OfferedShapes offered;
  /// Empty lists, whose memory the next commit uses.
  Changes spare_lists;
  std::atomic<bool> is_borrowed = false;
};

class CommitJob {
 public:
  /// The backlog must not be borrowed. It takes over what is new in `samples` and `offered`. Unless polygons
  /// are `wanted`, it neither cuts nor reports them.
  CommitJob(const Layout& layout, SampleStore& samples, OfferedShapes& offered, ShapeStore& shapes,
            std::shared_ptr<Backlog> backlog, std::size_t max_tiles, Emit wanted);
  CommitJob(const CommitJob&) = delete;
  CommitJob& operator=(const CommitJob&) = delete;
  ~CommitJob() { give_back(); }

  /// If it throws, it may be called again. After success it does nothing.
  void run(const TileWorkshop& workshop, Executor& executor, const Cancellation* cancellation);
  bool has_run() const { return outcome_.has_value(); }
  /// False once it is published.
  bool borrows(const Backlog& backlog) const { return backlog_.get() == &backlog; }
  /// The old shapes and changes stay with this job, so that they are freed with it.
  void publish(ShapeStore& shapes, Changes& changes);

 private:
  struct Outcome {
    ShapeStore shapes;
    Changes changes;
    /// The tiles of the round that this commit starts, unless it goes on with the backlog's.
    std::optional<std::vector<TileCoord>> new_round;
    /// How many of the round's tiles this commit deals with.
    std::size_t renewed = 0;
  };

  struct TileJob {
    TileCoord tile;
    TileInputs inputs;
    std::shared_ptr<const TileShapes> shapes;
  };

  void mark_stale_tiles(Changes& changes);
  std::optional<std::vector<TileCoord>> start_round() const;
  std::vector<TileJob> plan(std::span<const TileCoord> tiles, const SparseGrid<TileSlot>& samples,
                            Outcome& outcome) const;
  bool settle_without_baking(TileCoord tile, const TileInputs& inputs, ShapeStore& shapes) const;
  void show_renewed(std::span<const TileCoord> renewed, std::span<const TileCoord> left,
                    Outcome& outcome) const;
  void give_back();

  Layout layout_;
  SparseGrid<TileSlot> samples_;
  ShapeStore old_shapes_;
  std::shared_ptr<Backlog> backlog_;
  std::size_t max_tiles_;
  Emit wanted_;
  std::optional<Outcome> outcome_;
};

}  // namespace isohull::detail
