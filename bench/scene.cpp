// isohull's share of each frame of a game on Box2D 2.4, beside a plain crater with its Box2D update.
#include <algorithm>

#include "isohull/box2d_v2.hpp"
#include "live.hpp"
#include "siege.hpp"
#include "suites.hpp"

namespace isohull::bench {
namespace {

constexpr double siege_scale = 32;

/// Each is an edit of 24 px radius on a floor, its commit and `Terrain::apply`.
void time_plain_craters(const scenes::Bitmap& map, std::vector<double>& times) {
  constexpr int craters = 200;
  constexpr double radius = 24;
  World world = *World::from_field(map.field(), {.pixels_per_meter = siege_scale});
  b2World physics({0, -10});
  box2d::Terrain terrain = *box2d::Terrain::create(physics, world);
  terrain.set_active_region(world.options().bounds);
  Engine engine({.threads = 1});
  Changes changes;
  const auto commit = [&] {
    world.commit(engine, changes).throw_if_failed();
    terrain.apply(changes);
  };
  commit();
  scenes::Random random(1);
  for (int crater = 0; crater < craters; ++crater) {
    const auto floor = world.ground_below({random.fraction() * map.width, random.fraction() * map.height});
    if (!floor) continue;
    physics.Step(1.0F / 60, 8, 3);
    times.push_back(microseconds_of([&] {
      world.edit(scenes::crater(floor->point, radius)).status().throw_if_failed();
      commit();
    }));
  }
}

struct TimedFrame {
  double microseconds = 0;
  std::size_t pieces = 0;
  /// Its longest call, and the largest piece that it made or settled.
  const char* cause = "";
  double largest_piece = 0;
};

void time_siege(const scenes::Bitmap& map, std::uint64_t seed, std::vector<TimedFrame>& frames) {
  constexpr int frames_a_map = 900;
  World world = *World::from_field(map.field(), {.pixels_per_meter = siege_scale});
  b2World physics({0, -10});
  box2d::Scene scene = *box2d::Scene::create(physics, world);
  double longest_call = 0;
  scenes::Siege siege(scene, seed, [&](const char* what, const std::function<void()>& call) {
    const double time = microseconds_of(call);
    frames.back().microseconds += time;
    if (time > longest_call) frames.back().cause = what;
    longest_call = std::max(longest_call, time);
  });
  for (int frame = 0; frame < frames_a_map; ++frame) {
    physics.Step(1.0F / 60, 8, 3);
    frames.emplace_back();
    longest_call = 0;
    for (const SceneEvent& event : siege.play_frame()) {
      if (event.debris)
        frames.back().largest_piece = std::max(frames.back().largest_piece, event.debris->area());
    }
    frames.back().pieces = scene.piece_count();
  }
}

void play_sieges(benchmark::State& state, Workload& maps) {
  std::vector<double> craters;
  std::vector<TimedFrame> frames;
  while (state.KeepRunning()) {
    for (const scenes::Bitmap& map : maps.bitmaps()) {
      time_plain_craters(map, craters);
      time_siege(map, frames.size(), frames);
    }
  }
  std::ranges::sort(craters);
  std::ranges::sort(frames, {}, &TimedFrame::pieces);
  const std::size_t median_pieces = frames[frames.size() / 2].pieces;
  state.counters["median_pieces"] = static_cast<double>(median_pieces);
  std::ranges::sort(frames, {}, &TimedFrame::microseconds);
  state.counters["crater_us"] = craters[craters.size() / 2];
  state.counters["median_us"] = frames[frames.size() / 2].microseconds;
  state.counters["p99_us"] = frames[frames.size() * 99 / 100].microseconds;
  state.counters["p999_us"] = frames[frames.size() * 999 / 1000].microseconds;
  state.counters["worst_us"] = frames.back().microseconds;
  state.SetLabel(std::string(frames.back().cause) + ", with a piece of " +
                 std::to_string(static_cast<std::int64_t>(frames.back().largest_piece)) + " px²");
}

}  // namespace

void add_scene(Workloads& workloads) {
  if (!workloads.maps) return;
  add("siege/scene", [&maps = *workloads.maps](benchmark::State& state) { play_sieges(state, maps); })
      ->Repetitions(1)
      ->Iterations(1);
}

}  // namespace isohull::bench
