#include <malloc.h>

#include <fstream>
#include <thread>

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

/// The share of a two-thread bake's work, fitting and decomposition included, that only one thread could do.
void add_serial_share(Workload& workload) {
  add(workload.name() + "/serial_share", [&workload](benchmark::State& state) {
    const Options options{.emit = Emit::chains | Emit::polygons, .pixels_per_meter = 32};
    Engine engine({.threads = 2, .profile = true});
    Geometry geometry;
    const auto bake_all = [&] {
      double serial = 0;
      double all = 0;
      for (const scenes::Bitmap& bitmap : workload.bitmaps()) {
        bake_or_throw(engine, bitmap.field(), options, geometry);
        const BakeProfile times = engine.profile();
        serial += times.serial;
        all += times.read + times.trace + times.stitch + times.simplify + times.untangle + times.nest +
               times.hull + times.fit + times.decompose + times.chain + times.other;
      }
      return 100 * serial / all;
    };
    bake_all();  // An engine and its result trade buffers, so it takes two bakes to have them all.
    bake_all();
    double percent = 0;
    while (state.KeepRunning()) percent += bake_all();
    state.counters["serial_percent"] = {percent, benchmark::Counter::kAvgIterations};
  });
}

/// One thread's time while another, with an engine and samples of its own, does the same. Half of that is the
/// best that two threads could do on this machine.
void add_beside_another(Workload& workload) {
  add(workload.name() + "/beside_another", [&workload](benchmark::State& state) {
    const auto bake_while = [](const Workload::Bitmaps& bitmaps, const auto& goes_on) {
      Engine engine({.threads = 1});
      Geometry geometry;
      const auto bake_all = [&] {
        for (const scenes::Bitmap& bitmap : bitmaps) bake_or_throw(engine, bitmap.field(), {}, geometry);
      };
      bake_all();
      bake_all();
      while (goes_on()) bake_all();
    };
    const std::jthread other([&, copy = workload.bitmaps()](const std::stop_token& stop) {
      bake_while(copy, [&] { return !stop.stop_requested(); });
    });
    bake_while(workload.bitmaps(), [&] { return state.KeepRunning(); });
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
  for (Workload* workload : {&workloads.realistic(), &workloads.caves}) {
    add_serial_share(*workload);
    add_beside_another(*workload);
  }
  add_peak_memory(workloads.caves);
  for (Workload& shape : workloads.hard_shapes) {
    add_bake(shape, "isohull", {}, {.threads = 1});
    add_peak_memory(shape);
  }
}

}  // namespace isohull::bench
