// Live worlds: the time of one crater, from brush to fitted chains and pieces, and memory.
#include <algorithm>
#include <chrono>
#include <stdexcept>

#include "isohull/box2d_v2.hpp"
#include "live.hpp"
#include "suites.hpp"

namespace isohull::bench {
namespace {

constexpr int tile_size = 128;
constexpr int small_side = 2048;
constexpr int large_side = 1'000'000;
constexpr double crater_radius = 24;

void require(const Status& status) {
  if (!status) throw std::runtime_error(status.message());
}

/// The same caves at any size, loaded in a square that ends near the far corner.
struct CaveWorld {
  CaveWorld(int side, int loaded_side)
      : view{(side - loaded_side) / small_side * small_side, (side - loaded_side) / small_side * small_side,
             loaded_side, loaded_side},
        world(*World::from_source({{0, 0, side, side}, {.pixels_per_meter = 32}}, source)) {
    require(world.load(view));
    require(world.commit(engine, changes));
  }

  static const scenes::Bitmap& pattern() {
    static const scenes::Bitmap caves = scenes::caves(small_side);
    return caves;
  }

  /// Centres on the surface of the ground, where a shell would land.
  std::vector<Point> impacts(std::size_t count) const {
    scenes::Random random(1);
    std::vector<Point> centres;
    while (centres.size() < count) {
      const int x = random.between(64, small_side - 64);
      const int y = random.between(64, small_side - 64);
      if (std::abs(pattern().at(x, y) - 128) < 8)
        centres.push_back({view.x + x + random.fraction(), view.y + y + random.fraction()});
    }
    return centres;
  }

  void apply(const Edit& edit) {
    require(world.edit(edit).status());
    require(world.commit(engine, changes));
  }

