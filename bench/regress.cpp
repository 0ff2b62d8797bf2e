// One side of a regression run. It stays alive and runs what bench/regress.py asks for, so that two builds
// can take turns within milliseconds of each other.
//
// It prints its benchmarks' names and an empty line. Then for each name that it reads, it prints Google
// Benchmark's JSON for one run and a line that holds a full stop.
#include <valgrind/callgrind.h>

#include <iostream>
#include <map>

#include "harness.hpp"
#include "regress_worlds.hpp"

namespace isohull::bench {
namespace {

int serve(Workloads& workloads) {
  std::map<std::string, Workload*> workload_of;
  const auto offer = [&](Workload& workload, const std::string& contender, const Options& options) {
    add_bake(workload, contender, options, {.threads = 1});
    workload_of[workload.name() + "/" + contender] = &workload;
    std::cout << workload.name() << '/' << contender << '\n';
  };
  for (Workload* workload : workloads.standard()) {
    offer(*workload, "contours", {});
    if (workload == &workloads.caves || workload == &workloads.realistic()) {
      offer(*workload, "fitted_per_tile", {.per_tile = true, .pixels_per_meter = 32});
    }
  }
  for (const std::string& name : add_world_regressions()) std::cout << name << '\n';
  std::cout << '\n' << std::flush;

  for (std::string name; std::getline(std::cin, name);) {
    // Made before instrumentation slows everything down.
    if (workload_of.contains(name)) workload_of.at(name)->bitmaps();
    CALLGRIND_START_INSTRUMENTATION;
    benchmark::JSONReporter reporter;
    benchmark::RunSpecifiedBenchmarks(&reporter, std::string("^").append(name).append("/"));
    CALLGRIND_DUMP_STATS;
    CALLGRIND_STOP_INSTRUMENTATION;
    std::cout << "\n.\n" << std::flush;
  }
  return 0;
}

}  // namespace
}  // namespace isohull::bench

int main(int argc, char** argv) { return isohull::bench::run(argc, argv, isohull::bench::serve); }
