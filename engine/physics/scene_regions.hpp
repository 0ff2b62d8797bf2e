// The parts of its world that a scene keeps ready: all of it, or what lies round the bodies that it follows.
#pragma once

#include "physics/terrain_frame.hpp"

namespace isohull::detail {

struct SceneRegions {
  struct Followed {
    BodyHandle body = no_handle;
    /// Tells it from a later body with the same handle.
    std::uint64_t generation = 0;
    /// It moves only when the body has come too near its edge, so a body that rocks loads nothing twice.
    Rect region{};
  };

  /// It throws if there is no such body.
  void follow(PhysicsBackend& physics, BodyHandle body, Rect region = {});
  void unfollow(BodyHandle body);
  void forget_destroyed(PhysicsBackend& physics);
  /// Moves the regions of the followed bodies that still exist.
  void catch_up(const TerrainFrame& frame, double distance);
  /// With nothing to follow or watch there are none, and the scene keeps the regions that it has.
  std::vector<Rect> wanted() const;

  std::vector<Followed> followed;
  std::vector<Rect> watched;
  /// Those that the terrain was last given.
  std::vector<Rect> active;
};

/// Whether a scene loads only its regions of the world, and not the whole.
bool is_streamed(const World& world);
/// Loads the regions of a streamed world, and unloads all else.
Status load_only(World& world, std::span<const Rect> regions);

}  // namespace isohull::detail
