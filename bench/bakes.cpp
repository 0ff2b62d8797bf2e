#include <malloc.h>

#include <fstream>

#include "suites.hpp"

namespace isohull::bench {
namespace {

double status_megabytes(const std::string& key) {
  std::ifstream status("/proc/self/status");
  std::string word;
  double kilobytes = 0;
  while (status >> word && word != key) continue;
  status >> kilobytes;
  return kilobytes / 1024;
}

/// How far resident memory rises during a new engine's first bake, result included.
void add_peak_memory(Workload& workload) {
  add(workload.name() + "/memory", [&workload](benchmark::State& state) {
    const scenes::Bitmap& bitmap = workload.bitmaps()[0];
    double peak = 0;
    while (state.KeepRunning()) {
      const double before = resident_megabytes();
      std::ofstream("/proc/self/clear_refs") << "5";  // Resets the high-water mark.
      Engine engine({.threads = 1});
      Geometry geometry;
      bake_or_throw(engine, bitmap.field(), {}, geometry);
      peak = std::max(peak, status_megabytes("VmHWM:") - before);
    }
    state.counters["peak_mb"] = peak;
    state.counters["input_mb"] = static_cast<double>(bitmap.samples.size()) / (1 << 20);
  });
}

}  // namespace

double resident_megabytes() {
  malloc_trim(0);
  return status_megabytes("VmRSS:");
}

void add_bakes(Workloads& workloads) {
  for (Workload* workload : workloads.standard()) {
    add_bake(*workload, "isohull", {}, {.threads = 1});
    for (const Isa isa : available_isas()) {
      add_bake(*workload, "isohull_" + std::string(name(isa)), {}, {.threads = 1, .isa = isa});
    }
    add_bake(*workload, "isohull_2_threads", {}, {.threads = 2});
  }
  add_bake(workloads.caves, serial_sections, {}, {.threads = 1});
  add_peak_memory(workloads.caves);
  for (Workload& shape : workloads.hard_shapes) {
    add_bake(shape, "isohull", {}, {.threads = 1});
    add_peak_memory(shape);
  }
}

}  // namespace isohull::bench
