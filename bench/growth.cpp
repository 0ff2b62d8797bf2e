// Calls whose time must grow about as their input does.
#include <array>

#include "lines.hpp"
#include "live.hpp"
#include "suites.hpp"

namespace isohull::bench {
namespace {

void keep_snapshots(benchmark::State& state, int count) {
  while (state.KeepRunning()) {
    World world = *World::from_field(scenes::Bitmap(16, 16).field(), {.tile = 16});
    std::vector<Snapshot> kept;
    for (int number = 0; number < count; ++number) {
      kept.push_back(world.snapshot());
      world.set_tile({0, 0}, Tile(number % 2 == 0 ? 255 : 0)).throw_if_failed();
    }
  }
}

}  // namespace

void add_growth() {
  for (const auto& [size, count] : {std::pair{"_small", 20'000}, {"_large", 200'000}}) {
    for (const scenes::HardLine& line : scenes::hard_lines()) {
      add(line.name + size + "/call", [line, length = count](benchmark::State& state) {
        const std::vector<Point> points = line.points(length);
        while (state.KeepRunning()) benchmark::DoNotOptimize(simplify(points, false, line.epsilon));
      });
    }
    add(std::string("spiral_band") + size + "/call", [length = count / 2](benchmark::State& state) {
      const std::array rings{FreeLine{scenes::spiral_band(length), true}};
      while (state.KeepRunning())
        benchmark::DoNotOptimize(simplify_lines(rings, {.epsilon = 50, .keep_topology = true}));
    });
    const auto add_ring = [end = size](const std::string& name, const std::vector<Point>& ring) {
      add(name + end + "/call", [ring](benchmark::State& state) {
        while (state.KeepRunning()) benchmark::DoNotOptimize(decompose(ring, {}, {.pixels_per_meter = 32}));
      });
    };
    add_ring("fitted_circle", scenes::star(count / 2, 0));
    add_ring("fitted_star", scenes::star(count / 2, 1500));
    add_ring("fitted_slanted_comb", scenes::slanted_comb(count / 2));
    add(std::string("fitted_strip") + size + "/call", [length = count / 5 * 4](benchmark::State& state) {
      const scenes::Bitmap strip = scenes::pierced_strip(length);
      Engine engine({.threads = 1});
      Geometry geometry;
      while (state.KeepRunning())
        bake_or_throw(engine, strip.field(), {.emit = Emit::polygons, .pixels_per_meter = 32}, geometry);
    });
    add(std::string("snapshots") + size + "/call",
        [kept = count](benchmark::State& state) { keep_snapshots(state, kept); });
  }
}

}  // namespace isohull::bench
