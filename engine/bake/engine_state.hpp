// The inside of an Engine.
#pragma once

#include "bake/per_tile_bake.hpp"
#include "bake/whole_bake.hpp"

namespace isohull::detail {

struct EngineState {
  explicit EngineState(const EngineOptions& given)
      : options(given), kernels(find_kernels(given.isa)), executor(given) {}

  /// Calls `work(state)` if the engine can run, and turns what the stages throw into a status.
  template <class Work>
  static Status run(Engine& engine, const Work& work) {
    if (Status status = check(engine); !status) return status;
    EngineState& state = *engine.state_;
    if (Status status = guarded([&] { state.time([&] { work(state); }); }); !status) return status;
    state.report = {state.kernels->isa, state.executor.threads_used()};
    return {};
  }
  static EngineState& of(Engine& engine) { return *engine.state_; }
  static Status check(const Engine& engine);

  /// Call it inside `run`. If it throws, `out` is as it was.
  void bake(const Request& request, const Cancellation* cancellation, Geometry& out);
  TileWorkshop workshop() { return {*kernels, tile_bakers}; }

  template <class Work>
  void time(const Work& work) {
    if (!options.profile) return work();
    profiler.reset();
    const Profiler::Clock::time_point start = Profiler::Clock::now();
    {
      const StageTimer timer({.profiler = &profiler});
      work();
    }
    profile = profiler.profile(Profiler::Clock::now() - start);
  }

  EngineOptions options;
  const Kernels* kernels;
  Executor executor;
  Pool<TileBaker> tile_bakers;
  WholeBake whole;
  PerTileBake per_tile{tile_bakers};
  /// A bake goes here and then changes places with the caller's, so that a failure leaves theirs as it was.
  std::unique_ptr<GeometryStorage> spare;
  BakeReport report;
  Profiler profiler;
  BakeProfile profile;
};

}  // namespace isohull::detail
