// What a late join and a repair cost after 70 craters, in bytes and in time, over the maps.
#include <algorithm>
#include <chrono>
#include <stdexcept>

#include "isohull/net.hpp"
#include "live.hpp"
#include "suites.hpp"

namespace isohull::bench {
namespace {

constexpr int craters_before_joining = 70;
constexpr Options match_options{.pixels_per_meter = 32};

/// Figures of each map, reported as their median and their most.
class Figures {
 public:
  void add(const std::string& name, double value) { values_[name].push_back(value); }
  void add_size(const std::string& name, std::size_t bytes) {
    add(name + "_bytes", static_cast<double>(bytes));
  }

  template <class Work>
  auto time(const std::string& name, const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    auto result = work();
    add(name + "_ms",
        std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
    return result;
  }

  void report(benchmark::State& state) {
    for (auto& [name, values] : values_) {
      std::ranges::sort(values);
      state.counters[name] = values[values.size() / 2];
      if (values.size() > 1) state.counters["most_" + name] = values.back();
    }
  }

 private:
  std::map<std::string, std::vector<double>> values_;
};

/// Shells of 16 to 48 px land on the surface of what is loaded. What they cut off stays as live debris.
std::vector<Debris> shell(Engine& engine, World& world, Rect area) {
  scenes::Random random(7);
  std::vector<Debris> debris;
  Changes changes;
  for (int crater = 0; crater < craters_before_joining; ++crater) {
    world.commit(engine, changes).throw_if_failed();
    const Point aim{area.x + area.width * random.fraction(), area.y + area.height * random.fraction()};
    const std::optional<Hit> hit = world.nearest_surface(aim);
    if (!hit) break;
    const Snapshot before = world.snapshot();
    world.edit(scenes::crater(hit->point, random.between(16, 48))).status().throw_if_failed();
    const Severed severed = *world.cut_severed(engine, before);
    debris.insert(debris.end(), severed.debris.begin(), severed.debris.end());
  }
  return debris;
}

void require_in_step(const World& a, const World& b, Rect area) {
  if (!a.state_hash(area) || a.state_hash(area) != b.state_hash(area))
    throw std::runtime_error("the peers differ");
}

void measure_join(Figures& figures, World& server, World& joiner, TileSource* original, Rect area) {
  Engine engine({.threads = 1});
  const std::vector<Debris> debris = shell(engine, server, area);
  JoinOptions options{.original = original};
  if (original == nullptr) options.area = area;
  figures.add_size("ground", encode_join(server, options)->size());
  options.debris = debris;
  const std::vector<std::byte> message =
      figures.time("encode", [&] { return *encode_join(server, options); });
  figures.add_size("join", message.size());
  figures.add("debris", static_cast<double>(debris.size()));
  figures.time("apply", [&] { return *apply_join(engine, joiner, message); });
  require_in_step(joiner, server, area);
}

void join_maps(benchmark::State& state, Workload& maps, bool has_map) {
  Figures figures;
  while (state.KeepRunning()) {
    for (const scenes::Bitmap& map : maps.bitmaps()) {
      World server = *World::from_field(map.field(), match_options);
      World joiner =
          has_map ? *World::from_field(map.field(), match_options) : *World::blank(server.options());
      MapTiles original(server.options(), map.field());
      measure_join(figures, server, joiner, has_map ? &original : nullptr, server.options().bounds);
    }
  }
  figures.report(state);
}

void join_generated(benchmark::State& state, bool has_generator) {
  const WorldOptions options{{0, 0, 1'000'000, 1'000'000}, match_options};
  const Rect area{500'000, 0, 4096, 2048};
  GeneratedTiles generated(options, *noise_generator({.seed = 1}));
  Figures figures;
  while (state.KeepRunning()) {
    World server = *World::from_source(options, generated);
    World joiner = has_generator ? *World::from_source(options, generated) : *World::blank(options);
    server.load(area).throw_if_failed();
    joiner.load(area).throw_if_failed();
    measure_join(figures, server, joiner, has_generator ? &generated : nullptr, area);
  }
  figures.report(state);
}

/// The client has one small crater that the server has not.
void repair_maps(benchmark::State& state, Workload& maps) {
  Figures figures;
  Engine engine({.threads = 1});
  Changes changes;
  while (state.KeepRunning()) {
    for (const scenes::Bitmap& map : maps.bitmaps()) {
      World server = *World::from_field(map.field(), match_options);
      World client = *World::from_field(map.field(), match_options);
      client.commit(engine, changes).throw_if_failed();
      const Hit spot = client.nearest_surface({map.width / 2.0, map.height / 2.0}).value();
      client.edit(scenes::crater(spot.point, 3)).status().throw_if_failed();
      std::size_t bytes = 0;
      const int round_trips = figures.time("repair", [&] {
        int trips = 0;
        for (auto request = *start_repair(client, client.options().bounds); !request.empty(); ++trips) {
          const std::vector<std::byte> answer = *answer_repair(server, request);
          bytes += request.size() + answer.size();
          request = continue_repair(client, answer)->reply;
        }
        return trips;
      });
      figures.add("round_trips", round_trips);
      figures.add_size("all", bytes);
      require_in_step(client, server, server.options().bounds);
    }
  }
  figures.report(state);
}

}  // namespace

void add_messages(Workloads& workloads) {
  Workload& maps = workloads.realistic();
  add("join/with_map", [&maps](benchmark::State& state) { join_maps(state, maps, true); })->Iterations(1);
  add("join/with_nothing", [&maps](benchmark::State& state) {
    join_maps(state, maps, false);
  })->Iterations(1);
  add("join/with_generator", [](benchmark::State& state) { join_generated(state, true); })->Iterations(1);
  add("join/without_generator", [](benchmark::State& state) { join_generated(state, false); })->Iterations(1);
  add("repair/one_fault", [&maps](benchmark::State& state) { repair_maps(state, maps); })->Iterations(1);
}

}  // namespace isohull::bench
