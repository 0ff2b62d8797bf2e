#include "physics/held_bodies.hpp"

#include "physics/buried_bodies.hpp"
#include "physics/terrain_state.hpp"

namespace isohull::detail {
namespace {

/// Calls `visit(held)` in the order in which they were held.
void for_each_held(auto& groups, const auto& visit) {
  for (auto& group : groups) {
    for (auto& held : group) visit(held);
  }
}

/// Whether the physics world has the whole world's ground, so that no body can lack any. For a few bodies in
/// a large world it says no, because looking round each of them is quicker than looking at every tile.
bool has_all_ground_for_many(const TerrainFrame& frame, std::size_t bodies) {
  constexpr std::int64_t tiles_that_cost_a_body = 32;
  const Extent whole = Extent::of(frame.world->options().bounds);
  return frame.tiles_in(whole).count() <= tiles_that_cost_a_body * static_cast<std::int64_t>(bodies) &&
         frame.has_ground_for(whole);
}

}  // namespace

const TerrainFrame& HeldBodies::frame() const { return terrain_->frame(); }

std::vector<BodyHandle> HeldBodies::hold_strays(std::span<const BodyHandle> moving) {
  std::vector<BodyHandle> landed(moving.begin(), moving.end());
  std::erase_if(landed, [this](BodyHandle body) { return !flights_.contains(body); });
  if (!has_all_ground_for_many(frame(), moving.size())) hold_lacking(moving, true);
  flights_.end_round();
  std::erase_if(landed, [this](BodyHandle body) {
    return flights_.contains(body) || !frame().physics.state_of(body).is_enabled;
  });
  return landed;
}

void HeldBodies::hold_lacking(std::span<const BodyHandle> bodies, bool have_stepped) {
  bool has_held = false;
  for (const BodyHandle body : bodies) {
    const BodyState state = frame().physics.state_of(body);
    if (!state.is_enabled || state.kind != BodyKind::dynamic) continue;
    const Extent reach = reach_of(frame(), body, state.motion);
    if (can_rest(*terrain_, body, reach) || parts_in_pixels(frame(), body).empty() ||
        flights_.may_fly(*terrain_, body, state, reach, have_stepped))
      continue;
    if (!std::exchange(has_held, true)) forget_lost();
    add_group(with_dependants(body), terrain_->old_ground());
  }
  if (has_held) note_generations();
}

void HeldBodies::hold_together(std::span<const BodyHandle> bodies) {
  add_group(bodies, terrain_->old_ground());
  note_generations();
}

void HeldBodies::entomb(BodyHandle body, const OldGround& ground) {
  forget_lost();
  add_group({&body, 1}, ground);
  Held& entombed = groups_.back().front();
  entombed.has_no_room = true;
  entombed.state.motion = {};
  // Now that it is disabled it touches nothing, so only joints lead on from it.
  const std::vector<BodyHandle> jointed = with_dependants(body);
  if (jointed.size() > 1) {
    add_group(std::span(jointed).subspan(1), ground);
    const Group others = std::move(groups_.back());
    groups_.pop_back();
    groups_.back().insert(groups_.back().end(), others.begin(), others.end());
  }
  note_generations();
}

void HeldBodies::add_group(std::span<const BodyHandle> bodies, const OldGround& ground) {
  // Disabling a body ends its contacts and wakes its neighbours, so all are read first.
  Group group;
  Extent all;
  for (const BodyHandle body : bodies) {
    const BodyState state = frame().physics.state_of(body);
    group.push_back({body, state, reach_of(frame(), body, state.motion)});
    all.include(group.back().reach.top_left).include(group.back().reach.bottom_right);
  }
  const auto near = std::make_shared<const OldGround>(ground.around(frame(), all));
  for (Held& held : groups_.emplace_back(std::move(group))) {
    held.ground = near;
    frame().physics.set_enabled(held.body, false);
  }
}

/// An engine may search all its bodies for this, so it is asked once for many.
void HeldBodies::note_generations() {
  const std::vector<std::uint64_t> generations = frame().physics.generations_of(bodies());
  auto next = generations.begin();
  for_each_held(groups_, [&](Held& held) {
    if (held.generation == 0) held.generation = *next;
    ++next;
  });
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
  const std::vector<Group> groups = std::exchange(groups_, {});
  for_each_held(groups, [this](const Held& held) { resume(held); });
}

void HeldBodies::release_one(BodyHandle body) {
  if (!contains(body)) return;
  for (Group& group : groups_) {
    const auto held = std::ranges::find(group, body, &Held::body);
    if (held == group.end()) continue;
    resume(*held);
    group.erase(held);
  }
}

void HeldBodies::forget_lost() {
  if (groups_.empty()) return;
  PhysicsBackend& physics = frame().physics;
  const std::vector<std::uint64_t> generations = physics.generations_of(bodies());
  auto next = generations.begin();
  for_each_held(groups_, [&](Held& held) {
    const std::uint64_t generation = *next++;
    if (generation == 0 || generation != held.generation || physics.state_of(held.body).is_enabled)
      held.body = no_handle;
  });
  for (Group& group : groups_) std::erase_if(group, [](const Held& held) { return held.body == no_handle; });
}

void HeldBodies::note_edits(std::span<const Extent> edits) {
  if (edits.empty()) return;
  forget_lost();
  for_each_held(groups_, [&](Held& held) {
    const auto is_edited = [&](const Extent& area) {
      return std::ranges::any_of(edits, [&](const Extent& edit) { return edit.overlaps(area); });
    };
    if (!is_edited(held.reach.grown(terrain_->rescue_distance_of(held.body)))) return;
    if (is_edited(held.reach)) held.has_no_room = false;
    const bool is_known = frame().world->is_committed(frame().area_in(held.reach));
    if (is_known && !is_buried(frame(), held.body))
      held.ground = std::make_shared<const OldGround>(terrain_->old_ground().around(frame(), held.reach));
  });
}

bool HeldBodies::rescue(BodyHandle body, double max_distance) {
  bool has_room = false;
  for_each_held(groups_, [&](Held& held) {
    if (held.body == body) has_room = move_out(held, max_distance);
  });
  if (has_room) release();
  return has_room;
}

void HeldBodies::report_entombed(std::vector<BodyHandle>& bodies) {
  for_each_held(groups_, [&](Held& held) {
    if (held.has_no_room && !std::exchange(held.is_reported, true)) bodies.push_back(held.body);
  });
}

std::optional<BodyState> HeldBodies::state_when_held(BodyHandle body) const {
  PhysicsBackend& physics = frame().physics;
  for (const Group& group : groups_) {
    const auto held = std::ranges::find(group, body, &Held::body);
    if (held != group.end() && physics.generations_of({&body, 1}).front() == held->generation &&
        !physics.state_of(body).is_enabled)
      return held->state;
  }
  return std::nullopt;
}

std::vector<BodyHandle> HeldBodies::bodies() const {
  std::vector<BodyHandle> all;
  for_each_held(groups_, [&](const Held& held) { all.push_back(held.body); });
  return all;
}

std::vector<BodyHandle> HeldBodies::bodies_in(const Extent& extent) const {
  std::vector<BodyHandle> found;
  for_each_held(groups_, [&](const Held& held) {
    if (held.reach.overlaps(extent) && contains(held.body)) found.push_back(held.body);
  });
  return found;
}

std::map<BodyHandle, HeldBodies::Waiting> HeldBodies::waiting() const {
  std::map<BodyHandle, Waiting> all;
  for (std::size_t group = 0; group < groups_.size(); ++group) {
    for (const Held& held : groups_[group]) all[held.body] = {group + 1, held.state.motion};
  }
  return all;
}

std::vector<BodyHandle> HeldBodies::with_dependants(BodyHandle first) const {
  std::vector<BodyHandle> group{first};
  std::set<BodyHandle> seen{first};
  for (std::size_t next = 0; next < group.size(); ++next) {
    for (const BodyHandle body : frame().physics.bodies_relying_on(group[next])) {
      if (seen.insert(body).second && frame().physics.state_of(body).is_enabled) group.push_back(body);
    }
  }
  return group;
}

/// It notices if the game has moved the body.
bool HeldBodies::has_ground(Held& held) const {
  const Point position = frame().physics.state_of(held.body).position;
  if (position != held.state.position) {
    held.state.position = position;
    held.reach = reach_of(frame(), held.body, held.state.motion);
    held.has_no_room = held.is_reported = false;
  }
  return !terrain_->holds_bodies() || can_rest(*terrain_, held.body, held.reach);
}

bool HeldBodies::find_room(Held& held) const {
  return !is_buried(frame(), held.body) ||
         (!held.has_no_room && move_out(held, terrain_->rescue_distance_of(held.body)));
}

bool HeldBodies::move_out(Held& held, double max_distance) const {
  held.has_no_room = !move_to_room(*terrain_, held.body, max_distance, *held.ground);
  if (held.has_no_room) return false;
  held.state.motion = {};
  held.state.is_awake = true;
  held.reach = reach_of(frame(), held.body, {});
  return true;
}

/// It wakes even a body that slept, because that has lost the contacts that would wake it later.
void HeldBodies::resume(const Held& held) const {
  frame().physics.set_enabled(held.body, true);
  frame().physics.wake(held.body);
  frame().physics.set_motion(held.body, held.state.motion);
}

}  // namespace isohull::detail
