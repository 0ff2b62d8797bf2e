#include <cmath>
#include <numbers>

#include "geos.hpp"
#include "live.hpp"
#include "support/baking.hpp"

namespace isohull::test {
namespace {

using scenes::Bitmap;
using scenes::crater;
using scenes::draw;
using scenes::mound;

World filled_world(std::uint8_t sample, Options options = {}) {
  options.tile = 32;
  return *World::from_field(Bitmap(100, 100, sample).field(), options);
}

Bitmap samples_of(const World& world) {
  Bitmap bitmap(world.options().bounds.width, world.options().bounds.height);
  EXPECT_TRUE(world.read(world.options().bounds, bitmap.samples));
  return bitmap;
}

Points only_outline(const World& world) {
  const Geometry geometry =
      baked(samples_of(world).field(),
            {.level = world.options().shapes.level, .invert = world.options().shapes.invert, .epsilon = 0});
  return in_pixels(geometry.contours().back().points);
}

TEST(Brushes, EdgesLieWhereTheyWereAskedToWithinAFractionOfAPixel) {
  const Points corners{{20.25, 30.5}, {80.125, 22.75}, {60.5, 50.25}, {70.75, 81.5}};
  const Points stroke{{30.3, 40.1}, {66.6, 58.9}};
  for (const Edit::Operation operation : {Edit::Operation::carve, Edit::Operation::fill}) {
    const auto outline_after = [&](const Brush& brush) {
      World world = filled_world(operation == Edit::Operation::carve ? 255 : 0);
      EXPECT_TRUE(world.edit({operation, brush}));
      return only_outline(world);
    };
    for (const Point point : outline_after(*Brush::circle({50.3, 47.8}, 20.4))) {
      EXPECT_NEAR(std::hypot(point.x - 50.3, point.y - 47.8), 20.4, 0.02);
    }
    for (const Point point : outline_after(*Brush::capsule(stroke[0], stroke[1], 9.3))) {
      EXPECT_NEAR(Shape::line(stroke).distance(Shape::point(point)), 9.3, 0.03);
    }
    const Shape traced = Shape::filled(outline_after(*Brush::polygon(corners)));
    EXPECT_LT(traced.minus(Shape::filled(corners)).area() + Shape::filled(corners).minus(traced).area(), 2);
  }
}

TEST(Brushes, FollowTheWorldsLevel) {
  for (const Options& options : {Options{.level = 40}, Options{.level = 200, .invert = true}}) {
    World world = filled_world(options.invert ? 0 : 255, options);
    ASSERT_TRUE(world.edit(crater({50, 50}, 20)));
    for (const Point point : only_outline(world))
      EXPECT_NEAR(std::hypot(point.x - 50, point.y - 50), 20, 0.45);
  }
}

TEST(Brushes, AStampLandsWholeOrBetweenPixels) {
  const Bitmap sprite = scenes::sprite(1);
  World world = filled_world(0);
  ASSERT_TRUE(world.edit({Edit::Operation::fill, *Brush::stamp(sprite.field(), {20, 30})}));
  Bitmap landed(64, 64);
  ASSERT_TRUE(world.read({20, 30, 64, 64}, landed.samples));
  EXPECT_EQ(landed.samples, sprite.samples);

  World other = filled_world(0);
  ASSERT_TRUE(other.edit({Edit::Operation::fill, *Brush::stamp(Bitmap(1, 1, 240).field(), {31.25, 31.5})}));
  std::vector<std::uint8_t> spread(4);
  ASSERT_TRUE(other.read({31, 31, 2, 2}, spread));
  EXPECT_EQ(spread, (std::vector<std::uint8_t>{90, 30, 90, 30}));
}

TEST(Brushes, SpareMaterialsAndReportWhatTheyRemoved) {
  const Bitmap strata = draw(100, 100, [](int, int y) { return y < 50 ? 1 : y < 60 ? 2 : 3; });
  World world = *World::from_field(Bitmap(100, 100, 255).field(), {.tile = 32}, strata.field());
  Edit blast = crater({50, 50}, 20);
  blast.spare = {2};
  const EditReport report = *world.edit(blast);
  EXPECT_NEAR(static_cast<double>(report.removed[1]), std::numbers::pi * 200, 6);
  EXPECT_EQ(report.removed[2], 0U);
  EXPECT_NEAR(static_cast<double>(report.removed[3]), 245.7, 6);
  EXPECT_EQ(world.ground_at({50, 55})->material, 2);
  EXPECT_FALSE(world.ground_at({50, 45})->solid);

  EXPECT_EQ(world.edit(mound({50, 50}, 30, 7))->added, report.removed[1] + report.removed[3]);
  EXPECT_EQ(world.ground_at({50, 45})->material, 7);
  EXPECT_EQ(world.ground_at({50, 25})->material, 1);
}

TEST(Brushes, AreClippedAtTheEdge) {
  World world = filled_world(255);
  EXPECT_NEAR(static_cast<double>(world.edit(crater({100, 100}, 20))->removed[0]), std::numbers::pi * 100, 4);
  EXPECT_EQ(world.edit(crater({-7e6, 7e6}, 50))->removed[0], 0U);
  ASSERT_TRUE(world.edit(crater({0, 0}, 8e6)));
  EXPECT_EQ(world.state_hash(), filled_world(0).state_hash());
  EXPECT_TRUE(world.tile({3, 3})->is_uniform());
}

TEST(Brushes, BadOnesAreErrorsThatChangeNothing) {
  for (const double bad : {-1.0, std::nan(""), HUGE_VAL}) {
    EXPECT_TRUE(fails_with(Brush::circle({0, 0}, bad).status(), ErrorCode::invalid_argument, "radius"));
  }
  EXPECT_TRUE(fails_with(Brush::capsule({0, 0}, {std::nan(""), 0}, 1).status(), ErrorCode::invalid_argument,
                         "coordinates"));
  EXPECT_TRUE(fails_with(Brush::polygon(Points(2)).status(), ErrorCode::invalid_argument, "3"));
  World world = filled_world(255);
  Edit from_the_network = crater({50, 50}, 5);
  from_the_network.brush.lengths[0] = -5;
  EXPECT_TRUE(fails_with(world.edit(from_the_network).status(), ErrorCode::invalid_argument, "negative"));
  EXPECT_TRUE(fails_with(world.edit({}).status(), ErrorCode::invalid_argument, "1 point"));
  EXPECT_EQ(world.state_hash(), filled_world(255).state_hash());
}

TEST(Commit, ReportsOnlyWhatChangedIncludingANeighboursGhost) {
  World world =
      *World::from_field(draw(128, 64, [](int, int y) { return y >= 20 ? 255 : 0; }).field(), {.tile = 32});
  Engine engine;
  Changes changes;
  ASSERT_TRUE(world.commit(engine, changes) && world.commit(engine, changes));
  EXPECT_TRUE(changes.removed.empty() && changes.polygons.empty() && changes.chains.empty() &&
              changes.redraw.empty());

  ASSERT_TRUE(world.edit(crater({48, 20}, 6)) && world.commit(engine, changes));
  EXPECT_EQ(changes.redraw, (std::vector<Rect>{{41, 20, 14, 7}}));
  for (const auto& [id, polygon] : changes.polygons) EXPECT_EQ(polygon.tile, (TileCoord{1, 0}));
  ASSERT_EQ(changes.chains.size(), 3U);
  EXPECT_EQ(changes.chains[0].shape.tile, (TileCoord{0, 0}));
  EXPECT_EQ(changes.chains[0].shape.next, changes.chains[1].shape.points[1]);
}

TEST(Commit, KeepsToItsLimitAndShowsASmallEditAllAtOnce) {
  World world = filled_world(255);
  Engine engine;
  Changes changes;
  ASSERT_TRUE(world.commit(engine, changes) && world.edit(crater({32, 32}, 8)));
  for (const std::size_t left : {3U, 2U, 1U, 0U}) {
    ASSERT_TRUE(world.commit(engine, changes, 1));
    EXPECT_EQ(changes.tiles_left, left);
    EXPECT_EQ(changes.chains.size(), left == 0 ? 4U : 0U);
  }
}

TEST(Commit, WithALimitReachesEveryTileWhileEditsGoOn) {
  World world = filled_world(255);
  Engine engine;
  Changes changes;
  ASSERT_TRUE(world.commit(engine, changes) && world.edit(crater({80, 80}, 8)));
  for (int frame = 0; frame < 8; ++frame) {
    ASSERT_TRUE(world.edit(crater({32, 32}, 4 + frame)) && world.commit(engine, changes, 1));
  }
  EXPECT_TRUE(world.ray_cast({80, 80}, {80, 95}));
  EXPECT_TRUE(world.ray_cast({32, 32}, {32, 50}));

  do {
    ASSERT_TRUE(world.commit(engine, changes, 1));
  } while (changes.tiles_left > 0);
  EXPECT_EQ(world.geometry().hash(), baked(samples_of(world).field(), world.options().shapes).hash());
}

TEST(Commit, CountsAsDroppedWhatAFreshBakeDoes) {
  scenes::Random random(21);
  const Bitmap noise = draw(128, 128, [&](int, int) { return random.between(0, 255); });
  Engine engine;
  Changes changes;
  for (const Emit emit : {Emit::chains, Emit::polygons, chains_and_polygons}) {
    World world = *World::from_field(noise.field(), {.emit = emit, .tile = 16, .pixels_per_meter = 100});
    ASSERT_TRUE(world.commit(engine, changes));
    EXPECT_EQ(world.geometry().dropped().shapes,
              baked(noise.field(), world.options().shapes).dropped().shapes);
  }
}

TEST(Queries, AgreeWithTheShapeOfACrater) {
  World world = filled_world(255, {.epsilon = 0});
  Engine engine;
  Changes changes;
  ASSERT_TRUE(world.edit(crater({50, 50}, 30)) && world.commit(engine, changes));
  for (int degrees = 0; degrees < 360; degrees += 5) {
    const Point way{std::cos(degrees * std::numbers::pi / 180), std::sin(degrees * std::numbers::pi / 180)};
    const auto at = [&](double distance) { return Point{50 + distance * way.x, 50 + distance * way.y}; };
    EXPECT_FALSE(world.ground_at(at(29.9))->solid);
    EXPECT_TRUE(world.ground_at(at(30.1))->solid);
    const Hit hit = world.ray_cast(at(0), at(300)).value();
    EXPECT_NEAR(hit.fraction, 0.1, 1e-4);
    EXPECT_LT(hit.normal.x * way.x + hit.normal.y * way.y, -0.99);
    EXPECT_FALSE(world.ray_cast(at(0), at(29)));
    EXPECT_FALSE(world.ray_cast(at(35), at(0)));  // Out of the solid is no hit.
  }
  EXPECT_EQ(world.ray_cast({-1e9, 10}, {1e9, 10})->normal, (Point{-1, 0}));
  EXPECT_FALSE(world.ground_at({-0.5, 10})->solid);
}

TEST(Queries, NearestEmptyMatchesASearchOfEverySample) {
  scenes::Random random(80);
  World world = filled_world(255);
  for (int hole = 0; hole < 6; ++hole)
    ASSERT_TRUE(world.edit(crater({100 * random.fraction(), 100 * random.fraction()}, 4)));
  const Bitmap samples = samples_of(world);
  for (int round = 0; round < 200; ++round) {
    const Point from{100 * random.fraction(), 100 * random.fraction()};
    double least = world.ground_at(from)->solid ? HUGE_VAL : 0;
    for (int y = -1; y <= 100; ++y) {
      for (int x = -1; x <= 100; ++x) {
        const bool is_empty = std::min(x, y) < 0 || std::max(x, y) == 100 || samples.at(x, y) < 128;
        if (is_empty) least = std::min(least, std::hypot(x + 0.5 - from.x, y + 0.5 - from.y));
      }
    }
    const std::optional<Point> found = world.nearest_empty(from, 15);
    ASSERT_EQ(found.has_value(), least <= 15);
    EXPECT_NEAR(found ? std::hypot(found->x - from.x, found->y - from.y) : least, least, 1e-9);
  }
}

}  // namespace
}  // namespace isohull::test
