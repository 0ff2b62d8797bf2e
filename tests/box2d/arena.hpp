// A scene in a Box2D world of either version, with the bookkeeping that its tests share.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <array>

#include "box2d/lockstep_game.hpp"
#include "scenes.hpp"

namespace isohull::test {

inline constexpr double arena_scale = 32;

/// Counted from the samples, which nothing in the physics world affects.
inline std::int64_t solid_in(const Field& samples) {
  std::int64_t count = 0;
  for (int y = 0; y < samples.height(); ++y) {
    const std::uint8_t* row = static_cast<const std::uint8_t*>(samples.samples()) + y * samples.row_stride();
    count += std::count_if(row, row + samples.width(), [](std::uint8_t sample) { return sample > 127; });
  }
  return count;
}

inline scenes::Bitmap samples_in(const World& world) {
  const Rect bounds = world.options().bounds;
  scenes::Bitmap samples(bounds.width, bounds.height);
  world.read(bounds, samples.samples).throw_if_failed();
  return samples;
}

/// A floor from y = 200 down, and on it a pillar from x = 100 to 120 with a slab on top.
inline scenes::Bitmap table_map() {
  return scenes::draw(400, 240, [](int x, int y) {
    const bool is_pillar = x >= 100 && x < 120 && y >= 100;
    const bool is_slab = x >= 60 && x < 160 && y >= 80 && y < 100;
    return y >= 200 || is_pillar || is_slab ? 255 : 0;
  });
}

inline void step(PhysicsBackend& physics) {
  constexpr float seconds = 1.0F / 60;
#ifdef B2_IS_NULL
  b2World_Step(static_cast<box2d::Backend&>(physics).world(), seconds, 4);
#else
  static_cast<box2d::Backend&>(physics).world().Step(seconds, 8, 3);
#endif
}

struct Arena {
  explicit Arena(const scenes::Bitmap& map, SceneOptions options = {})
      : Arena(*World::from_field(map.field(), {.pixels_per_meter = arena_scale}), std::move(options)) {}
  explicit Arena(World given, SceneOptions options = {})
      : world(std::move(given)), scene(*box2d::Scene::create(native(), world, std::move(options))) {}

  box2d::Backend::PhysicsWorld native() const { return static_cast<box2d::Backend&>(*physics).world(); }

  void run(int steps) {
    for (int count = 0; count < steps; ++count) {
      step(*physics);
      for (SceneEvent& event : *scene.update()) events.push_back(std::move(event));
    }
  }

  std::vector<SceneEvent> told(SceneEvent::Kind kind) const {
    std::vector<SceneEvent> found = events;
    std::erase_if(found, [kind](const SceneEvent& event) { return event.kind != kind; });
    return found;
  }

  /// Takes the pillar of `table_map` away, and gives the slab.
  PieceId drop_slab() {
    scene.blast(Brush::rectangle({90, 100, 40, 100})).status().throw_if_failed();
    return scene.pieces().at(0).tag;
  }

  BodyHandle add_crate(Point place) const {
    constexpr std::array<Meters, 4> corners{{{-0.3F, -0.3F}, {0.3F, -0.3F}, {0.3F, 0.3F}, {-0.3F, 0.3F}}};
    const ShapeDefinition box{.points = corners, .settings = {.density = 1}};
    const Meters at = scene.terrain().to_meters(place);
    return physics->create_dynamic({.place = {{at.x, at.y}}, .polygons = {&box, 1}});
  }

  Point place_of(BodyHandle body) const {
    const Point at = physics->state_of(body).position;
    return scene.terrain().to_pixels({static_cast<float>(at.x), static_cast<float>(at.y)});
  }

  std::int64_t solid_samples() const {
    std::int64_t count = solid_in(samples_in(world).field());
    for (const Debris& piece : scene.pieces()) count += solid_in(piece.samples());
    return count;
  }

  World world;
  std::shared_ptr<PhysicsBackend> physics =
      box2d::Backend::lockstep_engine(lockstep_definition()).make_world();
  box2d::Scene scene;
  std::vector<SceneEvent> events;
};

}  // namespace isohull::test
