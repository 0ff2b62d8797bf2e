// Terrain in Box2D 2.4: what a crater costs it, and whom a crater wakes.
#include <algorithm>
#include <chrono>

#include "isohull/box2d_v2.hpp"
#include "live.hpp"
#include "suites.hpp"

namespace isohull::bench {
namespace {

constexpr double terrain_scale = 32;
constexpr double blast_radius = 24;

struct Battlefield {
  explicit Battlefield(const scenes::Bitmap& map)
      : world(*World::from_field(map.field(), {.pixels_per_meter = terrain_scale})),
        terrain(*box2d::Terrain::create(physics, world)) {
    terrain.set_active_region(world.options().bounds);
    commit();
  }

  /// Returns the microseconds that `Terrain::apply` took.
  double commit() {
    world.commit(engine, changes).throw_if_failed();
    const auto start = std::chrono::steady_clock::now();
    terrain.apply(changes);
    return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count();
  }
  double blast(Point centre) {
    world.edit(scenes::crater(centre, blast_radius)).status().throw_if_failed();
    return commit();
  }
  void step() { physics.Step(1.0F / 60, 8, 3); }

  World world;
  b2World physics{{0, -10}};
  box2d::Terrain terrain;
  Engine engine{{.threads = 1}};
  Changes changes;
};

void apply_craters(benchmark::State& state) {
  constexpr int side = 2048;
  constexpr std::size_t craters = 500;
  const scenes::Bitmap caves = scenes::caves(side);
  Battlefield field(caves);
  scenes::Random random(1);
  std::vector<double> times;
  while (state.KeepRunning()) {
    while (times.size() < craters) {
      const int x = random.between(64, side - 64);
      const int y = random.between(64, side - 64);
      if (std::abs(caves.at(x, y) - 128) >= 8) continue;
      field.step();
      times.push_back(field.blast({x + random.fraction(), y + random.fraction()}));
    }
  }
  std::ranges::sort(times);
  state.counters["median_us"] = times[times.size() / 2];
}

b2Body* drop_crate(Battlefield& field, Point place) {
  constexpr int most_steps = 200;
  const Meters position = field.terrain.to_meters(place);
  b2BodyDef definition;
  definition.type = b2_dynamicBody;
  definition.fixedRotation = true;
  definition.position = {position.x, position.y};
  b2PolygonShape box;
  box.SetAsBox(0.3F, 0.3F);
  b2Body* crate = field.physics.CreateBody(&definition);
  crate->CreateFixture(&box, 1)->SetFriction(2);
  for (int step = 0; step < most_steps && crate->IsAwake(); ++step) field.step();
  return crate;
}

/// Whether a crate at `x` sleeps through a crater 2 m to one side. Nothing if it does not come to rest, or
/// there is no such ground in its tile.
std::optional<bool> sleeps_beside_crater(Battlefield& field, double x, double side) {
  constexpr double drop_height = 20;
  constexpr double rise = 60;
  World& world = field.world;
  const std::optional<Hit> ground = world.ray_cast({x, -5}, {x, world.options().bounds.height + 0.0});
  if (!ground) return std::nullopt;
  b2Body* crate = drop_crate(field, {x, ground->point.y - drop_height});
  const Point rest = field.terrain.to_pixels({crate->GetPosition().x, crate->GetPosition().y});
  const double crater_x = rest.x + side * 2 * terrain_scale;
  const std::optional<Hit> impact = world.ray_cast({crater_x, rest.y - rise}, {crater_x, rest.y + rise});
  const int tile = world.options().shapes.tile;
  const Snapshot before = world.snapshot();
  std::optional<bool> sleeps;
  if (!crate->IsAwake() && impact && std::floor(crater_x / tile) == std::floor(rest.x / tile)) {
    field.blast(impact->point);
    field.step();
    sleeps = !crate->IsAwake();
  }
  field.physics.DestroyBody(crate);
  world.restore(before).throw_if_failed();
  field.commit();
  return sleeps;
}

void count_sleepers(benchmark::State& state, Workload& maps) {
  constexpr int tries_a_map = 60;
  scenes::Random random(2);
  while (state.KeepRunning()) {
    for (const scenes::Bitmap& map : maps.bitmaps()) {
      Battlefield field(map);
      for (int attempt = 0; attempt < tries_a_map; ++attempt) {
        const std::optional<bool> sleeps =
            sleeps_beside_crater(field, random.between(0, map.width), attempt % 2 == 0 ? 1 : -1);
        state.counters["crates"] += sleeps ? 1 : 0;
        state.counters["still_asleep"] += sleeps.value_or(false) ? 1 : 0;
      }
    }
  }
}

}  // namespace

void add_terrain(Workloads& workloads) {
  add("terrain_apply", apply_craters)->Iterations(1);
  if (!workloads.maps) return;
  add("terrain_sleepers", [&maps = *workloads.maps](benchmark::State& state) { count_sleepers(state, maps); })
      ->Repetitions(1)
      ->Iterations(1);
}

}  // namespace isohull::bench
