// The queries on shapes where random places never fall: exactly on the surface, on seams and on corners.
#include <algorithm>
#include <cmath>

#include "isohull/option_table.hpp"
#include "live.hpp"
#include "support/baking.hpp"

namespace isohull::test {
namespace {

/// A floor at y = 100, of material 1 left of x = 150 and 2 from there on, with a wall from x = 250 on.
class FloorAndWall : public testing::TestWithParam<OutlineStyle> {
 protected:
  FloorAndWall() { EXPECT_TRUE(world_.commit(engine_, changes_)); }

  World world_ = *World::from_field(
      scenes::draw(300, 200, [](int x, int y) { return y >= 100 || x >= 250 ? 255 : 0; }).field(),
      {.epsilon = 0, .tile = 32, .outline = GetParam()},
      scenes::draw(300, 200, [](int x, int) { return x < 150 ? 1 : 2; }).field());
  Engine engine_;
  Changes changes_;
};

TEST_P(FloorAndWall, ACircleThatRestsOnTheFloorRollsOverSeamsUpToTheWall) {
  const Hit hit = world_.circle_cast({20, 90}, {290, 90}, 10).value();
  EXPECT_DOUBLE_EQ(hit.distance, 220);
  EXPECT_EQ(hit.normal, (Point{-1, 0}));
  EXPECT_EQ(hit.point, (Point{250, 90}));
}

TEST_P(FloorAndWall, ACircleThatOverlapsIsStoppedOnlyOnItsWayIn) {
  EXPECT_FALSE(world_.circle_cast({50, 95}, {50, 20}, 10));
  const Hit hit = world_.circle_cast({50, 95}, {60, 96}, 10).value();
  EXPECT_TRUE(hit.fraction == 0 && hit.point == (Point{50, 100}) && hit.normal == (Point{0, -1}));
  const Hit buried = world_.circle_cast({50, 120}, {50, 20}, 1).value();
  EXPECT_TRUE(buried.fraction == 0 && buried.point == (Point{50, 100}));
  EXPECT_FALSE(world_.circle_cast({50, 95}, {50, 95}, 10));
  EXPECT_EQ(world_.circle_cast({50, 50}, {50, 150}, 0)->fraction, 0.5);
}

TEST_P(FloorAndWall, NothingSlipsThroughASeam) {
  for (int half_pixels = 4; half_pixels < 490; ++half_pixels) {
    const double x = half_pixels / 2.0;
    ASSERT_EQ(world_.ground_below({x, 7})->distance, 93) << x;
    ASSERT_EQ(world_.ground_below({x, 100}, 0)->distance, 0) << x;
    ASSERT_EQ(world_.nearest_surface({x, 100})->normal, (Point{0, -1})) << x;
    ASSERT_EQ(world_.nearest_surface({x, 101})->distance, -1) << x;
    ASSERT_EQ(world_.circle_cast({x, 0}, {x, 198}, 1)->fraction, 0.5) << x;
    ASSERT_TRUE(world_.is_inside_shapes({x, 128.5}) && !world_.is_inside_shapes({x, 96.5})) << x;
  }
}

TEST_P(FloorAndWall, TouchingCountsAsOverlap) {
  EXPECT_TRUE(world_.overlaps_circle({50, 90}, 10) && !world_.overlaps_circle({50, 90}, 9.999));
  EXPECT_TRUE(world_.overlaps_box({50, 90}, {30, 10}) && !world_.overlaps_box({50, 90}, {30, 9.999}));
  EXPECT_TRUE(world_.overlaps_circle({150, 150}, 0) && world_.overlaps_box({150, 150}, {0, 0}));
  EXPECT_TRUE(world_.overlaps_box({-5000, 0}, {1e6, 1e6}));
  // A long, thin box that is turned clockwise dips its right end.
  EXPECT_TRUE(world_.overlaps_box({-20, 90}, {40, 1}, 0.5) && !world_.overlaps_box({-20, 90}, {40, 1}, -0.5));
}

TEST_P(FloorAndWall, HitsNameTheMaterialBehindThem) {
  EXPECT_EQ(world_.ray_cast({149.7, 0}, {149.7, 150})->material, 1);
  EXPECT_EQ(world_.ground_below({150.3, 0})->material, 2);
  EXPECT_EQ(world_.ground_below({150.3, 0})->tile, (TileCoord{4, 3}));
}

TEST_P(FloorAndWall, AnAbsurdlyLongRayStillNamesShapesOfItsTile) {
  const std::vector<Identified<Polygon>> polygons = world_.shapes_in(world_.options().bounds).polygons;
  for (const double far : {1e9, 1e18, 1e30, 1e100}) {
    const Hit hit = world_.ray_cast({50.25, -far}, {50.25, 0.3 * far}).value();
    const auto polygon = std::ranges::find(polygons, hit.polygon, &Identified<Polygon>::id);
    ASSERT_NE(polygon, polygons.end());
    EXPECT_EQ(polygon->shape.tile, hit.tile);
  }
}

/// Its own tile has only half a pixel of it, which is too thin for Box2D.
TEST(AFloorJustAboveASeam, NamesThePolygonBelowIt) {
  const auto floor_and_wall = [](int x, int y) { return y >= 64 || x >= 150 ? 255 : 0; };
  World world = *World::from_field(scenes::draw(200, 200, floor_and_wall).field(),
                                   {.tile = 32, .pixels_per_meter = 32});
  Engine engine;
  Changes changes;
  ASSERT_TRUE(world.commit(engine, changes));
  for (const double x : {50.25, 80.25, 135.25}) {
    const Hit hit = world.ground_below({x, 0}).value();
    const auto polygon = std::ranges::find(changes.polygons, hit.polygon, &Identified<Polygon>::id);
    ASSERT_NE(polygon, changes.polygons.end()) << x;
    const auto [left, right] = std::ranges::minmax(polygon->shape.points, {}, &Vertex::x);
    EXPECT_TRUE(left.pixels().x <= x && x <= right.pixels().x) << x;
    EXPECT_LE(std::ranges::min(polygon->shape.points, {}, &Vertex::y).pixels().y, 64.5) << x;
  }
}

TEST_P(FloorAndWall, ShowsTheLatestCommit) {
  ASSERT_TRUE(world_.edit(scenes::crater({100, 100}, 20)));
  EXPECT_EQ(world_.ground_below({100.25, 0})->distance, 100);
  ASSERT_TRUE(world_.commit(engine_, changes_));
  EXPECT_NEAR(world_.ground_below({100.25, 0})->distance, 120, 0.5);
}

TEST_P(FloorAndWall, FindsNothingForSenselessArguments) {
  const Point in_ground{50, 150};
  for (const double bad : {std::nan(""), -1.0}) {
    EXPECT_FALSE(world_.nearest_surface(in_ground, bad) || world_.ground_below({50, 100}, bad) ||
                 world_.circle_cast(in_ground, {0, 0}, bad) || world_.overlaps_circle(in_ground, bad) ||
                 world_.overlaps_box(in_ground, {bad, 1}) || world_.overlaps_box(in_ground, {1, bad}));
  }
  for (const double bad : {std::nan(""), HUGE_VAL, 1e300}) {
    EXPECT_FALSE(world_.nearest_surface({bad, 0}) || world_.ground_below({50, -bad}) ||
                 world_.circle_cast({50, 0}, {50, bad}, 1) || world_.overlaps_circle({bad, 0}, 1) ||
                 world_.overlaps_box(in_ground, {1, 1}, bad));
  }
}

INSTANTIATE_TEST_SUITE_P(Styles, FloorAndWall,
                         testing::Values(OutlineStyle::smooth, OutlineStyle::sharp, OutlineStyle::blocky),
                         [](const auto& style) { return std::string(name(style.param)); });

TEST(SurfaceQueries, ReachAcrossAHugeWorldAndSkipWhatIsNotCommitted) {
  World world = *World::blank({{-2'048'000, -2'048'000, 4'096'000, 4'096'000}});
  const Point centre{2'000'000, 2'000'000};
  ASSERT_TRUE(world.edit(scenes::mound(centre, 50, 3)) && world.load({1'999'900, 1'999'900, 200, 200}));
  EXPECT_FALSE(world.nearest_surface(centre));
  Engine engine;
  Changes changes;
  ASSERT_TRUE(world.commit(engine, changes));
  EXPECT_NEAR(world.nearest_surface({-2'000'000, centre.y})->distance, 3'999'950, 1);
  EXPECT_NEAR(world.ground_below({centre.x, -2'000'000})->distance, 3'999'950, 1);
  EXPECT_EQ(world.circle_cast({-2'000'000, -2'000'000}, centre, 5)->material, 3);
  ASSERT_TRUE(world.unload_except({}) && world.commit(engine, changes));
  EXPECT_FALSE(world.nearest_surface(centre) || world.overlaps_circle(centre, 100));
}

TEST(SurfaceQueries, OfAnEmptyBakeFindNothing) {
  const GeometryIndex index = *GeometryIndex::create(Geometry());
  EXPECT_FALSE(index.nearest_surface({}) || index.is_inside_shapes({}) || index.ray_cast({}, {1, 1}));
  EXPECT_TRUE(
      fails_with(GeometryIndex::create(baked(scenes::sprite(1).field(), {.emit = Emit::polygons})).status(),
                 ErrorCode::invalid_argument, "chains or contours"));
}

}  // namespace
}  // namespace isohull::test
