#include "physics/missing_ground.hpp"

#include "physics/buried_bodies.hpp"
#include "physics/terrain_state.hpp"

namespace isohull::detail {
namespace {

/// A slower body may be resting, in metres a second.
constexpr double least_flying_speed = 1;

/// What the tiles in a reach are like.
struct ReachSurvey {
  bool has_active_tile = false;
  bool has_unknown_tile = false;
  bool misses_ground = false;
};

bool has_ground_in(const World& world, const Extent& box) {
  const auto [low, high] = box;
  return world.overlaps_box({(low.x + high.x) / 2, (low.y + high.y) / 2},
                            {(high.x - low.x) / 2, (high.y - low.y) / 2});
}

ReachSurvey survey_reach(const TerrainFrame& frame, const Extent& reach) {
  ReachSurvey survey;
  frame.tiles_in(reach).for_each_tile([&](TileCoord tile) {
    const Rect square = frame.square_of(tile);
    if (survey.misses_ground) return;
    if (!frame.world->is_committed(square)) {
      survey.has_unknown_tile = true;
    } else if (frame.is_active(tile)) {
      survey.has_active_tile = true;
    } else {
      survey.misses_ground = has_ground_in(*frame.world, reach.within(Extent::of(square)));
    }
  });
  return survey;
}

/// A box round the part of the reach that is in missing tiles.
Extent missing_part_of(const TerrainFrame& frame, const Extent& reach) {
  // Or rounding could carry it over the border of a tile, on its way to another terrain's px.
  constexpr double inset = 0x1p-10;
  Extent missing;
  frame.tiles_in(reach).for_each_tile([&](TileCoord tile) {
    const Extent square = Extent::of(frame.square_of(tile)).grown(-inset);
    const Extent part = reach.within(square);
    if (!frame.has_ground_for(square)) missing.include(part.top_left).include(part.bottom_right);
  });
  return missing;
}

/// Whether the reach is in active regions, or straight above them.
bool is_over_regions(const TerrainFrame& frame, Extent reach) {
  // Above the world, it counts as being in the top row.
  reach.bottom_right.y = std::max(reach.bottom_right.y, frame.world->options().bounds.y + 1.0);
  const Range tiles = frame.tiles_in(reach);
  const auto is_over_one = [&](std::int64_t column) {
    return std::ranges::any_of(frame.active, [&](Rect region) {
      const auto [left, top, right, bottom] = frame.tile_span(region);
      return column >= left && column < right && tiles.bottom <= bottom;
    });
  };
  return !tiles.is_empty() && is_over_one(tiles.left) && is_over_one(tiles.right - 1);
}

/// Whether it flies sideways towards a region that is lower.
bool is_bound_for_region(const TerrainFrame& frame, const Extent& reach, Point velocity) {
  if (std::abs(velocity.x) < least_flying_speed * frame.options().pixels_per_meter) return false;
  return std::ranges::any_of(frame.active, [&](Rect region) {
    const auto [low, high] = Extent::of(region);
    return reach.bottom_right.y <= low.y &&
           (velocity.x > 0 ? reach.top_left.x < high.x : reach.bottom_right.x > low.x);
  });
}

/// Calls `test(frame, extent)` for each other terrain that the body collides with. The extent is what this
/// terrain misses of the reach, in the px of the other.
template <class Test>
bool holds_for_another(const TerrainState& terrain, BodyHandle body, const Extent& reach, const Test& test) {
  return std::ranges::any_of(terrain.others(), [&](const TerrainState* other) {
    const TerrainFrame& frame = other->frame();
    return test(frame, frame.from(terrain.frame(), missing_part_of(terrain.frame(), reach))) &&
           !parts_in_pixels(frame, body).empty();
  });
}

bool is_all_active(const TerrainFrame& frame, const Extent& reach) {
  return !frame.tiles_in(reach).is_empty() && frame.has_ground_for(reach);
}

}  // namespace

Extent reach_of(const TerrainFrame& frame, BodyHandle body, const BodyMotion& motion) {
  constexpr double seconds_ahead = 0.1;
  const Point velocity = frame.vector_to_pixels(motion.velocity);
  const Extent now = frame.extent_of(body);
  Extent reach = now;
  for (const Point corner : {now.top_left, now.bottom_right})
    reach.include({corner.x + seconds_ahead * velocity.x, corner.y + seconds_ahead * velocity.y});
  return reach.grown(frame.contact_margin());
}

bool can_rest(const TerrainState& terrain, BodyHandle body, const Extent& reach) {
  const TerrainFrame& frame = terrain.frame();
  if (frame.has_ground_for(reach)) return true;
  const auto carries = [](const TerrainFrame& other, const Extent& there) {
    return is_all_active(other, there) && has_ground_in(*other.world, there);
  };
  if (holds_for_another(terrain, body, reach, carries)) return true;
  if (!is_over_regions(frame, reach) && !holds_for_another(terrain, body, reach, is_over_regions))
    return false;
  const ReachSurvey survey = survey_reach(frame, reach);
  return !survey.misses_ground && !survey.has_unknown_tile;
}

void Flights::end_round() {
  std::erase_if(flights_, [](const auto& flight) { return !flight.second.is_seen; });
  for (auto& [body, flight] : flights_) flight.is_seen = false;
}

bool Flights::may_fly(const TerrainState& terrain, BodyHandle body, const BodyState& state,
                      const Extent& reach, bool has_stepped) {
  const TerrainFrame& frame = terrain.frame();
  const ReachSurvey survey = survey_reach(frame, reach);
  if (survey.misses_ground || !state.is_awake) return false;
  if (has_stepped && holds_for_another(terrain, body, reach, is_all_active)) return true;
  const auto is_bound_for = [&](const TerrainFrame& any, const Extent& there) {
    return is_over_regions(any, there) ||
           is_bound_for_region(any, there, any.vector_to_pixels(state.motion.velocity));
  };
  if (!is_bound_for(frame, reach) && !holds_for_another(terrain, body, reach, is_bound_for)) return false;

  const double speed = frame.vector_to_pixels(state.motion.velocity).y;
  const auto flight = flights_.find(body);
  if (survey.has_unknown_tile && flight == flights_.end()) {
    const double fast = least_flying_speed * frame.options().pixels_per_meter;
    const bool rises = speed < (has_stepped ? 0 : -fast);
    const bool comes_from_above = reach.top_left.y < frame.world->options().bounds.y || speed > fast;
    if (!rises && (survey.has_active_tile || !comes_from_above)) return false;
  } else if (survey.has_unknown_tile && flight->second.position != state.position) {
    // Nothing is pulling it back, as in a game that is seen from above.
    if (speed < 0 && speed <= flight->second.downward_speed) return false;
  }
  flights_[body] = {state.position, speed, true};
  return true;
}

}  // namespace isohull::detail
