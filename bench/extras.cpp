// What outline styles, materials and triangles add to a bake and to a crater. Each benchmark takes turns with
// the plain options, so that noise touches both alike, and gives the median of the ratios.
#include <algorithm>
#include <chrono>

#include "live.hpp"
#include "suites.hpp"

namespace isohull::bench {
namespace {

struct Extra {
  std::string name;
  OutlineStyle outline = OutlineStyle::smooth;
  bool with_materials = false;
  /// Triangles alone are compared with polygons alone.
  bool is_triangles = false;

  Options without(Options options) const {
    if (is_triangles) options.emit = Emit::polygons;
    return options;
  }
  Options with(Options options) const {
    if (is_triangles) options.emit = Emit::triangles;
    options.outline = outline;
    options.with_materials = with_materials;
    return options;
  }
};

/// Slanting layers of four materials, each 96 px thick.
scenes::Bitmap strata_for(const scenes::Bitmap& bitmap) {
  return scenes::draw(bitmap.width, bitmap.height, [](int x, int y) { return (y + 64 + x / 4) / 96 % 4; });
}

template <class Work>
double seconds_of(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

void report_median(benchmark::State& state, std::vector<double> ratios) {
  std::ranges::sort(ratios);
  state.counters["ratio"] = ratios[ratios.size() / 2];
}

void compare_bakes(benchmark::State& state, Workload& workload, const Options& route, const Extra& extra) {
  const Workload::Bitmaps& bitmaps = workload.bitmaps();
  Workload::Bitmaps materials;
  if (extra.with_materials) std::ranges::transform(bitmaps, std::back_inserter(materials), strata_for);
  Engine engine({.threads = 1});
  Geometry geometry;
  const auto bake_all = [&](const Options& options) {
    for (std::size_t i = 0; i < bitmaps.size(); ++i) {
      const Field field = bitmaps[i].field();
      const Status status = options.with_materials
                                ? engine.bake(field, materials[i].field(), options, geometry)
                                : engine.bake(field, options, geometry);
      status.throw_if_failed();
    }
  };
  std::vector<double> ratios;
  while (state.KeepRunning()) {
    const double plain = seconds_of([&] { bake_all(extra.without(route)); });
    ratios.push_back(seconds_of([&] { bake_all(extra.with(route)); }) / plain);
  }
  report_median(state, ratios);
}

/// A world pays for storing materials whether or not its shapes have them.
void compare_craters(benchmark::State& state, const Extra& extra, bool both_store_materials) {
  constexpr int side = 2048;
  constexpr double radius = 24;
  const scenes::Bitmap caves = scenes::caves(side);
  const scenes::Bitmap materials = strata_for(caves);
  const Options usual{.pixels_per_meter = 32};
  World plain = *World::from_field(caves.field(), extra.without(usual),
                                   both_store_materials ? materials.field() : Field());
  World world = *World::from_field(caves.field(), extra.with(usual),
                                   extra.with_materials ? materials.field() : Field());
  Engine engine({.threads = 1});
  Changes changes;
  for (World* each : {&plain, &world}) each->commit(engine, changes).throw_if_failed();

  scenes::Random random(1);
  std::vector<double> ratios;
  while (state.KeepRunning()) {
    Point centre;
    do {
      centre = {random.fraction() * side, random.fraction() * side};
    } while (std::abs(caves.at(static_cast<int>(centre.x), static_cast<int>(centre.y)) - 128) >= 8);
    const auto blast = [&](World& target) {
      return seconds_of([&] {
        target.edit(scenes::crater(centre, radius)).status().throw_if_failed();
        target.commit(engine, changes).throw_if_failed();
      });
    };
    // Whichever goes second finds the branches learnt, so they take turns at that.
    const bool is_plain_first = ratios.size() % 2 == 0;
    const double first = blast(is_plain_first ? plain : world);
    const double second = blast(is_plain_first ? world : plain);
    ratios.push_back(is_plain_first ? second / first : first / second);
  }
  report_median(state, ratios);
}

}  // namespace

void add_extras(Workloads& workloads) {
  constexpr int bakes = 9;
  constexpr int craters = 500;
  for (const Extra& extra : {Extra{"sharp", OutlineStyle::sharp}, Extra{"blocky", OutlineStyle::blocky},
                             Extra{.name = "materials", .with_materials = true},
                             Extra{.name = "triangles", .is_triangles = true}}) {
    for (Workload* workload : workloads.standard()) {
      for (const bool per_tile : {false, true}) {
        const Options route{.per_tile = per_tile, .pixels_per_meter = 32};
        add("extra_" + extra.name + "/" + workload->name() + (per_tile ? "_per_tile" : ""),
            [=](benchmark::State& state) { compare_bakes(state, *workload, route, extra); })
            ->Iterations(bakes);
      }
    }
    add("extra_" + extra.name + "/crater", [=](benchmark::State& state) {
      compare_craters(state, extra, extra.with_materials);
    })->Iterations(craters);
    if (!extra.with_materials) continue;
    add("extra_" + extra.name + "/crater_and_storage", [=](benchmark::State& state) {
      compare_craters(state, extra, false);
    })->Iterations(craters);
  }
}

}  // namespace isohull::bench
