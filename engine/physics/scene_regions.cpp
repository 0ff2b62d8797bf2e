#include "physics/scene_regions.hpp"

#include "geometry/failure.hpp"
#include "tiles/layout.hpp"

namespace isohull::detail {
namespace {

constexpr std::int64_t most_pixels_loaded_whole = 1 << 26;

/// The px within `distance` of a place both ways. For a place outside the bounds, the nearest inside counts.
Range square_round(Point place, double distance, Range bounds) {
  const auto between = [](double value, std::int64_t low, std::int64_t high) {
    return std::clamp(value, static_cast<double>(low), static_cast<double>(high));
  };
  const Point centre{between(place.x, bounds.left, bounds.right),
                     between(place.y, bounds.top, bounds.bottom)};
  const auto before = [](double value) { return static_cast<std::int64_t>(std::floor(value)) - 1; };
  const auto after = [](double value) { return static_cast<std::int64_t>(std::ceil(value)) + 1; };
  return Range{before(centre.x - distance), before(centre.y - distance), after(centre.x + distance),
               after(centre.y + distance)} &
         bounds;
}

}  // namespace

void SceneRegions::follow(PhysicsBackend& physics, BodyHandle body, Rect region) {
  const std::uint64_t generation = body != no_handle ? physics.generations_of({&body, 1}).at(0) : 0;
  if (generation == 0) fail(ErrorCode::invalid_argument, "the body to follow does not exist");
  forget_destroyed(physics);
  if (std::ranges::count(followed, body, &Followed::body) == 0)
    followed.push_back({body, generation, region});
}

void SceneRegions::unfollow(BodyHandle body) {
  std::erase_if(followed, [body](const Followed& one) { return one.body == body; });
}

void SceneRegions::forget_destroyed(PhysicsBackend& physics) {
  if (followed.empty()) return;
  std::vector<BodyHandle> bodies;
  bodies.reserve(followed.size());
  for (const Followed& one : followed) bodies.push_back(one.body);
  const std::vector<std::uint64_t> generations = physics.generations_of(bodies);
  std::vector<Followed> living;
  for (std::size_t index = 0; index < followed.size(); ++index) {
    if (generations.at(index) == followed[index].generation) living.push_back(followed[index]);
  }
  followed = std::move(living);
}

void SceneRegions::catch_up(const TerrainFrame& frame, double distance) {
  forget_destroyed(frame.physics);
  const Range bounds = Range::of(frame.world->options().bounds);
  const double spare = frame.options().tile / 2.0;
  for (Followed& one : followed) {
    const Point place = frame.to_pixels(frame.physics.state_of(one.body).position);
    if (!std::isfinite(place.x) || !std::isfinite(place.y)) continue;
    if (!Range::of(one.region).contains(square_round(place, distance, bounds)))
      one.region = square_round(place, distance + spare, bounds).to_rect();
  }
}

std::vector<Rect> SceneRegions::wanted() const {
  std::vector<Rect> regions = watched;
  for (const Followed& one : followed) regions.push_back(one.region);
  return regions;
}

bool is_streamed(const World& world) {
  const Rect bounds = world.options().bounds;
  return std::int64_t{bounds.width} * bounds.height > most_pixels_loaded_whole;
}

Status load_only(World& world, std::span<const Rect> regions) {
  if (!is_streamed(world)) return world.load(world.options().bounds);
  // A scene that has followed nothing yet has the whole world as its region, and leaves loading to the game.
  if (regions.size() == 1 && regions[0] == world.options().bounds) return {};
  for (const Rect region : regions) {
    if (Status status = world.load(region); !status) return status;
  }
  return world.unload_except(regions);
}

}  // namespace isohull::detail
