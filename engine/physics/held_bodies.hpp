// Bodies that are switched off so that they do not fall: while their ground is missing from the physics
// world, or while they are buried and there is no room for them.
#pragma once

#include "physics/missing_ground.hpp"
#include "physics/old_ground.hpp"

namespace isohull::detail {

/// A copy serves as a snapshot.
class HeldBodies {
 public:
  struct Waiting {
    /// Counted from 1.
    std::uint64_t group;
    /// What the body will go on with.
    BodyMotion motion;
  };

  explicit HeldBodies(const TerrainState& terrain) : terrain_(&terrain) {}

  /// Holds those of the bodies that lack ground, each with all that would fall or come apart without it.
  void hold(std::span<const BodyHandle> bodies) { hold_lacking(bodies, false); }
  /// The same for the bodies that have moved. Returns those whose flight has just brought them to ground.
  std::vector<BodyHandle> hold_strays(std::span<const BodyHandle> moving);
  /// Holds the bodies as one group, whether or not they have ground.
  void hold_together(std::span<const BodyHandle> bodies);
  /// Holds a buried body that has no room, with all that is jointed to it.
  void entomb(BodyHandle body, const OldGround& ground);

  /// Lets go of the groups that have their ground, because it is back or because the game has moved them. A
  /// body that was filled over meanwhile is moved out.
  void release();
  void release_all();
  void release_one(BodyHandle body);
  /// Forgets the bodies that the game has destroyed or enabled.
  void forget_lost();

  /// Call it once the terrain's old ground has caught up with the edits.
  void note_edits(std::span<const Extent> edits);
  /// `move_to_room` for a body that it holds.
  bool rescue(BodyHandle body, double max_distance);
  /// Adds the bodies that have found no room since the last call.
  void report_entombed(std::vector<BodyHandle>& bodies);

  bool contains(BodyHandle body) const { return state_when_held(body).has_value(); }
  /// Nothing unless it holds the body.
  std::optional<BodyState> state_when_held(BodyHandle body) const;
  /// In the order in which they were held.
  std::vector<BodyHandle> bodies() const;
  /// Those that still exist, and were in the extent when they were last looked at.
  std::vector<BodyHandle> bodies_in(const Extent& extent) const;
  std::map<BodyHandle, Waiting> waiting() const;

 private:
  struct Held {
    BodyHandle body;
    /// As it was, but with the position at which `reach` was worked out.
    BodyState state;
    Extent reach;
    /// 0 until `note_generations`.
    std::uint64_t generation = 0;
    /// From when it was last clear of the ground.
    std::shared_ptr<const OldGround> ground{};
    /// A search that fails is slow, so it is repeated only after an edit at the body.
    bool has_no_room = false;
    bool is_reported = false;
  };
  /// They are let go together.
  using Group = std::vector<Held>;

  const TerrainFrame& frame() const;
  void hold_lacking(std::span<const BodyHandle> bodies, bool have_stepped);
  void add_group(std::span<const BodyHandle> bodies, const OldGround& ground);
  void note_generations();
  std::vector<BodyHandle> with_dependants(BodyHandle first) const;
  bool has_ground(Held& held) const;
  bool find_room(Held& held) const;
  bool move_out(Held& held, double max_distance) const;
  void resume(const Held& held) const;

  const TerrainState* terrain_;
  std::vector<Group> groups_;
  Flights flights_;
};

}  // namespace isohull::detail
