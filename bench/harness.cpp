#include "harness.hpp"

#include <fmt/format.h>

#include <stdexcept>

namespace isohull::bench {

benchmark::internal::Benchmark* add(const std::string& name, std::function<void(benchmark::State&)> body) {
  return benchmark::RegisterBenchmark(name.c_str(), std::move(body))
      ->UseRealTime()
      ->Unit(benchmark::kMillisecond);
}

void bake_or_throw(Engine& engine, const Field& field, const Options& options, Geometry& out) {
  if (const Status status = engine.bake(field, options, out); !status)
    throw std::runtime_error(status.message());
}

void add_bake(Workload& workload, const std::string& contender, const Options& options,
              const EngineOptions& how) {
  add(workload.name() + "/" + contender, [&workload, options, how](benchmark::State& state) {
    Engine engine(how);
    Geometry geometry;
    std::uint64_t hash = 0;
    for (const scenes::Bitmap& bitmap : workload.bitmaps()) {
      bake_or_throw(engine, bitmap.field(), options, geometry);
      hash = hash * 31 + geometry.hash();
    }
    // An engine and its result trade buffers, so it takes two bakes to have them all.
    bake_or_throw(engine, workload.bitmaps()[0].field(), options, geometry);
    state.SetLabel(fmt::format("{:016x}", hash));
    const Workload::Bitmaps& bitmaps = workload.bitmaps();
    while (state.KeepRunning()) {
      for (const scenes::Bitmap& bitmap : bitmaps) bake_or_throw(engine, bitmap.field(), options, geometry);
    }
  });
}

int run(int argc, char** argv, int (*body)(Workloads&)) {
  try {
    benchmark::Initialize(&argc, argv);
    Workloads workloads({argv + 1, argv + argc});
    return body(workloads);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}

}  // namespace isohull::bench
