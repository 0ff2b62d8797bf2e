#include "physics/held_bodies.hpp"

#include "isohull/terrain.hpp"
#include "physics/buried_bodies.hpp"

namespace isohull::detail {

void HeldBodies::hold(std::span<const BodyHandle> bodies) {
  for (const BodyHandle body : bodies) {
    const BodyState state = frame_.physics.state_of(body);
    if (!state.is_enabled || frame_.has_ground_for(reach_of(body, state.motion))) continue;
    if (!parts_in_pixels(frame_, body).empty()) hold_together(with_dependants(body));
  }
}

void HeldBodies::hold_together(std::span<const BodyHandle> bodies) {
  // Disabling a body ends its contacts and wakes its neighbours, so all are read first.
  Group& group = groups_.emplace_back();
  for (const BodyHandle body : bodies) group.push_back(as_held(body));
  for (const BodyHandle body : bodies) frame_.physics.set_enabled(body, false);
}

void HeldBodies::release() {
  forget_lost();
  for (Group& group : groups_) {
    if (!std::ranges::all_of(group, [&](Held& held) { return has_ground(held); })) continue;
    if (!std::ranges::all_of(group, [&](Held& held) { return find_room(held) && has_ground(held); }))
      continue;
    for (const Held& held : std::exchange(group, {})) resume(held);
  }
  std::erase_if(groups_, [](const Group& group) { return group.empty(); });
}

void HeldBodies::release_all() {
  forget_lost();
  for (const Group& group : std::exchange(groups_, {})) {
    for (const Held& held : group) resume(held);
  }
}

void HeldBodies::release_one(BodyHandle body) {
  for (Group& group : groups_) {
    const auto held = std::ranges::find(group, body, &Held::body);
    if (held == group.end()) continue;
    if (!frame_.physics.state_of(body).is_enabled) resume(*held);
    group.erase(held);
  }
}

void HeldBodies::forget_lost() {
  if (groups_.empty()) return;
  const std::vector<BodyHandle> all = bodies();
  const std::vector<std::uint64_t> generations = frame_.physics.generations_of(all);
  std::set<BodyHandle> lost;
  for (std::size_t index = 0; index < all.size(); ++index) {
    if (generations[index] == 0 || frame_.physics.state_of(all[index]).is_enabled) lost.insert(all[index]);
  }
  for (Group& group : groups_)
    std::erase_if(group, [&](const Held& held) { return lost.contains(held.body); });
}

void HeldBodies::report_entombed(std::vector<BodyHandle>& bodies) {
  for (Group& group : groups_) {
    for (Held& held : group) {
      if (held.room != Room::none_found) continue;
      held.room = Room::none_and_reported;
      bodies.push_back(held.body);
    }
  }
}

bool HeldBodies::contains(BodyHandle body) const {
  const auto has_it = [&](const Group& group) {
    return std::ranges::find(group, body, &Held::body) != group.end();
  };
  return !frame_.physics.state_of(body).is_enabled && std::ranges::any_of(groups_, has_it);
}

std::vector<BodyHandle> HeldBodies::bodies() const {
  std::vector<BodyHandle> all;
  for (const Group& group : groups_) {
    for (const Held& held : group) all.push_back(held.body);
  }
  return all;
}

std::map<BodyHandle, HeldBodies::Waiting> HeldBodies::waiting() const {
  std::map<BodyHandle, Waiting> all;
  for (std::size_t group = 0; group < groups_.size(); ++group) {
    for (const Held& held : groups_[group]) all[held.body] = {group + 1, held.motion};
  }
  return all;
}

/// Where the body is and soon will be.
Extent HeldBodies::reach_of(BodyHandle body, const BodyMotion& motion) const {
  constexpr double seconds_ahead = 0.1;
  const Point velocity = frame_.vector_to_pixels(motion.velocity);
  const Extent now = frame_.extent_of(body);
  Extent reach = now;
  for (const Point corner : {now.top_left, now.bottom_right})
    reach.include({corner.x + seconds_ahead * velocity.x, corner.y + seconds_ahead * velocity.y});
  return reach.grown(frame_.contact_margin());
}

HeldBodies::Held HeldBodies::as_held(BodyHandle body) const {
  const BodyState state = frame_.physics.state_of(body);
  return {body, state.motion, state.position, reach_of(body, state.motion)};
}

std::vector<BodyHandle> HeldBodies::with_dependants(BodyHandle first) const {
  std::vector<BodyHandle> group{first};
  std::set<BodyHandle> seen{first};
  for (std::size_t next = 0; next < group.size(); ++next) {
    for (const BodyHandle body : frame_.physics.bodies_relying_on(group[next])) {
      if (seen.insert(body).second && frame_.physics.state_of(body).is_enabled) group.push_back(body);
    }
  }
  return group;
}

/// It notices if the game has moved the body.
bool HeldBodies::has_ground(Held& held) const {
  const Point position = frame_.physics.state_of(held.body).position;
  if (position != held.position) held = {held.body, held.motion, position, reach_of(held.body, held.motion)};
  return frame_.has_ground_for(held.reach);
}

/// A search that fails is slow, so it is not repeated.
bool HeldBodies::find_room(Held& held) const {
  if (!is_buried(frame_, held.body)) return true;
  if (held.room != Room::not_sought) return false;
  if (!move_to_room(frame_, held.body, usual_rescue_distance)) {
    held.room = Room::none_found;
    return false;
  }
  held.motion = {};
  return true;
}

void HeldBodies::resume(const Held& held) const {
  frame_.physics.set_enabled(held.body, true);
  frame_.physics.set_motion(held.body, held.motion);
}

}  // namespace isohull::detail

isohull::BodyState isohull::state_before_hold(std::uint64_t, BodyHandle, BodyState state) { return state; }
