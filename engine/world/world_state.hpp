// The inside of a World.
#pragma once

#include "debris/live_debris.hpp"
#include "debris/severed.hpp"
#include "query/world_surface.hpp"
#include "shapes/commit_job.hpp"

namespace isohull::detail {

std::uint64_t next_shapes_version();

/// Where a world is now. If another was assigned over it, `successor` leads to that one.
struct WorldAddress {
  const World* world = nullptr;
  std::shared_ptr<WorldAddress> successor;
};

struct WorldState {
  explicit WorldState(const Layout& given)
      : layout(given), samples(layout), shapes(layout), loose_ground(layout, samples), islets(layout) {
    link->lead_to(debris);
  }

  static WorldState& of(World& world) { return *world.state_; }
  static const WorldState& of(const World& world) { return *world.state_; }

  /// Takes a source and its debris, and a sink unless that is null. If it throws, it has taken neither.
  void connect(TileSource& source, TileSink* sink);
  /// Gives the sink all that it lacks, but does not flush it. Call it inside a transaction.
  Status write_to_sink();

  /// The steps of `World::commit`, and all three. They throw. Unless polygons are `wanted`, the changes have
  /// none, and a tile's are cut only when something lists them.
  std::unique_ptr<CommitJob> start_commit(std::size_t max_tiles, Emit wanted);
  void finish_commit(CommitJob& job, Changes& changes);
  void commit(Engine& engine, Changes& changes, std::size_t max_tiles, Emit wanted);

  /// Whether a commit would have anything to do.
  bool needs_commit() const {
    return samples.has_touched() || !backlog->touched.empty() || !backlog->stale.empty() ||
           !backlog->round.left().empty();
  }

  /// Its source and sink, if it owns them.
  std::shared_ptr<void> own_store;
  Layout layout;
  SampleStore samples;
  ShapeStore shapes;
  WorldSurface surface{layout, samples, shapes};
  OfferedShapes offered;  ///< Since the latest commit started.
  std::shared_ptr<Backlog> backlog = std::make_shared<Backlog>();
  LooseGroundFinder loose_ground;
  IslandFinder islets;  ///< For the ground that fills and stamps touch.
  std::uint64_t shapes_version = next_shapes_version();
  std::shared_ptr<WorldAddress> address = std::make_shared<WorldAddress>();

  std::shared_ptr<LiveDebris> debris = std::make_shared<LiveDebris>();
  std::shared_ptr<WorldLink> link = std::make_shared<WorldLink>();
  /// The debris that the sink has.
  LiveDebris::Version written_debris;
};

}  // namespace isohull::detail
