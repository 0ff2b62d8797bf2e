#include "regress_worlds.hpp"

#include <fmt/format.h>

#include <chrono>
#include <random>

#include "harness.hpp"
#include "isohull/world_file.hpp"
#include "live.hpp"

namespace isohull::bench {

/// Instruction counting finds the timed work by this name, so it must stay a function of its own.
[[gnu::noinline]] double timed_work(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

namespace {

struct Measured {
  double seconds = 0;
  std::uint64_t hash = 0;
};

enum class Step { edit, cut, commit };

/// Digs craters into caves, and times one step of each.
Measured dig(Step timed) {
  constexpr int side = 1024;
  static const scenes::Bitmap caves = scenes::caves(side);
  World world = *World::from_field(caves.field(), {.pixels_per_meter = 32});
  Engine engine({.threads = 1});
  Changes changes;
  world.commit(engine, changes).throw_if_failed();
  Measured measured;
  const auto run = [&](Step step, const std::function<void()>& work) {
    if (step == timed) {
      measured.seconds += timed_work(work);
    } else {
      work();
    }
  };
  scenes::Random random(1);
  for (int crater = 0; crater < 400; ++crater) {
    const Edit edit = scenes::crater({side * random.fraction(), side * random.fraction()}, 24);
    Rect changed;
    run(Step::edit, [&] { changed = world.edit(edit)->changed; });
    run(Step::cut, [&] { measured.hash += world.cut_islands(engine, changed)->size(); });
    run(Step::commit, [&] { world.commit(engine, changes).throw_if_failed(); });
  }
  measured.hash += timed == Step::commit ? world.geometry().hash() : world.state_hash();
  return measured;
}

Measured generate() {
  constexpr Rect bounds{0, 0, 4096, 2048};
  const std::filesystem::path path = std::filesystem::temp_directory_path() /
                                     fmt::format("isohull-regress-{:08x}.ihw", std::random_device()());
  const Generator generator = *noise_generator(*noise_preset("mixed", bounds.height));
  Engine engine({.threads = 1});
  const double seconds = timed_work([&] {
    generate_world(engine, path, {{bounds, {.pixels_per_meter = 32}}}, generator).throw_if_failed();
  });
  const std::uint64_t hash = WorldFile::open(path)->verify(engine)->hash;
  std::filesystem::remove(path);
  return {seconds, hash};
}

}  // namespace

std::vector<std::string> add_world_regressions() {
  std::vector<std::string> names;
  const auto offer = [&](const char* name, Measured (*measure)()) {
    benchmark::RegisterBenchmark(names.emplace_back(name).c_str(),
                                 [measure](benchmark::State& state) {
                                   while (state.KeepRunning()) {
                                     const Measured measured = measure();
                                     state.SetIterationTime(measured.seconds);
                                     state.SetLabel(fmt::format("{:016x}", measured.hash));
                                   }
                                 })
        ->UseManualTime()
        ->Unit(benchmark::kMillisecond);
  };
  offer("world/edits", [] { return dig(Step::edit); });
  offer("world/islands", [] { return dig(Step::cut); });
  offer("world/commits", [] { return dig(Step::commit); });
  offer("world/generation", generate);
  return names;
}

}  // namespace isohull::bench
