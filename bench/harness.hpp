// What the benchmark programs share. Benchmarks are named WORKLOAD/CONTENDER.
#pragma once

#include <benchmark/benchmark.h>

#include "isohull/isohull.hpp"
#include "workloads.hpp"

namespace isohull::bench {

/// Registers a benchmark, timed by the wall clock.
benchmark::internal::Benchmark* add(const std::string& name, std::function<void(benchmark::State&)> body);

/// Times baking each field of the workload with one warm engine. The label is a hash of all the results.
void add_bake(Workload& workload, const std::string& contender, const Options& options,
              const EngineOptions& how);

/// Throws if the bake fails.
void bake_or_throw(Engine& engine, const Field& field, const Options& options, Geometry& out);

/// Starts a benchmark program. Arguments that are not Google Benchmark's name maps.
int run(int argc, char** argv, int (*body)(Workloads&));

}  // namespace isohull::bench
