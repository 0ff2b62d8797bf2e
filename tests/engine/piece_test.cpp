// Chains and convex pieces without a scale, whole and per tile.
#include <algorithm>

#include "support/files.hpp"
#include "support/judge_shapes.hpp"
#include "support/reference_trace.hpp"

namespace isohull::test {
namespace {

using scenes::Bitmap;
using scenes::draw;

TEST(Shapes, HardCasesAreExact) {
  for (const Bitmap& bitmap : hard_cases()) {
    const std::vector<Ring> traced = reference_trace(bitmap);
    EXPECT_TRUE(has_exact_shapes(baked(bitmap.field(), {.emit = chains_and_polygons}), traced));
    for (const int tile : {1, 2, 3, 8, 128}) {
      EXPECT_TRUE(has_exact_shapes(baked(bitmap.field(), {.per_tile = true, .tile = tile}), traced)) << tile;
    }
  }
}

TEST(Shapes, RandomFieldsAreExact) {
  scenes::Random random(50);
  for (int round = 0; round < 400; ++round) {
    const Bitmap bitmap = random_field(random, round % 20 == 0 ? 60 : 22);
    const Options options{.epsilon = random.between(0, 8) / 2.0,
                          .emit = chains_and_polygons,
                          .per_tile = round % 3 != 0,
                          .tile = random.between(1, 16),
                          .max_vertices = random.between(3, 8),
                          .max_chain_vertices = round % 4 == 0 ? random.between(2, 6) : 0};
    ASSERT_TRUE(has_exact_shapes(baked(bitmap.field(), options), reference_trace(bitmap)))
        << "round " << round;
  }
}

TEST(Shapes, OnlyTheListsAskedForAreGiven) {
  const Bitmap sprite = scenes::sprite(1);
  const Geometry polygons = baked(sprite.field(), {.emit = Emit::polygons});
  EXPECT_TRUE(polygons.contours().empty() && polygons.chains().empty() && !polygons.polygons().empty());
  const Geometry chains = baked(sprite.field(), {.emit = Emit::chains, .per_tile = true});
  EXPECT_TRUE(chains.polygons().empty() && !chains.chains().empty());
  EXPECT_TRUE(baked(sprite.field(), {.emit = Emit::contours}).contours()[0].hull.empty());
}

TEST(Shapes, ManyHolesAndLongRingsAreCoveredExactly) {
  for (const Bitmap& bitmap : {scenes::perforated(641), scenes::comb(40'000, 12), scenes::spiral(700)}) {
    const Geometry geometry = baked(bitmap.field(), {.epsilon = 0, .emit = Emit::contours | Emit::polygons});
    double uncovered = 0;
    for (const Contour& contour : geometry.contours()) uncovered += area_of(contour.points);
    for (const Polygon& polygon : geometry.polygons()) uncovered -= std::abs(area_of(polygon.points));
    EXPECT_EQ(uncovered, 0);
  }
}

TEST(Tiles, ASolidTileIsOneRectangleSaveForTheFieldsCorners) {
  const Geometry geometry = baked(Bitmap(48, 48, 255).field(),
                                  {.epsilon = 0, .per_tile = true, .tile = 16, .pixels_per_meter = 32});
  ASSERT_EQ(geometry.polygons().size(), 9U);
  for (const Polygon& polygon : geometry.polygons()) {
    const bool is_corner = polygon.tile.column != 1 && polygon.tile.row != 1;
    EXPECT_EQ(polygon.points.size(), is_corner ? 5U : 4U);
  }
  EXPECT_EQ(in_pixels(geometry.polygons()[4].points),
            (Points{{16.5, 16.5}, {32.5, 16.5}, {32.5, 32.5}, {16.5, 32.5}}));
}

TEST(Tiles, ACaveInsideOneTileIsHollowAndMinAreaSparesRingsOnSeams) {
  const Bitmap rock = draw(48, 48, [](int x, int y) {
    return y >= 22 && y < 25 && ((x >= 22 && x < 25) || (x >= 31 && x < 34)) ? 0 : 255;
  });
  const auto solid_area = [&](double min_area) {
    const Geometry geometry =
        baked(rock.field(), {.epsilon = 0, .min_area = min_area, .per_tile = true, .tile = 16});
    double area = 0;
    for (const Polygon& polygon : geometry.polygons()) area += area_of(polygon.points);
    return area;
  };
  EXPECT_EQ(solid_area(0), 48 * 48 - 0.5 - 2 * 8.5);
  EXPECT_EQ(solid_area(9), 48 * 48 - 0.5 - 8.5);
}

TEST(Tiles, ShapesDependOnlyOnTheTilesOwnSamples) {
  scenes::Random random(51);
  const auto middle_tile = [](const Bitmap& bitmap) {
    const Geometry geometry =
        baked(bitmap.field(), {.epsilon = 2, .per_tile = true, .tile = 12, .pixels_per_meter = 100});
    std::vector<Ring> found;
    const auto collect = [&](const auto& list) {
      for (const auto& shape : list) {
        if (shape.tile == TileCoord{1, 1}) found.push_back(copy_of(shape.points));
      }
    };
    collect(geometry.polygons());
    collect(geometry.chains());
    return found;
  };
  for (std::uint64_t round = 0; round < 50; ++round) {
    const Bitmap first = scenes::noise(36, round);
    const Bitmap second = draw(40, 30, [&](int x, int y) {
      return std::min(x, y) >= 12 && std::max(x, y) <= 24 ? first.at(x, y) : random.between(0, 255);
    });
    ASSERT_FALSE(middle_tile(first).empty());
    ASSERT_EQ(middle_tile(first), middle_tile(second));
  }
}

TEST(Tiles, AFloorStaysLevelHoweverLittleOfItATileHolds) {
  for (int end = 29; end < 44; ++end) {
    const Bitmap ledge = draw(64, 16, [&](int x, int y) { return y >= (x <= end ? 5 : 7) ? 255 : 0; });
    const Geometry geometry = baked(ledge.field(), {.epsilon = 3, .per_tile = true, .tile = 32});
    const auto holds_corner = [&](const Chain& chain) {
      return std::ranges::count(in_pixels(chain.points), Point{end + 0.5, 5}) > 0;
    };
    EXPECT_TRUE(std::ranges::any_of(geometry.chains(), holds_corner)) << end;
  }
}

}  // namespace
}  // namespace isohull::test
