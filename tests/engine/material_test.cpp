// Materials on contours, chains and polygons.
#include <algorithm>

#include "support/judge_outlines.hpp"
#include "support/judge_shapes.hpp"
#include "support/judge_styles.hpp"

namespace isohull::test {
namespace {

using scenes::Bitmap;
using scenes::draw;
using MaterialRuns = std::vector<std::pair<double, int>>;

/// A floor at y = 4, whose columns have the materials that the digits give. Returns where each run starts.
MaterialRuns runs_along_floor(std::string_view digits, Options options = {}) {
  const auto width = static_cast<int>(digits.size());
  const Bitmap floor = draw(width, 12, [](int, int y) { return y >= 4 ? 255 : 0; });
  const Bitmap materials =
      draw(width, 12, [&](int x, int) { return digits[static_cast<std::size_t>(x)] - '0'; });
  options.emit = Emit::chains;
  const Geometry geometry = *bake_with_materials(floor.field(), materials.field(), options);
  MaterialRuns runs;
  for (const Chain& chain : geometry.chains()) {
    for (std::size_t edge = 0; edge < chain.materials.size(); ++edge) {
      const Point from = chain.points[edge].pixels();
      const bool is_floor = from.y == 4 && chain.points[(edge + 1) % chain.points.size()].pixels().y == 4;
      if (is_floor && (runs.empty() || runs.back().second != chain.materials[edge]))
        runs.emplace_back(from.x, chain.materials[edge]);
    }
  }
  return runs;
}

template <class Shape>
bool have_same_points(std::span<const Shape> some, std::span<const Shape> others) {
  return std::ranges::equal(
      some, others, [](const Shape& a, const Shape& b) { return std::ranges::equal(a.points, b.points); });
}

TEST(Materials, AVertexIsPinnedAtEachChange) {
  constexpr std::string_view digits = "111111111111222222222233333333";
  EXPECT_EQ(runs_along_floor(digits), (MaterialRuns{{0.5, 1}, {12.5, 2}, {22.5, 3}}));
  for (const OutlineStyle style : {OutlineStyle::sharp, OutlineStyle::blocky}) {
    EXPECT_EQ(runs_along_floor(digits, {.outline = style}), (MaterialRuns{{0, 1}, {12, 2}, {22, 3}}));
    // The seam at 12.5 takes the place of a change that is half a pixel from it.
    EXPECT_EQ(runs_along_floor(digits, {.per_tile = true, .tile = 12, .outline = style}),
              (MaterialRuns{{0, 1}, {12.5, 2}, {22, 3}}));
  }
}

TEST(Materials, AShortRunTakesThatOfItsLongerNeighbour) {
  const Options sharp{.outline = OutlineStyle::sharp};
  EXPECT_EQ(runs_along_floor("1111111111211111111", sharp), (MaterialRuns{{0, 1}}));
  EXPECT_EQ(runs_along_floor("1111111111221111111", sharp), (MaterialRuns{{0, 1}, {10, 2}, {12, 1}}));
  EXPECT_EQ(runs_along_floor("4411111111123334444", sharp), (MaterialRuns{{0, 4}, {2, 1}, {12, 3}, {15, 4}}));
  EXPECT_EQ(runs_along_floor("4411123333333334444", sharp), (MaterialRuns{{0, 4}, {2, 1}, {5, 3}, {15, 4}}));
  EXPECT_EQ(runs_along_floor("1111121212121212121222222", sharp).size(), 2U);
  // A long stretch of dithering keeps one of its own materials.
  EXPECT_EQ(runs_along_floor("11111232323232323211111", sharp), (MaterialRuns{{0, 1}, {6, 3}, {17, 1}}));
}

TEST(Materials, OneMaterialEverywhereChangesNoGeometry) {
  scenes::Random random(160);
  for (int round = 0; round < 300; ++round) {
    const Bitmap bitmap = random_field(random, 40);
    const bool per_tile = round % 2 == 0;
    const Options options{.epsilon = random.between(0, 4) / 2.0,
                          .emit = per_tile ? chains_and_polygons : Emit::hulls | chains_and_polygons,
                          .per_tile = per_tile,
                          .tile = random.between(4, 24),
                          .pixels_per_meter = random.between(0, 2) * 32.0,
                          .outline = static_cast<OutlineStyle>(round % 3)};
    const Geometry plain = baked(bitmap.field(), options);
    const Geometry sevens =
        *bake_with_materials(bitmap.field(), Bitmap(bitmap.width, bitmap.height, 7).field(), options);
    ASSERT_TRUE(have_same_points(plain.contours(), sevens.contours()) &&
                have_same_points(plain.chains(), sevens.chains()) &&
                have_same_points(plain.polygons(), sevens.polygons()))
        << "round " << round;
    for (const Polygon& polygon : sevens.polygons()) ASSERT_EQ(polygon.material, 7);
    ASSERT_EQ(
        bake_with_materials(bitmap.field(), Bitmap(bitmap.width, bitmap.height).field(), options)->hash(),
        plain.hash());
  }
}

TEST(Materials, RandomFields) {
  scenes::Random random(161);
  for (int round = 0; round < 600; ++round) {
    const Bitmap bitmap = random_field(random, 24);
    const Bitmap materials = random_materials(random, bitmap.width, bitmap.height);
    const bool per_tile = round % 2 == 0;
    Options options{.epsilon = random.between(0, 4) / 2.0,
                    .emit = per_tile ? chains_and_polygons : Emit::hulls | chains_and_polygons,
                    .per_tile = per_tile,
                    .tile = random.between(6, 16),
                    .max_chain_vertices = round % 5 == 0 ? 3 : 0,
                    .outline = static_cast<OutlineStyle>(round % 3)};
    SCOPED_TRACE(round);
    const Geometry exact = *bake_with_materials(bitmap.field(), materials.field(), options);
    const bool is_blocky_round = options.outline == OutlineStyle::blocky;
    const double slack = is_blocky_round ? 0.5 : 0;
    ASSERT_TRUE(has_right_edge_materials(exact, bitmap, materials, slack));
    if (is_blocky_round) {
      ASSERT_TRUE(is_blocky(exact, bitmap));
    } else {
      ASSERT_TRUE(has_right_piece_materials(exact, materials));
      std::vector<Ring> rings;
      ASSERT_TRUE(collect_rings(exact, rings) && are_apart(rings) && pieces_fill(exact, rings));
    }
    if (options.outline == OutlineStyle::sharp) {
      ASSERT_TRUE(is_sharp(exact, bitmap));
    }

    options.pixels_per_meter = round % 4 == 0 ? 64 : 32;
    const Geometry fitted = *bake_with_materials(bitmap.field(), materials.field(), options);
    ASSERT_TRUE(has_fitted_shapes(fitted, exact));
    if (fitted.dropped().shapes == 0) {
      ASSERT_TRUE(
          has_right_edge_materials(fitted, bitmap, materials, slack + options.pixels_per_meter * 0.04));
    }
  }
}

TEST(Materials, ABlockyPieceIsCutWhereItsSidesDiffer) {
  const Bitmap solid(12, 8, 255);
  const Bitmap layers = draw(12, 8, [](int x, int y) { return y > 0 ? 1 : 2 + x / 6; });
  const Geometry geometry = *bake_with_materials(solid.field(), layers.field(),
                                                 {.emit = Emit::polygons, .outline = OutlineStyle::blocky});
  for (const Polygon& polygon : geometry.polygons()) {
    const Point corner = polygon.points[0].pixels();
    EXPECT_EQ(polygon.material, layers.at(static_cast<int>(corner.x), static_cast<int>(corner.y))) << corner;
  }
  EXPECT_EQ(geometry.polygons().size(), 4U);
}

TEST(Materials, TheirFieldMayBeStridedAndMustFit) {
  const Bitmap bitmap = scenes::caves(64);
  const Bitmap materials = draw(64, 64, [](int x, int) { return x / 8; });
  const Bitmap mirrored = draw(64, 64, [](int x, int) { return (63 - x) / 8; });
  const Field backwards(mirrored.samples.data() + 63, 64, 64, 64, -1);
  const Bitmap solid(64, 64, 255);
  EXPECT_EQ(bake_with_materials(solid.field(), backwards)->hash(),
            bake_with_materials(solid.field(), materials.field())->hash());
  EXPECT_NE(bake_with_materials(solid.field(), mirrored.field())->hash(),
            bake_with_materials(solid.field(), materials.field())->hash());

  EXPECT_TRUE(fails_with(bake_with_materials(bitmap.field(), Bitmap(64, 63).field()).status(),
                         ErrorCode::invalid_argument,
                         "the materials are 64 x 63 px, but the field is 64 x 64"));
  EXPECT_TRUE(fails_with(bake_with_materials(bitmap.field(), scenes::Grid<float>(64, 64).field()).status(),
                         ErrorCode::invalid_argument, "uint8"));
}

}  // namespace
}  // namespace isohull::test
