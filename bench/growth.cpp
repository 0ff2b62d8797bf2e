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
    add(std::string("snapshots") + size + "/call",
        [kept = count](benchmark::State& state) { keep_snapshots(state, kept); });
  }
}

}  // namespace isohull::bench
