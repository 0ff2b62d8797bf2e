// Where a buried body may be put, and what becomes of it if there is no such place.
#include "box2d/stage.hpp"
#include "live.hpp"

namespace isohull::test {
namespace {

/// A floor of 20 px from y = 200, with air above and below it.
scenes::Bitmap thin_floor() {
  return scenes::draw(1024, 512, [](int, int y) { return (y >= 200 && y < 220) || y >= 500 ? 255 : 0; });
}

Edit block_on_thin_floor(int width, int height) {
  return Edit::fill(Brush::rectangle({512 - width / 2, 202 - height, width, height}));
}

TEST(SafeRescue, NoBodyIsMovedThroughAFloorThatWasThere) {
  for (const Emit list : {Emit::chains, Emit::polygons}) {
    Stage stage(*World::from_field(thin_floor().field(), {.pixels_per_meter = scale}), list);
    const std::size_t player = stage.simulation.add_box(to_world(512, 190), {});
    stage.simulation.run(60);
    ASSERT_EQ(stage.edit(block_on_thin_floor(200, 120)), std::vector{player});
    EXPECT_TRUE(stage.simulation.rescue(player));
    stage.simulation.run(60);
    EXPECT_LT(stage.place_of(player).y, 200);
    EXPECT_TRUE(stage.is_above_ground(player));
  }
}

TEST(SafeRescue, NorOneThatWasBuriedWhileItWasHeld) {
  Stage stage(thin_floor());
  const std::size_t player = stage.simulation.add_box(to_world(512, 190), {});
  stage.simulation.set_active_region({});
  stage.edit(block_on_thin_floor(200, 120));
  stage.edit(scenes::crater({600, 100}, 5));
  stage.simulation.set_active_region(stage.world.options().bounds);
  EXPECT_FALSE(stage.simulation.is_held(player));
  EXPECT_LT(stage.place_of(player).y, 200);
  EXPECT_TRUE(stage.is_above_ground(player));
}

TEST(SafeRescue, NorThroughAWallOfTheGame) {
  Stage stage(floor_at(200));
  const std::size_t player = stage.simulation.add_box(to_world(500, 190), {});
  stage.simulation.add_box(to_world(515, 100),
                           {.half_width = 0.1F, .half_height = 4, .kind = BodyKind::fixed});
  ASSERT_EQ(stage.edit(Edit::fill(Brush::rectangle({400, 100, 112, 102}))), std::vector{player});
  EXPECT_TRUE(stage.simulation.rescue(player));
  EXPECT_LT(stage.place_of(player).x, 512);
  EXPECT_TRUE(stage.is_above_ground(player));
}

TEST(SafeRescue, ABodyThatIsMadeInTheGroundComesOutByTheNearestWay) {
  Stage stage(thin_floor());
  for (const double y : {196, 205, 216, 223}) {
    const std::size_t body = stage.simulation.add_box(to_world(y * 20 - 3600, y), {});
    EXPECT_TRUE(stage.simulation.rescue(body));
    EXPECT_NEAR(stage.place_of(body).y, y < 210 ? 187 : 233, 2) << y;
  }
}

TEST(SafeRescue, AGirderOfAnyThicknessLiftsThePlayerThatItIsBuiltThrough) {
  constexpr double half_height = 0.9 * scale;
  for (const bool is_held : {false, true}) {
    for (const int thickness : {2, 6, 12}) {
      // The floor is in the row of tiles below, so the girder's tiles were empty.
      for (const int top : {350, 358, 370}) {
        Stage stage(floor_at(400));
        const std::size_t player =
            stage.simulation.add_box(to_world(512, 400 - half_height),
                                     {.half_width = 0.4F, .half_height = 0.9F, .has_fixed_rotation = true});
        stage.simulation.run(30);
        if (is_held) stage.simulation.set_active_region({});
        stage.edit(Edit::fill(Brush::rectangle({300, top, 424, thickness})));
        stage.simulation.set_active_region(stage.world.options().bounds);
        stage.simulation.run(60);
        EXPECT_NEAR(stage.place_of(player).y, top - half_height, 1.5) << thickness << " px at " << top;
      }
    }
  }
}

TEST(SafeRescue, FiveCratesGetFivePlaces) {
  for (const bool are_held : {false, true}) {
    Stage stage(floor_at(400));
    constexpr std::size_t crates = 5;
    for (std::size_t crate = 0; crate < crates; ++crate)
      stage.simulation.add_box(to_world(512, 390 - 20.0 * static_cast<double>(crate)), {});
    stage.simulation.run(120);
    if (are_held) stage.simulation.set_active_region({});
    for (const std::size_t crate : stage.edit(Edit::fill(Brush::rectangle({200, 270, 624, 140}))))
      EXPECT_TRUE(stage.simulation.rescue(crate));
    stage.simulation.set_active_region(stage.world.options().bounds);
    for (std::size_t crate = 0; crate < crates; ++crate) {
      const Point place = stage.place_of(crate);
      EXPECT_LT(place.y, 270);
      for (std::size_t other = 0; other < crate; ++other) {
        const Point other_place = stage.place_of(other);
        EXPECT_GT(std::max(std::abs(place.x - other_place.x), std::abs(place.y - other_place.y)),
                  0.6 * scale);
      }
    }
  }
}

TEST(SafeRescue, AGameThatIgnoresWhatApplyGivesLosesNothing) {
  Stage stage(floor_at(200));
  const std::size_t body = stage.simulation.add_box(to_world(512, 190), {});
  stage.edit(scenes::mound({512, 200}, 60));
  stage.simulation.run(300);
  EXPECT_TRUE(stage.is_above_ground(body));
}

TEST(SafeRescue, ABodyWithoutRoomIsHeldUntilItIsDugOut) {
  Stage stage(thin_floor());
  const std::size_t body = stage.simulation.add_box(to_world(512, 190), {});
  ASSERT_EQ(stage.edit(block_on_thin_floor(1024, 202)), std::vector{body});
  ASSERT_TRUE(stage.is_above_ground(body)) << "the sky above the world is in reach";

  Stage cave(scenes::draw(1024, 1024, [](int x, int y) {
    return std::hypot(x - 500, y - 500) < 40 || std::hypot(x - 500, y - 600) < 40 ? 0 : 255;
  }));
  const std::size_t miner = cave.simulation.add_box(to_world(500, 500), {});
  ASSERT_EQ(cave.edit(scenes::mound({500, 500}, 50)), std::vector{miner});
  EXPECT_FALSE(cave.simulation.rescue(miner));
  cave.play(200);
  EXPECT_TRUE(cave.simulation.is_held(miner));
  EXPECT_EQ(cave.place_of(miner), (Point{500, 500}));
  EXPECT_TRUE(cave.edit(scenes::crater({505, 500}, 3)).empty());
  cave.edit(scenes::crater({500, 500}, 30));
  cave.simulation.run(100);
  EXPECT_NEAR(cave.place_of(miner).y, 519, 3);
}

TEST(SafeRescue, ABuriedKinematicBodyIsReportedAndMovedOnlyIfTheGameAsks) {
  Stage stage(thin_floor());
  const std::size_t player = stage.simulation.add_box(to_world(512, 190), {.kind = BodyKind::kinematic});
  ASSERT_EQ(stage.edit(block_on_thin_floor(200, 120)), std::vector{player});
  EXPECT_EQ(stage.place_of(player), (Point{512, 190}));
  EXPECT_TRUE(stage.simulation.rescue(player));
  EXPECT_LT(stage.place_of(player).y, 200);
  EXPECT_TRUE(stage.is_above_ground(player));
}

}  // namespace
}  // namespace isohull::test