  scenes::RepeatingTiles source{pattern(), tile_size};
  Rect view;
  World world;
  Engine engine{{.threads = 1}};
  Changes changes;
};

/// `blast(centre)` returns its time.
template <class Blast>
void time_craters(benchmark::State& state, const CaveWorld& caves, const Blast& blast) {
  std::vector<double> times;
  while (state.KeepRunning()) {
    for (const Point centre : caves.impacts(500)) times.push_back(blast(centre));
  }
  std::ranges::sort(times);
  state.counters["median_us"] = times[times.size() / 2];
  state.counters["p99_us"] = times[times.size() * 99 / 100];
}

void crater(benchmark::State& state, int side, bool with_box2d) {
  CaveWorld caves(side, small_side);
  b2World physics({0, -10});
  box2d::Terrain terrain =
      *box2d::Terrain::create(physics, caves.world, {.lists = Emit::chains | Emit::polygons});
  terrain.shift_origin(
      terrain.to_meters({static_cast<double>(caves.view.x), static_cast<double>(caves.view.y)}));
  if (with_box2d) terrain.set_active_region(caves.view);
  time_craters(state, caves, [&](Point centre) {
    const double time = microseconds_of([&] {
      caves.apply(scenes::crater(centre, crater_radius));
      if (with_box2d) terrain.apply(caves.changes);
    });
    physics.Step(0, 0, 0);  // Empties Box2D's list of new shapes, as a frame would.
    return time;
  });
}

/// The share is measured crater by crater in one loop, so that noise touches both times alike.
void islands(benchmark::State& state, int side) {
  CaveWorld caves(side, small_side);
  std::vector<double> rest;
  time_craters(state, caves, [&](Point centre) {
    Rect changed;
    rest.push_back(microseconds_of([&] {
      changed = caves.world.edit(scenes::crater(centre, crater_radius))->changed;
      require(caves.world.commit(caves.engine, caves.changes));
    }));
    const double time =
        microseconds_of([&] { require(caves.world.cut_islands(caves.engine, changed).status()); });
    require(caves.world.commit(caves.engine, caves.changes));
    return time;
  });
  std::ranges::sort(rest);
  state.counters["added_percent"] = 100 * state.counters["median_us"] / rest[rest.size() / 2];
}

/// The snapshot and the search together.
void severed(benchmark::State& state) {
  CaveWorld caves(small_side, small_side);
  time_craters(state, caves, [&](Point centre) {
    Snapshot before;
    double time = microseconds_of([&] { before = caves.world.snapshot(); });
    require(caves.world.edit(scenes::crater(centre, crater_radius)).status());
    time += microseconds_of([&] { require(caves.world.cut_severed(caves.engine, before).status()); });
    require(caves.world.commit(caves.engine, caves.changes));
    return time;
  });
}

/// What a crater's commit costs the game's thread when another runs it, as a share of running it.
void background_commit(benchmark::State& state) {
  CaveWorld caves(small_side, small_side);
  std::vector<double> runs;
  time_craters(state, caves, [&](Point centre) {
    require(caves.world.edit(scenes::crater(centre, crater_radius)).status());
    std::optional<Commit> commit;
    const double start = microseconds_of([&] { commit = *caves.world.start_commit(); });
    runs.push_back(microseconds_of([&] { require(commit->run(caves.engine)); }));
    return start + microseconds_of([&] {
             require(caves.world.finish_commit(*commit, caves.changes));
             commit.reset();
           });
  });
  std::ranges::sort(runs);
  state.counters["added_percent"] = 100 * state.counters["median_us"] / runs[runs.size() / 2];
}

/// Chipmunk marches and simplifies the tiles whose samples the crater changed. Its brush is not timed.
void chipmunk_crater(benchmark::State& state) {
  CaveWorld caves(small_side, small_side);
  scenes::Bitmap samples(tile_size + 1, tile_size + 1);
  time_craters(state, caves, [&](Point centre) {
    caves.apply(scenes::crater(centre, crater_radius));
    double time = 0;
    for (const Rect changed : caves.changes.redraw) {
      const Rect tile{changed.x / tile_size * tile_size, changed.y / tile_size * tile_size, samples.width,
                      samples.height};
      require(caves.world.read(tile, samples.samples));
      time += microseconds_of([&] { march_with_chipmunk(samples, 0, false); });
    }
    return time;
  });
}

void memory(benchmark::State& state) {
  while (state.KeepRunning()) {
    CaveWorld::pattern();
    const double before = resident_megabytes();
    CaveWorld caves(large_side, 16384);
    caves.changes = {};
    const double loaded = resident_megabytes();
    double mixed = 0;
    for (int y = caves.view.y / tile_size - 1; y * tile_size < large_side; ++y) {
      for (int x = caves.view.x / tile_size - 1; x * tile_size < large_side; ++x) {
        mixed += caves.world.tile({x, y}).value_or(Tile()).is_uniform() ? 0 : 1;
      }
    }
    state.counters["loaded_mb"] = loaded - before;
    state.counters["mixed_tiles"] = mixed;
  }
}

/// Carving and filling nearly the same circle in turn leaves slivers.
Edit edit_of_one_spot(const CaveWorld& caves, scenes::Random& random, int number) {
  const Point centre{caves.view.x + 1000 + 8 * random.fraction(),
                     caves.view.y + 1000 + 8 * random.fraction()};
  return number % 2 == 0 ? scenes::crater(centre, crater_radius) : scenes::mound(centre, crater_radius);
}

void one_spot(benchmark::State& state) {
  CaveWorld caves(small_side, small_side);
  scenes::Random random(2);
  int number = 0;
  while (number < 2000) caves.apply(edit_of_one_spot(caves, random, number++));
  time_craters(state, caves, [&](Point) {
    return microseconds_of([&] { caves.apply(edit_of_one_spot(caves, random, number++)); });
  });
}

void million_edits(benchmark::State& state) {
  CaveWorld caves(large_side, small_side);
  scenes::Random random(2);
  const auto edit = [&](int count) {
    for (; count > 0; --count) caves.apply(edit_of_one_spot(caves, random, count));
    return resident_megabytes();
  };
  while (state.KeepRunning()) {
    const double warm = edit(10'000);
    state.counters["growth_mb"] = edit(1'000'000) - warm;
  }
}

}  // namespace

void add_worlds() {
  add("crater/isohull", [](benchmark::State& state) { crater(state, small_side, false); })->Iterations(1);
  add("crater/with_box2d", [](benchmark::State& state) { crater(state, small_side, true); })->Iterations(1);
  add("crater/million_px", [](benchmark::State& state) { crater(state, large_side, false); })->Iterations(1);
  add("crater/million_px_with_box2d", [](benchmark::State& state) {
    crater(state, large_side, true);
  })->Iterations(1);
  add("crater/islands", [](benchmark::State& state) { islands(state, small_side); })->Iterations(1);
  add("crater/million_px_islands", [](benchmark::State& state) {
    islands(state, large_side);
  })->Iterations(1);
  add("crater/severed", severed)->Iterations(1);
  add("crater/one_spot", one_spot)->Iterations(1);
  add("crater/background", background_commit)->Iterations(1);
  add("crater/chipmunk", chipmunk_crater)->Iterations(1);
  add("world/memory", memory)->Iterations(1);
  add("world/million_edits", million_edits)->Repetitions(1)->Iterations(1);
}

}  // namespace isohull::bench
