// Options::grow, judged by GEOS's buffers.
#include <cmath>

#include "geos.hpp"
#include "isohull/frames.hpp"
#include "support/judge_outlines.hpp"
#include "support/judge_shapes.hpp"

namespace isohull::test {
namespace {

Shape covered_by_polygons(const Geometry& geometry) {
  std::vector<Shape> pieces;
  for (const Polygon& polygon : geometry.polygons())
    pieces.push_back(Shape::filled(in_pixels(polygon.points)));
  return Shape::union_of(pieces);
}

void expect_box(const Contour& contour, Point least, Point most) {
  ASSERT_EQ(contour.points.size(), 4U);
  const double slack = 1.0 / 256;  // No vertex can lie on a sample.
  EXPECT_NEAR(contour.points[0].pixels().x, least.x, slack);
  EXPECT_NEAR(contour.points[0].pixels().y, least.y, slack);
  EXPECT_NEAR(contour.points[2].pixels().x, most.x, slack);
  EXPECT_NEAR(contour.points[2].pixels().y, most.y, slack);
  EXPECT_NEAR(std::abs(area_of(contour.points)), (most.x - least.x) * (most.y - least.y),
              2 * slack * (most.x - least.x + most.y - least.y) + slack);
}

TEST(Grow, ARectangleAndItsHoleStayRectangles) {
  const scenes::Bitmap frame =
      scenes::draw(150, 40, [](int x, int y) { return x >= 20 && x < 130 && y >= 10 && y < 30 ? 0 : 255; });
  for (const double grow : {-4.0, -1.5, -0.25, 0.125, 0.5, 0.75, 1.0, 2.375, 9.0}) {
    for (const OutlineStyle style : {OutlineStyle::sharp, OutlineStyle::blocky}) {
      if (style == OutlineStyle::blocky && grow != std::floor(grow)) continue;
      SCOPED_TRACE(grow);
      const Geometry grown = baked(frame.field(), {.epsilon = 0, .outline = style, .grow = grow});
      ASSERT_EQ(grown.contours().size(), 2U);
      expect_box(grown.contours()[0], {-grow, -grow}, {150 + grow, 40 + grow});
      expect_box(grown.contours()[1], {20 + grow, 10 + grow}, {130 - grow, 30 - grow});
      EXPECT_EQ(grown.area(), (Rect{0, 0, 150, 40}));
      EXPECT_EQ(grown.options().grow, grow);
    }
  }
  const scenes::Bitmap pixel(1, 1, 255);
  expect_box(baked(pixel.field(), {.outline = OutlineStyle::sharp, .grow = 200}).contours()[0], {-200, -200},
             {201, 201});
  EXPECT_TRUE(baked(pixel.field(), {.grow = -0.5}).contours().empty());
}

TEST(Grow, FollowsTheBufferOfTheOutlineWholeAndPerTile) {
  scenes::Random random(27);
  for (int round = 0; round < 24; ++round) {
    const scenes::Bitmap field = random_field(random, 24);
    const double grow = random.between(-20, 40) / 8.0 + 1.0 / 16;
    Options options{.invert = round % 3 == 0, .epsilon = 0, .emit = chains_and_polygons, .tile = 8};
    const Shape original = covered_by_polygons(baked(field.field(), options));
    options.grow = grow;
    options.per_tile = round % 2 == 0;
    const Geometry geometry = baked(field.field(), options);
    SCOPED_TRACE(round);
    std::vector<Ring> rings;
    ASSERT_TRUE(join_chains(geometry, rings));
    ASSERT_TRUE(are_apart(rings));
    // Samples cannot hold a tip or a crack that is narrower than a pixel.
    const Shape grown = covered_by_polygons(geometry);
    EXPECT_TRUE(grown.minus(original.grown(grow + 0.75)).is_empty());
    EXPECT_TRUE(original.grown(grow - 0.75).minus(grown).is_empty());
  }
}

TEST(Grow, ADiscStaysRoundWithEveryThreadCountAndInstructionSet) {
  const auto distance = [](double x, double y) {
    return std::sqrt((x - 150) * (x - 150) + (y - 150) * (y - 150));
  };
  const auto disc =
      scenes::draw<float>(300, 300, [&](int x, int y) { return 140 - distance(x + 0.5, y + 0.5); });
  for (const double grow : {-70.5, 3.25, 30.0}) {
    const Options options{.epsilon = 0, .outline = OutlineStyle::sharp, .grow = grow};
    const Geometry grown = baked(disc.field(), options);
    ASSERT_EQ(grown.contours().size(), 1U);
    for (const Point point : in_pixels(grown.contours()[0].points))
      ASSERT_NEAR(distance(point.x, point.y), 140 + grow, 0.1) << point;
    EXPECT_EQ(baked(disc.field(), options, {.threads = 1, .isa = Isa::scalar}).hash(), grown.hash());
  }
}

TEST(Grow, BlockyGroundIsWhatASquareBrushLeaves) {
  scenes::Random random(5);
  for (int round = 0; round < 20; ++round) {
    const scenes::Bitmap field = random_field(random, 30);
    const int reach = random.between(1, 3);
    const bool shrinks = round % 2 == 0;
    const auto brushed = scenes::draw(field.width + 2 * reach, field.height + 2 * reach, [&](int x, int y) {
      for (int row = y - 2 * reach; row <= y; ++row) {
        for (int column = x - 2 * reach; column <= x; ++column) {
          const bool is_inside = column >= 0 && row >= 0 && column < field.width && row < field.height;
          if ((is_inside && field.at(column, row) > 127) != shrinks) return shrinks ? 0 : 255;
        }
      }
      return shrinks ? 255 : 0;
    });
    Options options{.emit = Emit::polygons, .outline = OutlineStyle::blocky};
    const Geometry expected = baked(brushed.field(), options);
    options.grow = shrinks ? -reach : reach;
    const Geometry grown = baked(field.field(), options);
    ASSERT_EQ(grown.polygons().size(), expected.polygons().size()) << round;
    for (std::size_t index = 0; index < grown.polygons().size(); ++index) {
      Points points = in_pixels(grown.polygons()[index].points);
      for (Point& point : points) point = {point.x + reach, point.y + reach};
      ASSERT_EQ(points, in_pixels(expected.polygons()[index].points)) << round;
    }
  }
}

TEST(Grow, NewGroundTakesTheNearestMaterial) {
  const scenes::Bitmap ground(20, 6, 255);
  const scenes::Bitmap materials = scenes::draw(20, 6, [](int x, int) { return x < 8 ? 3 : 7; });
  const Geometry grown =
      *bake(ground.field(), materials.field(), {.outline = OutlineStyle::sharp, .grow = 4});
  const Contour& contour = grown.contours()[0];
  EXPECT_EQ(in_pixels(contour.points), (Points{{-4, -4}, {8, -4}, {24, -4}, {24, 10}, {8, 10}, {-4, 10}}));
  EXPECT_EQ(std::vector(contour.materials.begin(), contour.materials.end()),
            (std::vector<std::uint8_t>{3, 7, 7, 7, 3, 3}));
}

TEST(Grow, AFrameReachesPastItsEdgeButNotIntoItsNeighbour) {
  const scenes::Bitmap sheet(16, 8, 255);
  const FramePlace frames[] = {{{0, 0, 8, 8}}, {{8, 0, 8, 8}, false, {-500, -300, 1000, 1000}}};
  Options options = sprite_defaults;
  options.grow = 7;
  Engine engine;
  const std::vector<Geometry> grown = *bake_frames(engine, sheet.field(), frames, options);
  expect_box(grown[0].contours()[0], {-7, -7}, {15, 15});
  expect_box(grown[1].contours()[0], {493, 293}, {515, 315});
}

TEST(Grow, IsRefusedWhereItCannotBeKept) {
  const auto refuses = [](const Status& status, std::string_view words) {
    return fails_with(status, ErrorCode::invalid_argument, words);
  };
  EXPECT_TRUE(refuses(validate({.grow = 1025}), "grow must be from -1024 to 1024"));
  EXPECT_TRUE(refuses(validate({.outline = OutlineStyle::blocky, .grow = 0.5}), "whole number"));
  EXPECT_TRUE(refuses(World::blank({{0, 0, 8, 8}, {.grow = 1}}).status(), "grow must be 0 in a world"));
}

TEST(Grow, AWorldHasTheShapesOfAPerTileBakeWithinItsBounds) {
  const scenes::Bitmap ground = scenes::draw(64, 48, [](int x, int y) {
    const bool is_in_disc = (x - 20) * (x - 20) + (y - 22) * (y - 22) < 120;
    return is_in_disc || (x >= 38 && x < 54 && y >= 10 && y < 36) ? 255 : 0;
  });
  const Shape bounds = Shape::filled(Points{{0, 0}, {64, 0}, {64, 48}, {0, 48}});
  Engine engine;
  for (const OutlineStyle style : {OutlineStyle::smooth, OutlineStyle::sharp, OutlineStyle::blocky}) {
    for (const double grow : {-2.0, 3.0}) {
      for (const bool invert : {false, true}) {
        Options options{.invert = invert, .epsilon = 0, .outline = style, .grow = grow};
        options.per_tile = true;
        options.tile = 16;
        World world = *World::from_field(ground.field(), options);
        Changes changes;
        ASSERT_TRUE(world.commit(engine, changes));
        EXPECT_EQ(world.options().shapes.grow, 0);
        const Shape whole = covered_by_polygons(baked(ground.field(), options));
        const Shape expected = whole.minus(whole.minus(bounds));
        const Shape actual = covered_by_polygons(world.geometry());
        const double cut_corners = invert && grow > 0 && style == OutlineStyle::smooth ? 0.5 : 0;
        EXPECT_NEAR(actual.minus(expected).area() + expected.minus(actual).area(), cut_corners, 0.01)
            << static_cast<int>(style) << ", " << grow << ", " << invert;
      }
    }
  }
}

TEST(Grow, AWorldCarriesMaterialsAndColoursOutwards) {
  const auto is_ground = [](int x, int y) { return x >= 6 && x < 18 && y >= 6 && y < 10; };
  const scenes::Bitmap ground = scenes::draw(24, 16, [&](int x, int y) { return is_ground(x, y) ? 255 : 0; });
  const scenes::Bitmap materials =
      scenes::draw(24, 16, [&](int x, int y) { return is_ground(x, y) ? 3 + x / 12 : 0; });
  std::vector<std::uint8_t> rgba;
  for (std::uint8_t y = 0; y < 16; ++y) {
    for (std::uint8_t x = 0; x < 24; ++x) rgba.insert(rgba.end(), {x, y, 9, 200});
  }
  const World world =
      *World::from_field(ground.field(), {.grow = 4}, materials.field(), {rgba.data(), 24, 16});
  const auto ground_of = [&](int x, int y) {
    std::uint8_t sample = 0;
    std::uint8_t material = 0;
    std::array<std::uint8_t, 4> colour{};
    EXPECT_TRUE(world.read({x, y, 1, 1}, {&sample, 1}, {&material, 1}));
    EXPECT_TRUE(world.read_colours({x, y, 1, 1}, colour));
    return std::vector<int>{sample, material, colour[0], colour[1], colour[2], colour[3]};
  };
  EXPECT_EQ(ground_of(8, 7), (std::vector{255, 3, 8, 7, 9, 255}));
  EXPECT_EQ(ground_of(3, 7), (std::vector{255, 3, 6, 7, 9, 255}));
  EXPECT_EQ(ground_of(15, 12), (std::vector{255, 4, 15, 9, 9, 255}));
}

}  // namespace
}  // namespace isohull::test
