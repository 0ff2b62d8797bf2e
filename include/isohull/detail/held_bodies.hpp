// Bodies that are switched off while their ground is missing from the physics world, so that they do not
// fall.
#pragma once

#include <map>
#include <set>

#include "isohull/detail/buried_bodies.hpp"

namespace isohull::detail {

template <class Physics>
class HeldBodies {
 public:
  using Body = typename Physics::Body;

  /// Holds those of the bodies that lack ground, each with all that would fall or come apart without it.
  void hold(const TerrainFrame& frame, const std::vector<Body>& bodies) {
    for (const Body body : bodies) {
      if (!Physics::is_enabled(body) ||
          frame.has_ground_for(reach_of(frame, body, Physics::motion_of(body))) ||
          parts_in_pixels<Physics>(frame, body).empty()) {
        continue;
      }
      // Disabling a body ends its contacts and wakes its neighbours, so the whole group is found first.
      for (const Held& held : groups_.emplace_back(group_of(frame, body)))
        Physics::set_enabled(held.body, false);
    }
  }

  /// Holds the bodies as one group, whether or not they have ground.
  void hold_together(const TerrainFrame& frame, const std::vector<Body>& bodies) {
    Group& group = groups_.emplace_back();
    for (const Body body : bodies) group.push_back(as_held(frame, body));
    for (const Body body : bodies) Physics::set_enabled(body, false);
  }

  /// By the key of each body: its group, counted from 1, and the motion that it will go on with.
  std::map<std::uint64_t, std::pair<std::uint64_t, BodyMotion>> list() const {
    std::map<std::uint64_t, std::pair<std::uint64_t, BodyMotion>> all;
    for (std::size_t group = 0; group < groups_.size(); ++group) {
      for (const Held& held : groups_[group]) all[Physics::key_of(held.body)] = {group + 1, held.motion};
    }
    return all;
  }

  /// Lets go of the groups that have their ground, because it is back or because the game has moved them. A
  /// body that was filled over meanwhile is moved out.
  void release(const Physics& physics, const TerrainFrame& frame) {
    forget_lost(physics);
    const auto has_ground = [&](Held& held) {
      notice_move(frame, held);
      return frame.has_ground_for(held.reach);
    };
    for (Group& group : groups_) {
      if (!std::ranges::all_of(group, has_ground)) continue;
      if (!std::ranges::all_of(group, [&](Held& held) { return find_room(frame, held) && has_ground(held); }))
        continue;
      resume(group);
      group.clear();
    }
    std::erase_if(groups_, [](const Group& group) { return group.empty(); });
  }

  void release_all(const Physics& physics) {
    forget_lost(physics);
    for (const Group& group : std::exchange(groups_, {})) resume(group);
  }

  void release_one(Body body) {
    for (Group& group : groups_) {
      const auto held = std::ranges::find(group, Physics::key_of(body),
                                          [](const Held& each) { return Physics::key_of(each.body); });
      if (held == group.end()) continue;
      if (!Physics::is_enabled(body)) resume({*held});
      group.erase(held);
    }
  }

  /// Adds the bodies that have found no room since the last call.
  void report_entombed(std::vector<Body>& bodies) {
    for (Group& group : groups_) {
      for (Held& held : group) {
        if (held.room != Room::none_found) continue;
        held.room = Room::none_and_reported;
        bodies.push_back(held.body);
      }
    }
  }

  bool contains(Body body) const {
    const auto is_it = [&](const Held& held) { return Physics::key_of(held.body) == Physics::key_of(body); };
    return !Physics::is_enabled(body) && std::ranges::any_of(groups_, [&](const Group& group) {
      return std::ranges::any_of(group, is_it);
    });
  }

 private:
  enum class Room { not_sought, none_found, none_and_reported };

  struct Held {
    Body body;
    BodyMotion motion;
    Meters position;
    Extent reach;
    Room room = Room::not_sought;
  };
  /// They are let go together.
  using Group = std::vector<Held>;

  /// Where the body is and soon will be.
  static Extent reach_of(const TerrainFrame& frame, Body body, BodyMotion motion) {
    constexpr double seconds_ahead = 0.1;
    const Point velocity = frame.vector_to_pixels(motion.velocity);
    const Extent now = frame.to_extent(Physics::box_of(body));
    Extent reach = now;
    for (const Point corner : {now.top_left, now.bottom_right}) {
      reach.include({corner.x + seconds_ahead * velocity.x, corner.y + seconds_ahead * velocity.y});
    }
    return reach.grown(frame.contact_margin());
  }

  static Held as_held(const TerrainFrame& frame, Body body) {
    const BodyMotion motion = Physics::motion_of(body);
    return {body, motion, Physics::position_of(body), reach_of(frame, body, motion)};
  }

  static void notice_move(const TerrainFrame& frame, Held& held) {
    const Meters position = Physics::position_of(held.body);
    if (position != held.position)
      held = {held.body, held.motion, position, reach_of(frame, held.body, held.motion)};
  }

  /// A search that fails is slow, so it is not repeated.
  static bool find_room(const TerrainFrame& frame, Held& held) {
    if (!is_buried<Physics>(frame, held.body)) return true;
    if (held.room != Room::not_sought) return false;
    if (!move_to_room<Physics>(frame, held.body, usual_rescue_distance)) {
      held.room = Room::none_found;
      return false;
    }
    held.motion = {};
    return true;
  }

  static Group group_of(const TerrainFrame& frame, Body first) {
    Group group;
    std::set<std::uint64_t> keys;
    const auto add = [&](Body body) {
      if (Physics::is_enabled(body) && keys.insert(Physics::key_of(body)).second)
        group.push_back(as_held(frame, body));
    };
    add(first);
    for (std::size_t next = 0; next < group.size(); ++next) {
      for (const Body dependant : Physics::jointed_or_asleep_on(group[next].body)) add(dependant);
    }
    return group;
  }

  static void resume(const Group& group) {
    for (const Held& held : group) {
      Physics::set_enabled(held.body, true);
      Physics::set_motion(held.body, held.motion);
    }
  }

  void forget_lost(const Physics& physics) {
    if (groups_.empty()) return;
    const auto is_disabled = physics.test_for_disabled();
    for (Group& group : groups_)
      std::erase_if(group, [&](const Held& held) { return !is_disabled(held.body); });
  }

  std::vector<Group> groups_;
};

}  // namespace isohull::detail
