// The sharp and blocky outline styles.
#include <algorithm>
#include <cmath>
#include <set>

#include "support/files.hpp"
#include "support/judge_shapes.hpp"
#include "support/judge_styles.hpp"
#include "support/reference_trace.hpp"

namespace isohull::test {
namespace {

using scenes::Bitmap;
using scenes::draw;

constexpr Emit every_whole_list = Emit::hulls | chains_and_polygons;

Bitmap with_block(int width, int height, Rect block) {
  return draw(width, height, [&](int x, int y) {
    return x >= block.x && x < block.x + block.width && y >= block.y && y < block.y + block.height ? 255 : 0;
  });
}

Points corners_of(Rect block) {
  const double left = block.x;
  const double top = block.y;
  return {{left, top},
          {left + block.width, top},
          {left + block.width, top + block.height},
          {left, top + block.height}};
}

/// The vertices of the only ring that are not in line with their neighbours, from the smallest on.
Points turns_of(const Geometry& geometry) {
  std::vector<Ring> rings;
  EXPECT_TRUE(collect_rings(geometry, rings));
  if (rings.size() != 1) return {};
  Ring ring = without_collinear(rings[0]);
  std::rotate(ring.begin(),
              std::ranges::min_element(ring, {}, [](Vertex at) { return std::pair(at.y, at.x); }),
              ring.end());
  return in_pixels(ring);
}

Options random_options(scenes::Random& random, OutlineStyle style) {
  const bool per_tile = random.between(0, 1) == 0;
  return {.epsilon = random.between(0, 6) / 2.0,
          .emit = per_tile ? chains_and_polygons : every_whole_list,
          .per_tile = per_tile,
          .tile = random.between(1, 16),
          .max_vertices = random.between(4, 8),
          .outline = style};
}

TEST(Sharp, ARectangleGivesItsFourCornersWhereverTheSeamsAre) {
  for (const int side : {2, 3, 4, 7, 16}) {
    for (int shift = 0; shift < 100; ++shift) {
      const Rect block{shift % 10, shift / 10, side, 2 + (side + shift) % 11};
      const Bitmap bitmap = with_block(block.x + side + shift % 3, 24, block);
      for (const double epsilon : {0.0, 1.0, 50.0}) {
        const Geometry whole = baked(bitmap.field(), {.epsilon = epsilon, .outline = OutlineStyle::sharp});
        ASSERT_EQ(in_pixels(whole.contours()[0].points), corners_of(block));
        const Options tiled{.epsilon = epsilon,
                            .per_tile = true,
                            .tile = 8,
                            .pixels_per_meter = 32,
                            .outline = OutlineStyle::sharp};
        ASSERT_EQ(turns_of(baked(bitmap.field(), tiled)), corners_of(block));
      }
    }
  }
}

TEST(Sharp, ARectangularHoleAndASolidFieldDoToo) {
  const Bitmap hole = with_block(9, 9, {2, 3, 4, 2});
  const Geometry geometry = baked(hole.field(), {.invert = true, .outline = OutlineStyle::sharp});
  EXPECT_EQ(in_pixels(geometry.contours()[0].points), corners_of({0, 0, 9, 9}));
  EXPECT_EQ(in_pixels(geometry.contours()[1].points), (Points{{2, 3}, {2, 5}, {6, 5}, {6, 3}}));
  for (const Rect all : {Rect{0, 0, 1, 1}, Rect{0, 0, 1, 20}, Rect{0, 0, 20, 1}, Rect{0, 0, 2, 2}}) {
    const Bitmap solid(all.width, all.height, 255);
    for (const bool per_tile : {false, true})
      EXPECT_EQ(
          turns_of(baked(solid.field(), {.per_tile = per_tile, .tile = 4, .outline = OutlineStyle::sharp})),
          corners_of(all));
  }
}

TEST(Sharp, AStaircaseOfSinglePixelsIsASlope) {
  for (const int tread : {1, 2, 5, 12}) {
    for (const bool is_steep : {false, true}) {
      const auto is_solid = [&](int along, int across) { return across >= 39 - along / tread ? 255 : 0; };
      const Bitmap bitmap = is_steep ? draw(50, 40 * tread, [&](int x, int y) { return is_solid(y, x); })
                                     : draw(40 * tread, 50, is_solid);
      EXPECT_LE(turns_of(baked(bitmap.field(), {.outline = OutlineStyle::sharp})).size(), 6U) << tread;

      // No seam may take a step of the staircase for a corner.
      const Geometry tiled =
          baked(bitmap.field(), {.per_tile = true, .tile = 16, .outline = OutlineStyle::sharp});
      const Points turns = turns_of(tiled);
      const auto is_on_a_pixel_corner = [](Point at) {
        return at.x == std::floor(at.x) && at.y == std::floor(at.y);
      };
      EXPECT_LE(std::ranges::count_if(turns, is_on_a_pixel_corner), 4) << tread;
    }
  }
}

TEST(Sharp, AWallStaysUpright) {
  // Its ends are cut at 45 degrees, so that no corner holds it.
  const Bitmap bitmap = draw(20, 40, [](int x, int y) { return x < 15 && x < y && x < 39 - y ? 255 : 0; });
  const Points turns = turns_of(baked(bitmap.field(), {.epsilon = 8, .outline = OutlineStyle::sharp}));
  EXPECT_EQ(std::ranges::count(turns, 15.0, &Point::x), 2);
}

TEST(Sharp, BlocksThatMeetAtACornerStayJoinedWithoutTouching) {
  const Bitmap bitmap = draw(8, 8, [](int x, int y) { return (x < 4) == (y < 4) ? 255 : 0; });
  EXPECT_EQ(turns_of(baked(bitmap.field(), {.outline = OutlineStyle::sharp})),
            (Points{{0, 0}, {4, 0}, {4, 3.5}, {4.5, 4}, {8, 4}, {8, 8}, {4, 8}, {4, 4.5}, {3.5, 4}, {0, 4}}));

  Bitmap holes = with_block(9, 9, {2, 2, 3, 3});
  holes.at(5, 5) = 255;
  const Geometry geometry = baked(holes.field(), {.invert = true, .outline = OutlineStyle::sharp});
  EXPECT_EQ(in_pixels(geometry.contours()[1].points), (Points{{2, 2}, {2, 5}, {5, 5}, {5, 2}}));
}

TEST(Sharp, RandomFields) {
  scenes::Random random(150);
  for (int round = 0; round < 500; ++round) {
    const Bitmap bitmap = random_field(random, round % 25 == 0 ? 50 : 20);
    const Geometry geometry = baked(bitmap.field(), random_options(random, OutlineStyle::sharp));
    ASSERT_TRUE(is_sharp(geometry, bitmap)) << "round " << round;
    std::vector<Ring> rings;
    ASSERT_TRUE(collect_rings(geometry, rings));
    ASSERT_TRUE(pieces_fill(geometry, rings)) << "round " << round;
  }
}

TEST(Sharp, MinAreaKeepsTheRingsThatSmoothDoes) {
  const Bitmap noise = scenes::noise(60);
  for (const double area : {1.0, 3.75, 10.0}) {
    const Geometry smooth = baked(noise.field(), {.min_area = area});
    const Geometry sharp = baked(noise.field(), {.min_area = area, .outline = OutlineStyle::sharp});
    EXPECT_TRUE(
        std::ranges::equal(smooth.contours(), sharp.contours(), {}, &Contour::parent, &Contour::parent));
    EXPECT_EQ(smooth.dropped().area, sharp.dropped().area);
  }
}

TEST(Blocky, RandomFields) {
  scenes::Random random(151);
  for (int round = 0; round < 500; ++round) {
    const Bitmap bitmap = random_field(random, round % 25 == 0 ? 50 : 20);
    ASSERT_TRUE(is_blocky(baked(bitmap.field(), random_options(random, OutlineStyle::blocky)), bitmap))
        << "round " << round;
  }
}

TEST(Blocky, PiecesAreFewAndKnowTheirSides) {
  const Bitmap bitmap = draw(6, 6, [](int x, int y) { return y >= 4 || (x >= 2 && x < 4) ? 255 : 0; });
  const Geometry geometry = baked(bitmap.field(), {.emit = Emit::polygons, .outline = OutlineStyle::blocky});
  ASSERT_EQ(geometry.polygons().size(), 2U);
  EXPECT_EQ(in_pixels(geometry.polygons()[0].points), corners_of({2, 0, 2, 4}));
  EXPECT_EQ(geometry.polygons()[0].edges[2], EdgeKind::internal);
  EXPECT_EQ(geometry.polygons()[1].edges[0], EdgeKind::surface);

  const Geometry halves =
      baked(bitmap.field(), {.emit = Emit::polygons, .max_vertices = 3, .outline = OutlineStyle::blocky});
  EXPECT_EQ(halves.polygons().size(), 4U);
  EXPECT_TRUE(
      pieces_fill(halves, {copy_of(geometry.polygons()[0].points), copy_of(geometry.polygons()[1].points)}));
}

TEST(Blocky, FittedPiecesLeaveNoSlitAlongASeam) {
  const Bitmap wedge = draw(64, 64, [](int x, int y) { return x <= y ? 255 : 0; });
  for (const Bitmap& bitmap : {wedge, scenes::sprite(1), scenes::sprite(4)}) {
    Options options{.per_tile = true, .tile = 16, .outline = OutlineStyle::blocky};
    const Geometry exact = baked(bitmap.field(), options);
    options.pixels_per_meter = 32;
    const Geometry fitted = baked(bitmap.field(), options);
    ASSERT_TRUE(has_fitted_shapes(fitted, exact));
    // What is lost lies at the surface, where the solid reaches only half a pixel into a tile.
    const Shape inner = lost_solid(Geometry(), exact).grown(-1.5);
    EXPECT_EQ(inner.minus(lost_solid(fitted, exact)).area(), inner.area());
  }
}

TEST(Blocky, MinAreaCountsPixels) {
  const Bitmap bitmap = with_block(5, 5, {1, 1, 2, 2});
  EXPECT_EQ(baked(bitmap.field(), {.min_area = 4, .outline = OutlineStyle::blocky}).contours().size(), 1U);
  EXPECT_EQ(baked(bitmap.field(), {.min_area = 4.1, .outline = OutlineStyle::blocky}).dropped().area, 4);
}

TEST(Styles, AreFittedToBox2d) {
  scenes::Random random(152);
  constexpr std::array scales{1.0, 16.0, 32.0, 49.0, 50.0, 64.0, 100.0, 250.0};
  for (int round = 0; round < 400; ++round) {
    const Bitmap bitmap = random_field(random, 22);
    Options options = random_options(random, round % 2 == 0 ? OutlineStyle::sharp : OutlineStyle::blocky);
    options.tile += 5;
    const Geometry exact = baked(bitmap.field(), options);
    options.pixels_per_meter = scales[random.next() % scales.size()];
    ASSERT_TRUE(has_fitted_shapes(baked(bitmap.field(), options), exact))
        << "round " << round << " at " << options.pixels_per_meter;
  }
}

TEST(Styles, AWholeBakeDoesNotDependOnItsTiles) {
  const Bitmap materials = scenes::caves(256, 3);
  for (const Bitmap& bitmap : {scenes::comb(256, 256), scenes::noise(256), scenes::caves(256)}) {
    for (const OutlineStyle style : {OutlineStyle::smooth, OutlineStyle::sharp, OutlineStyle::blocky}) {
      std::set<std::uint64_t> hashes;
      for (const int tile : {3, 16, 128}) {
        const Options options{.emit = every_whole_list | Emit::triangles, .tile = tile, .outline = style};
        hashes.insert(baked(bitmap.field(), options).hash());
        hashes.insert(bake_with_materials(bitmap.field(), materials.field(), options)->hash());
      }
      EXPECT_EQ(hashes.size(), 2U);
    }
  }
}

}  // namespace
}  // namespace isohull::test
