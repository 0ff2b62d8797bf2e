// Terrain over worlds of each outline style.
#include "box2d/stage.hpp"
#include "live.hpp"

namespace isohull::test {
namespace {

class StyledTerrain : public testing::TestWithParam<OutlineStyle> {
 protected:
  Stage& lay(const scenes::Bitmap& map, Options options, const Field& materials = {}) {
    options.outline = GetParam();
    return stage_.emplace(*World::from_field(map.field(), options, materials));
  }

  std::optional<Stage> stage_;
};

TEST_P(StyledTerrain, BlastsLoseNoBody) {
  constexpr std::size_t bodies = 60;
  const WalledMap map;
  Stage& stage =
      lay(map.samples, {.tile = 64, .pixels_per_meter = scale, .with_materials = true}, map.walls.field());
  scenes::Random random(180);
  for (std::size_t body = 0; body < bodies; ++body) {
    const Point start = to_world(random.between(60, map.samples.width - 60), 20);
    if (body % 2 == 0) {
      stage.simulation.add_ball(start, 0.2F);
    } else {
      stage.simulation.add_frictionless_box(start, 0.2F, 0);
    }
  }
  for (int blast = 0; blast < 500; ++blast) {
    const Point at = stage.place_of(random.next() % bodies);
    const Point centre{at.x + random.between(-40, 40), at.y + 12};
    const Edit edit = Edit::carve(Brush::circle(centre, random.between(6, 30)), {WalledMap::wall_material});
    for (const std::size_t buried : stage.edit(edit)) EXPECT_TRUE(stage.simulation.rescue(buried));
    stage.simulation.run(2);
  }
  for (std::size_t body = 0; body < bodies; ++body) EXPECT_TRUE(stage.is_above_ground(body));
}

/// A sample is a block of 1 m, as in a tile game. The blocks of the V meet only at their corners.
TEST_P(StyledTerrain, NoBallPassesWhereBlocksTouchAtACorner) {
  const scenes::Bitmap vee =
      scenes::draw(25, 16, [](int x, int y) { return y == 14 - std::abs(x - 12) ? 255 : 0; });
  for (const int tile : {3, 4, 128}) {
    Stage& stage = lay(vee, {.epsilon = 0.25, .tile = tile, .pixels_per_meter = 1});
    for (int ball = 0; ball <= 80; ++ball) stage.simulation.add_ball({2.5 + ball / 4.0, -1}, 0.15F);
    stage.simulation.run(200);
    // One more block, which changes the chains under the balls.
    stage.edit(Edit::fill(Brush::polygon(Points{{8, 11}, {9, 11}, {9, 12}, {8, 12}})));
    stage.simulation.run(200);
    for (std::size_t ball = 0; ball <= 80; ++ball) {
      const Point at = stage.simulation.state(ball).position;
      ASSERT_LT(-at.y, 14.5 - std::abs(at.x - 12.5)) << "tile " << tile << ", ball " << ball << " at " << at;
    }
  }
}

TEST_P(StyledTerrain, ABoxSlidesOverSeamsAndStopsFlushWithAWall) {
  Stage& stage = lay(scenes::draw(400, 100, [](int x, int y) { return y >= 64 || x >= 352 ? 255 : 0; }),
                     {.tile = 32, .pixels_per_meter = scale});
  const std::size_t box = stage.simulation.add_frictionless_box(to_world(20, 64 - 8.4), 0.25F, 3);
  stage.simulation.run(180);
  EXPECT_NEAR(stage.simulation.state(box).velocity.x, 3, 1e-3);
  stage.simulation.run(40);
  for (int step = 0; step < 30; ++step) {  // Box2D 3 pushes it back a little after the impact.
    stage.simulation.set_velocity(box, {0.3, 0});
    stage.simulation.run(1);
  }
  EXPECT_NEAR(stage.place_of(box).x, 352 - 8, 0.7);
  EXPECT_NEAR(stage.place_of(box).y, 64 - 8, 0.7);
}

TEST_P(StyledTerrain, ASeveredBlockIsOneBoxOfItsTrueMass) {
  const auto sample = [](int x, int y) {
    const bool is_block = x >= 48 && x < 80 && y >= 32 && y < 64;
    return is_block || y >= 120 ? 255 : 0;
  };
  Stage& stage = lay(scenes::draw(128, 128, sample), {.tile = 64, .pixels_per_meter = scale});
  const Debris block = stage.world.cut_islands(stage.engine, stage.world.options().bounds)->at(0);
  stage.commit();
  const std::size_t body = *stage.simulation.add_debris(block);
  EXPECT_EQ(stage.simulation.shapes_of(body).size(), 1U);
  EXPECT_FLOAT_EQ(static_cast<float>(stage.simulation.state(body).mass), 1);
  stage.simulation.run(120);
  EXPECT_NEAR(stage.place_of(body).y, 120 - 16, 0.7);
}

/// The parameters are the style, the list and the scale.
class EveryStyle : public testing::TestWithParam<std::tuple<OutlineStyle, Emit, double>> {};

TEST_P(EveryStyle, CarriesCratesBeforeAndAfterCraters) {
  const auto [outline, list, pixels] = GetParam();
  constexpr std::size_t crates = 12;
  const auto in_px = [&, per_meter = pixels](double meters) { return static_cast<int>(meters * per_meter); };
  const auto hills = [&, per_meter = pixels](int x, int y) {
    const bool is_wall = x < in_px(1) || x >= in_px(15);
    return is_wall || y / per_meter > 5 + std::sin(x / per_meter) + 0.1 * std::sin(7 * x / per_meter) ? 255
                                                                                                      : 0;
  };
  Stage stage(*World::from_field(scenes::draw(in_px(16), in_px(9), hills).field(),
                                 {.tile = 64, .pixels_per_meter = pixels, .outline = outline}),
              list);
  for (std::size_t crate = 0; crate < crates; ++crate) {
    const auto number = static_cast<double>(crate);
    stage.simulation.add_box({2.5 + number, -1 - 0.1 * number}, {});
    stage.simulation.set_velocity(crate, {0, -2 * number});
  }
  for (int round = 0; round < 2; ++round) {
    stage.simulation.run(150);
    for (std::size_t crate = 0; crate < crates; ++crate) {
      const Point at = stage.simulation.state(crate).position;
      const Point place{at.x * pixels, -at.y * pixels};
      ASSERT_TRUE(-at.y > 2.5 && -at.y < 8 && !stage.world.ground_at(place)->solid) << crate << " at " << at;
      if (round == 0 && crate % 4 == 2) stage.edit(scenes::crater(place, pixels));
    }
  }
}

INSTANTIATE_TEST_SUITE_P(
    Each, EveryStyle,
    testing::Combine(testing::Values(OutlineStyle::smooth, OutlineStyle::sharp, OutlineStyle::blocky),
                     testing::Values(Emit::chains, Emit::polygons), testing::Values(4, 16, 32, 64, 100)));

TEST(BlockyTerrain, ABodyThatABlockBuriesInATunnelStaysInTheTunnel) {
  const scenes::Bitmap map =
      scenes::draw(60, 60, [](int, int y) { return y < 10 || (y >= 40 && y < 42) ? 0 : 255; });
  Stage stage(*World::from_field(map.field(), {.pixels_per_meter = 1, .outline = OutlineStyle::blocky}));
  const std::size_t box = stage.simulation.add_frictionless_box({30.5, -41}, 0.9F, 0);
  stage.simulation.run(60);
  ASSERT_EQ(stage.edit(Edit::fill(Brush::rectangle({30, 41, 1, 1}))), std::vector{box});
  ASSERT_TRUE(stage.simulation.rescue(box));
  stage.simulation.run(60);
  EXPECT_NEAR(stage.simulation.state(box).position.x, 28.5, 0.01);
  EXPECT_NEAR(stage.simulation.state(box).position.y, -41.1, 0.03);
}

INSTANTIATE_TEST_SUITE_P(Each, StyledTerrain, testing::Values(OutlineStyle::sharp, OutlineStyle::blocky));

}  // namespace
}  // namespace isohull::test
