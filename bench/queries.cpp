// Queries on published shapes, asked where a game asks them: within a few body lengths of the surface.
#include <algorithm>
#include <chrono>
#include <numeric>

#include "isohull/option_table.hpp"
#include "live.hpp"
#include "suites.hpp"

namespace isohull::bench {
namespace {

constexpr std::size_t probes_per_batch = 1000;
constexpr std::size_t probes_per_scene = 5 * probes_per_batch;
constexpr double probe_spread = 64;
constexpr double body_radius = 12;

/// A place, and where a cast from it ends.
struct Probe {
  Point from;
  Point to;
};

/// In random order, so that one query does not fetch the memory of the next.
std::vector<Probe> probes_near(const Geometry& geometry, double spread) {
  scenes::Random random(1);
  const auto around = [&](Point point, double reach) {
    return Point{point.x + reach * (2 * random.fraction() - 1),
                 point.y + reach * (2 * random.fraction() - 1)};
  };
  std::vector<Vertex> vertices;
  for (const Chain& chain : geometry.chains())
    vertices.insert(vertices.end(), chain.points.begin(), chain.points.end());
  std::vector<Probe> probes;
  while (probes.size() < probes_per_scene && !vertices.empty()) {
    const Point from = around(vertices[random.next() % vertices.size()].pixels(), spread);
    probes.push_back({from, around(from, 2 * spread)});
  }
  return probes;
}

/// The mean time of each query in each scene. It reports the mean and the worst of the scenes.
class QueryTimes {
 public:
  template <class Shapes>
  void add_scene(const Shapes& shapes, const Geometry& geometry) {
    const std::vector<Probe> near = probes_near(geometry, probe_spread);
    if (near.empty()) return;
    time("nearest", near, [&](const Probe& probe) { return shapes.nearest_surface(probe.from); });
    time("circle", near, [&](const Probe& probe) { return shapes.overlaps_circle(probe.from, body_radius); });
    time("box", near, [&](const Probe& probe) {
      return shapes.overlaps_box(probe.from, {body_radius, 2 * body_radius}, 1);
    });
    time("sweep", near,
         [&](const Probe& probe) { return shapes.circle_cast(probe.from, probe.to, body_radius); });
    time("ground", near, [&](const Probe& probe) { return shapes.ground_below(probe.from); });
    time("ray", near, [&](const Probe& probe) { return shapes.ray_cast(probe.from, probe.to); });
    const std::vector<Probe> far = probes_near(geometry, 16 * probe_spread);
    time("far_nearest", far, [&](const Probe& probe) { return shapes.nearest_surface(probe.from); });
    time("far_sweep", far,
         [&](const Probe& probe) { return shapes.circle_cast(probe.from, probe.to, body_radius); });
  }

  void report(benchmark::State& state) const {
    for (const auto& [query, times] : microseconds_) {
      state.counters[query + "_us"] =
          std::accumulate(times.begin(), times.end(), 0.0) / static_cast<double>(times.size());
      if (times.size() > 1) state.counters[query + "_worst_us"] = std::ranges::max(times);
    }
  }

 private:
  /// The median of its batches, since another program may interrupt any one of them.
  template <class Query>
  void time(const std::string& name, std::span<const Probe> probes, const Query& query) {
    std::vector<double> means;
    for (; !probes.empty(); probes = probes.subspan(probes_per_batch)) {
      const auto start = std::chrono::steady_clock::now();
      for (const Probe& probe : probes.first(probes_per_batch)) benchmark::DoNotOptimize(query(probe));
      const std::chrono::duration<double, std::micro> spent = std::chrono::steady_clock::now() - start;
      means.push_back(spent.count() / probes_per_batch);
    }
    std::ranges::sort(means);
    microseconds_[name].push_back(means[means.size() / 2]);
  }

  std::map<std::string, std::vector<double>> microseconds_;
};

void add_world(QueryTimes& times, World& world) {
  Engine engine({.threads = 1});
  Changes changes;
  world.commit(engine, changes).throw_if_failed();
  times.add_scene(world, world.geometry());
}

void query_worlds(benchmark::State& state, Workload& maps, OutlineStyle style) {
  QueryTimes times;
  while (state.KeepRunning()) {
    for (const scenes::Bitmap& map : maps.bitmaps()) {
      World world = *World::from_field(map.field(), {.pixels_per_meter = 32, .outline = style});
      add_world(times, world);
    }
  }
  times.report(state);
}

void query_bakes(benchmark::State& state, Workload& maps) {
  QueryTimes times;
  while (state.KeepRunning()) {
    for (const scenes::Bitmap& map : maps.bitmaps()) {
      const Geometry geometry =
          *bake(map.field(), {.emit = Emit::chains | Emit::polygons, .pixels_per_meter = 32});
      times.add_scene(*GeometryIndex::create(geometry), geometry);
    }
  }
  times.report(state);
}

/// The same caves in a world of any size, loaded in a square at its far corner.
void query_caves(benchmark::State& state, int side, int loaded_side) {
  constexpr int pattern_side = 2048;
  scenes::RepeatingTiles source(scenes::caves(pattern_side), Options().tile);
  QueryTimes times;
  while (state.KeepRunning()) {
    World world = *World::from_source({{0, 0, side, side}, {.pixels_per_meter = 32}}, source);
    const int corner = (side - loaded_side) / pattern_side * pattern_side;
    world.load({corner, corner, loaded_side, loaded_side}).throw_if_failed();
    add_world(times, world);
  }
  times.report(state);
}

}  // namespace

void add_queries(Workloads& workloads) {
  Workload& maps = workloads.realistic();
  for (const OutlineStyle style : {OutlineStyle::smooth, OutlineStyle::sharp, OutlineStyle::blocky}) {
    add("queries/" + std::string(name(style)), [&maps, style](benchmark::State& state) {
      query_worlds(state, maps, style);
    })->Iterations(1);
  }
  add("queries/baked", [&maps](benchmark::State& state) { query_bakes(state, maps); })->Iterations(1);
  add("queries/caves", [](benchmark::State& state) { query_caves(state, 2048, 2048); })->Iterations(1);
  add("queries/huge", [](benchmark::State& state) { query_caves(state, 4'000'000, 2048); })->Iterations(1);
  add("queries/huge_much_loaded", [](benchmark::State& state) {
    query_caves(state, 4'000'000, 16384);
  })->Iterations(1);
}

}  // namespace isohull::bench
