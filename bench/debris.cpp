// Debris of 1,024 px: cutting it out, stamping it, rescuing its body, and nicking it.
#include <algorithm>
#include <cmath>

#include "isohull/box2d_v2.hpp"
#include "live.hpp"
#include "suites.hpp"

namespace isohull::bench {
namespace {

constexpr int piece_side = 1024;
constexpr int plain_side = 3072;
constexpr double plain_level = 2200;
constexpr Options debris_options{.pixels_per_meter = 32};

int shade_of_depth(double pixels) { return static_cast<int>(std::clamp(128 + 128 * pixels, 0.0, 255.0)); }

/// How far inside a bumpy disc a sample is.
double depth_in_lump(int x, int y) {
  const Point offset{x - piece_side / 2.0, y - piece_side / 2.0};
  const double angle = std::atan2(offset.y, offset.x);
  return 480 + 18 * std::sin(5 * angle) + 9 * std::sin(13 * angle + 1) + 3 * std::sin(37 * angle) -
         std::hypot(offset.x, offset.y);
}

World solid_lump() {
  const auto sample = [](int x, int y) { return shade_of_depth(depth_in_lump(x, y)); };
  return *World::from_field(scenes::draw(piece_side, piece_side, sample).field(), debris_options);
}

World painted_lump() {
  World world = solid_lump();
  constexpr Rgba brown{140, 90, 40, UINT8_MAX};
  world.edit(Edit::paint(Brush::rectangle(world.options().bounds), brown)).status().throw_if_failed();
  return world;
}

/// Caves with soft edges and layers of materials, which the lump's crust holds together.
World layered_caves() {
  constexpr double crust = 20;
  const scenes::Bitmap caves = scenes::caves(piece_side);
  const auto sample = [&](int x, int y) {
    const double depth = depth_in_lump(x, y);
    return std::max<int>(caves.at(x, y), shade_of_depth(std::min(depth, crust - depth)));
  };
  const auto material = [](int x, int y) { return 1 + (y + x / 5) / 90 % 3; };
  return *World::from_field(scenes::draw(piece_side, piece_side, sample).field(), debris_options,
                            scenes::draw(piece_side, piece_side, material).field());
}

World rolling_plain() {
  const auto sample = [](int x, int y) {
    return shade_of_depth(y - plain_level - 30 * std::sin(x / 90.0) - 8 * std::sin(x / 23.0));
  };
  return *World::from_field(scenes::draw(plain_side, plain_side, sample).field(), debris_options);
}

Debris cut_largest(Engine& engine, World& world) {
  const Anchors none{false, false, false, false, {}, std::uint64_t{piece_side} * piece_side};
  return std::ranges::max(*world.cut_islands(engine, world.options().bounds, none), {}, &Debris::area);
}

/// A piece that has tumbled, and sunk into a plain.
struct Landing {
  explicit Landing(World quarry) : piece(cut_largest(engine, quarry)) {
    constexpr double depth = 30;
    piece.pose = {{plain_side / 2.0, 0}, 0.6};
    double lowest = 0;
    for (const Vertex corner : piece.hull()) lowest = std::max(lowest, piece.to_world(corner.pixels()).y);
    piece.pose.position.y = plain_level + depth - lowest;
  }

  Engine engine{{.threads = 1}};
  Debris piece;
  World plain = rolling_plain();
};

using MakeQuarry = World (*)();

void time_cut(benchmark::State& state, MakeQuarry make) {
  Engine engine({.threads = 1});
  World world = make();
  const Snapshot whole = world.snapshot();
  while (state.KeepRunning()) {
    benchmark::DoNotOptimize(cut_largest(engine, world));
    state.PauseTiming();
    if (!world.restore(whole)) state.SkipWithError("the world was not restored");
    state.ResumeTiming();
  }
}

void time_stamp(benchmark::State& state, MakeQuarry make) {
  Landing landing(make());
  const Snapshot bare = landing.plain.snapshot();
  while (state.KeepRunning()) {
    if (landing.plain.stamp(landing.piece)->added == 0) state.SkipWithError("the stamp added nothing");
    state.PauseTiming();
    if (!landing.plain.restore(bare)) state.SkipWithError("the world was not restored");
    state.ResumeTiming();
  }
}

void time_rescue(benchmark::State& state, MakeQuarry make) {
  Landing landing(make());
  Changes changes;
  if (!landing.plain.commit(landing.engine, changes)) return state.SkipWithError("the commit failed");
  b2World physics({0, -10});
  box2d::Terrain terrain = *box2d::Terrain::create(physics, landing.plain);
  terrain.set_active_region(landing.plain.options().bounds);
  b2Body* body = *box2d::create_body(physics, landing.piece, terrain.placement());
  const b2Vec2 buried = body->GetPosition();
  while (state.KeepRunning()) {
    if (!terrain.rescue(body) || body->GetPosition() == buried) state.SkipWithError("the body was not moved");
    state.PauseTiming();
    body->SetTransform(buried, body->GetAngle());
    state.ResumeTiming();
  }
}

void time_nick(benchmark::State& state, MakeQuarry make) {
  constexpr double radius = 4;
  Landing landing(make());
  const Edit nick = scenes::crater(landing.piece.to_world(landing.piece.hull()[3].pixels()), radius);
  while (state.KeepRunning()) {
    if (landing.piece.carve(landing.engine, nick)->report.changed.width == 0)
      state.SkipWithError("the nick missed");
  }
}

}  // namespace

void add_debris() {
  for (const auto& call : {std::pair("cut", &time_cut),
                           {"stamp", &time_stamp},
                           {"rescue", &time_rescue},
                           {"nick", &time_nick}}) {
    for (const auto& piece :
         {std::pair("lump", &solid_lump), {"painted", &painted_lump}, {"caves", &layered_caves}}) {
      add(std::string("debris_") + call.first + "/" + piece.first,
          [call, piece](benchmark::State& state) { call.second(state, piece.second); });
    }
  }
}

}  // namespace isohull::bench
