#pragma once

#include <algorithm>

#include "box2d/simulation.hpp"
#include "box2d/walled_map.hpp"
#include "support/baking.hpp"

namespace isohull::test {

inline scenes::Bitmap floor_at(int row, int width = 1024, int height = 512) {
  return scenes::draw(width, height, [=](int, int y) { return y >= row ? 255 : 0; });
}

/// A world whose chains, or polygons, are all active in Box2D.
struct Stage {
  explicit Stage(const scenes::Bitmap& map, const Field& materials = {})
      : Stage(*World::from_field(map.field(), {.pixels_per_meter = scale}, materials)) {}
  explicit Stage(World given, Emit list = Emit::chains) : world(std::move(given)) {
    simulation.follow(world, list);
    simulation.set_active_region(world.options().bounds);
    commit();
  }

  /// These return the bodies that were buried.
  std::vector<std::size_t> commit(std::size_t max_tiles = 0) {
    EXPECT_TRUE(world.commit(engine, changes, max_tiles));
    return simulation.apply(changes);
  }
  std::vector<std::size_t> edit(const Edit& edit) {
    EXPECT_TRUE(world.edit(edit));
    return commit();
  }

  /// Steps as a game does whose world is not all active.
  void play(int steps) {
    for (; steps > 0; --steps) {
      simulation.run(1);
      simulation.hold_strays();
    }
  }
  /// A solid rectangle as a piece of debris, with its centre at `place`.
  Debris slab(int width, int height, Point place) {
    const auto sample = [&](int x, int y) {
      return x >= 2 && x < width + 2 && y >= 2 && y < height + 2 ? 255 : 0;
    };
    World quarry =
        *World::from_field(scenes::draw(width + 4, height + 4, sample).field(), world.options().shapes);
    Debris piece = quarry.cut_islands(engine, quarry.options().bounds)->at(0);
    piece.pose.position = place;
    return piece;
  }

  /// In px.
  Point place_of(std::size_t body) const { return to_field(simulation.state(body).position); }

  /// Judges by the samples, which the physics knows nothing of.
  testing::AssertionResult is_above_ground(std::size_t body) const {
    const Point place = place_of(body);
    const bool has_fallen_out = place.y > world.options().bounds.height;
    return testing::AssertionResult(!has_fallen_out && !world.ground_at(place)->solid)
           << "body " << body << " is at " << place;
  }

  World world;
  Engine engine{{.threads = 1}};
  Changes changes;
  Simulation simulation{YAxis::up};
};

}  // namespace isohull::test
