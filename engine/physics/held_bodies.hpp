// Bodies that are switched off while their ground is missing from the physics world, so that they do not
// fall.
#pragma once

#include <map>

#include "physics/terrain_frame.hpp"

namespace isohull::detail {

class HeldBodies {
 public:
  struct Waiting {
    /// Counted from 1.
    std::uint64_t group;
    /// What the body will go on with.
    BodyMotion motion;
  };

  explicit HeldBodies(const TerrainFrame& frame) : frame_(frame) {}

  /// Holds those of the bodies that lack ground, each with all that would fall or come apart without it.
  void hold(std::span<const BodyHandle> bodies);
  /// Holds the bodies as one group, whether or not they have ground.
  void hold_together(std::span<const BodyHandle> bodies);

  /// Lets go of the groups that have their ground, because it is back or because the game has moved them. A
  /// body that was filled over meanwhile is moved out.
  void release();
  void release_all();
  void release_one(BodyHandle body);
  /// Forgets the bodies that the game has destroyed or enabled.
  void forget_lost();

  /// Adds the bodies that have found no room since the last call.
  void report_entombed(std::vector<BodyHandle>& bodies);
  bool contains(BodyHandle body) const;
  /// In the order in which they were held.
  std::vector<BodyHandle> bodies() const;
  std::map<BodyHandle, Waiting> waiting() const;

 private:
  enum class Room { not_sought, none_found, none_and_reported };

  struct Held {
    BodyHandle body;
    BodyMotion motion;
    Point position;
    Extent reach;
    Room room = Room::not_sought;
  };
  /// They are let go together.
  using Group = std::vector<Held>;

  Extent reach_of(BodyHandle body, const BodyMotion& motion) const;
  Held as_held(BodyHandle body) const;
  std::vector<BodyHandle> with_dependants(BodyHandle first) const;
  bool has_ground(Held& held) const;
  bool find_room(Held& held) const;
  void resume(const Held& held) const;

  const TerrainFrame& frame_;
  std::vector<Group> groups_;
};

}  // namespace isohull::detail
