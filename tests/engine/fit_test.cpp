// Fitting to Box2D's tolerances, and the conversion to metres.
#include <algorithm>
#include <array>
#include <cmath>

#include "support/files.hpp"
#include "support/judge_shapes.hpp"

namespace isohull::test {
namespace {

using scenes::Bitmap;
using scenes::draw;

Geometry without_scale(const Bitmap& bitmap, Options options) {
  options.pixels_per_meter = 0;
  return baked(bitmap.field(), options);
}

testing::AssertionResult fits(const Bitmap& bitmap, const Options& options) {
  return has_fitted_shapes(baked(bitmap.field(), options), without_scale(bitmap, options));
}

TEST(Fit, HardCasesAtEveryScale) {
  for (const Bitmap& bitmap : hard_cases()) {
    for (const double scale : {0.001, 10.0, 32.0, 100.0, 1000.0, 100'000.0}) {
      EXPECT_TRUE(fits(bitmap, {.emit = chains_and_polygons, .pixels_per_meter = scale})) << scale;
      EXPECT_TRUE(fits(
          bitmap, {.per_tile = true, .tile = 4 + static_cast<int>(scale / 50), .pixels_per_meter = scale}))
          << scale;
    }
  }
}

TEST(Fit, RandomFields) {
  scenes::Random random(60);
  constexpr std::array scales{1.0, 10.0, 32.0, 32.0, 64.0, 100.0, 250.0};
  for (int round = 0; round < 400; ++round) {
    const Bitmap bitmap = random_field(random, round % 20 == 0 ? 60 : 22);
    const Options options{.epsilon = random.between(0, 4) / 2.0,
                          .emit = chains_and_polygons,
                          .per_tile = round % 2 == 0,
                          .tile = random.between(6, 24),
                          .max_vertices = random.between(3, 8),
                          .pixels_per_meter = scales[random.next() % scales.size()],
                          .max_chain_vertices = round % 5 == 0 ? random.between(2, 6) : 0};
    ASSERT_TRUE(fits(bitmap, options)) << "round " << round;
  }
}

TEST(Fit, ContoursAreLeftAlone) {
  const Bitmap noise = scenes::noise(30);
  const Geometry plain = baked(noise.field());
  const Geometry fitted =
      baked(noise.field(), {.emit = Emit::contours | chains_and_polygons, .pixels_per_meter = 100});
  EXPECT_TRUE(std::ranges::equal(plain.contours(), fitted.contours(), [](const Contour& a, const Contour& b) {
    return std::ranges::equal(a.points, b.points);
  }));
}

TEST(Fit, AFanOfThinTrianglesLeavesNoGap) {
  // A long flat underside faces a bumpy top, so every Delaunay triangle reaches to one of its far ends.
  const Bitmap slab = draw(1200, 16, [](int x, int y) { return y >= 2 + std::abs(x % 12 - 6) ? 255 : 0; });
  for (const double scale : {32.0, 100.0}) {
    const Options options{.emit = chains_and_polygons, .pixels_per_meter = scale};
    const Shape lost = lost_solid(baked(slab.field(), options), without_scale(slab, options));
    EXPECT_TRUE(lost.grown(-scale / 100).is_empty()) << scale;
    EXPECT_LT(lost.area(), scale * scale / 200) << scale;
  }
}

TEST(Fit, AStripTooThinForPiecesIsDroppedWhole) {
  const Bitmap ground =
      draw(96, 64, [](int, int y) { return y >= 32 ? 255 : 0; });  // Half a pixel above a seam.
  const Geometry geometry = baked(ground.field(), {.per_tile = true, .tile = 32, .pixels_per_meter = 32});
  EXPECT_EQ(std::ranges::count(geometry.polygons(), TileCoord{1, 0}, &Polygon::tile), 0);
  EXPECT_GE(geometry.dropped().area, 32 * 0.5);
}

TEST(Fit, AFloorThatWeavesAcrossASeamHasNoHole) {
  const Bitmap dither =
      draw(100, 64, [](int x, int y) { return y > 32 || (y == 32 && x % 2 == 0) ? 255 : 0; });
  for (const double scale : {72, 100, 300}) {
    const Options options{.per_tile = true, .tile = 32, .pixels_per_meter = scale};
    EXPECT_TRUE(fits(dither, options)) << scale;
    const Geometry geometry = baked(dither.field(), options);
    double covered = 0;
    for (const Chain& chain : geometry.chains()) {
      covered += std::max(0.0, chain.points.back().pixels().x - chain.points.front().pixels().x);
    }
    EXPECT_GT(covered, 90) << scale;
  }
}

/// In px: the furthest that the end of an open chain is from the nearest start of one.
double widest_gap(const Geometry& geometry) {
  double widest = 0;
  for (const Chain& chain : geometry.chains()) {
    if (chain.loop) continue;
    double nearest = INFINITY;
    for (const Chain& other : geometry.chains()) {
      const Point from = chain.points.back().pixels();
      const Point to = other.points.front().pixels();
      if (!other.loop) nearest = std::min(nearest, std::hypot(to.x - from.x, to.y - from.y));
    }
    widest = std::max(widest, nearest);
  }
  return widest;
}

/// In metres: a centimetre, and the allowance for the rounding of floats.
constexpr double widest_promised_gap = 0.01002;

TEST(Fit, SpecksRoundACornerOfTilesLeaveNoWideGap) {
  Bitmap bitmap(7, 6);
  std::ranges::copy(std::array<std::uint8_t, 4>{194, 113, 136, 93}, &bitmap.at(3, 4));
  std::ranges::copy(std::array<std::uint8_t, 2>{251, 99}, &bitmap.at(4, 5));
  const Options options{.per_tile = true, .tile = 4, .pixels_per_meter = 64, .outline = OutlineStyle::sharp};
  EXPECT_TRUE(fits(bitmap, options));
  EXPECT_LE(widest_gap(baked(bitmap.field(), options)), widest_promised_gap * 64);
}

TEST(Fit, GapsBetweenChainsDoNotAddUp) {
  scenes::Random random(64);
  for (int round = 0; round < 600; ++round) {
    const Bitmap bitmap = round % 2 == 0 ? random_field(random, 30)
                                         : draw(24, 24, [&](int, int) { return random.between(0, 255); });
    const Options options{.epsilon = random.between(0, 2) / 2.0,
                          .emit = Emit::chains,
                          .per_tile = true,
                          .tile = random.between(4, 8),
                          .pixels_per_meter = static_cast<double>(random.between(16, 70)),
                          .outline = round % 3 == 0 ? OutlineStyle::sharp : OutlineStyle::smooth};
    const double scale = options.pixels_per_meter;
    EXPECT_LE(widest_gap(baked(bitmap.field(), options)) / scale, widest_promised_gap)
        << "round " << round << " at " << scale;
  }
}

TEST(Fit, WholeRingsOfNoiseStayClosed) {
  scenes::Random random(61);
  const Bitmap grey = draw(128, 128, [&](int, int) { return random.between(0, 255); });
  for (const Bitmap& bitmap : {grey, scenes::noise(128)}) {
    for (const double scale : {10, 32, 100, 200}) {
      for (const double epsilon : {0, 1}) {
        std::vector<Ring> rings;
        const Options options{.epsilon = epsilon, .emit = Emit::chains, .pixels_per_meter = scale};
        EXPECT_TRUE(join_chains(baked(bitmap.field(), options), rings))
            << scale << " px/m, epsilon " << epsilon;
      }
    }
  }
}

TEST(Fit, ChainsOfNoiseEndOnlyOnSeams) {
  scenes::Random random(62);
  constexpr int tile = 16;
  const auto is_on_seam = [](Vertex vertex) {
    return std::fmod(vertex.pixels().x, tile) == 0.5 || std::fmod(vertex.pixels().y, tile) == 0.5;
  };
  for (const Bitmap& bitmap :
       {draw(128, 128, [&](int, int) { return random.between(0, 255); }), scenes::noise(128)}) {
    const Geometry geometry =
        baked(bitmap.field(),
              {.epsilon = 0, .emit = Emit::chains, .per_tile = true, .tile = tile, .pixels_per_meter = 100});
    for (const Chain& chain : geometry.chains()) {
      if (chain.loop || chain.points.front() == chain.points.back()) continue;
      ASSERT_TRUE(is_on_seam(chain.points.front()) && is_on_seam(chain.points.back()))
          << chain.points.front();
    }
  }
}

TEST(Fit, AConvexOutlineIsOnePiece) {
  scenes::Random random(63);
  int convex = 0;
  for (int round = 0; round < 300; ++round) {
    const Point cut{2 * random.fraction() - 1, 2 * random.fraction() - 1};
    const int side = random.between(12, 40);
    const Bitmap tile = draw(side, side, [&](int x, int y) {
      return cut.x * (x - side / 2.0) + cut.y * (y - side / 2.0) > 0 ? 255 : 0;
    });
    Options options{.emit = chains_and_polygons};
    if (baked(tile.field(), options).polygons().size() != 1) continue;
    ++convex;
    options.pixels_per_meter = round % 2 == 0 ? 16 : 32;
    EXPECT_EQ(baked(tile.field(), options).polygons().size(), 1U) << round;
    EXPECT_TRUE(fits(tile, options)) << round;
    options.per_tile = true;
    EXPECT_EQ(baked(tile.field(), options).polygons().size(), 1U) << round;
  }
  EXPECT_GT(convex, 150);
}

TEST(Fit, ASpeckWithAHoleIsCountedOnce) {
  const Bitmap ring =
      draw(5, 5, [](int x, int y) { return std::max(std::abs(x - 2), std::abs(y - 2)) == 1 ? 255 : 0; });
  const Geometry geometry =
      baked(ring.field(), {.epsilon = 0, .emit = chains_and_polygons, .pixels_per_meter = 1000});
  EXPECT_TRUE(geometry.polygons().empty());
  EXPECT_LE(geometry.dropped().area, area_of(baked(ring.field(), {.epsilon = 0}).contours()[0].points));
}

TEST(Fit, AFloorStaysLevelBesideAShortEdge) {
  const Geometry geometry =
      baked(Bitmap(80, 20, 255).field(), {.epsilon = 0, .emit = Emit::chains, .pixels_per_meter = 200});
  const Points ring = in_pixels(geometry.chains()[0].points);
  EXPECT_EQ(std::ranges::count(ring, 0, &Point::y), 2);
  EXPECT_EQ(std::ranges::count(ring, 20, &Point::y), 2);
}

TEST(Fit, RealMapsLoseLittleAndNeedFewPieces) {
  double area = 0;
  double dropped = 0;
  double vertices = 0;
  double pieces = 0;
  Engine engine;
  Geometry geometry;
  const std::vector<std::filesystem::path> maps = real_maps();
  for (const std::filesystem::path& path : maps) {
    ASSERT_TRUE(engine.bake(read_image(path)->field(),
                            {.emit = Emit::contours | chains_and_polygons, .pixels_per_meter = 32},
                            geometry));
    for (const Contour& contour : geometry.contours()) {
      area += area_of(contour.points);
      vertices += static_cast<double>(contour.points.size());
    }
    dropped += geometry.dropped().area;
    pieces += static_cast<double>(geometry.polygons().size());
    std::vector<Ring> rings;
    EXPECT_TRUE(join_chains(geometry, rings)) << path;
  }
  EXPECT_LT(dropped / area, 0.00001);
  // The bundled map alone is mostly round caves, each vertex of which is a reflex corner that needs a cut.
  EXPECT_LE(pieces / vertices, maps.size() > 1 ? 0.41 : 0.6);
}

TEST(Meters, TerrainIsScaledPlacedAndMirrored) {
  const Geometry geometry =
      baked(Bitmap(48, 48, 255).field(), {.per_tile = true, .tile = 16, .pixels_per_meter = 8});
  const std::vector<BodyShapes> down =
      *to_terrain(geometry, chains_and_polygons, {.y_axis = YAxis::down, .origin = {10, 20}});
  const std::vector<BodyShapes> up = *to_terrain(geometry, chains_and_polygons, {.origin = {10, 20}});
  ASSERT_EQ(down.size(), 9U);
  EXPECT_EQ(down[4].position, (Meters{12, 22}));
  EXPECT_EQ(up[4].position, (Meters{12, 18}));
  constexpr float low = 0.0625F;
  constexpr float high = 2.0625F;
  EXPECT_EQ(down[4].polygons[0], (std::vector<Meters>{{low, low}, {high, low}, {high, high}, {low, high}}));
  EXPECT_EQ(up[4].polygons[0], (std::vector<Meters>{{low, -high}, {high, -high}, {high, -low}, {low, -low}}));
  EXPECT_EQ(down[1].chains[0].points, (std::vector<Meters>{{low, 0}, {high, 0}}));
  EXPECT_EQ(up[1].chains[0].points, (std::vector<Meters>{{high, 0}, {low, 0}}));
  EXPECT_GT(up[1].chains[0].prev.x, high);
}

TEST(Meters, WhatIsMissingIsNamed) {
  const Bitmap sprite = scenes::sprite(1);
  EXPECT_TRUE(fails_with(
      to_terrain(baked(sprite.field(), {.emit = chains_and_polygons}), chains_and_polygons).status(),
      ErrorCode::invalid_argument, "pixels_per_meter"));
  EXPECT_TRUE(fails_with(to_terrain(baked(sprite.field(), {.pixels_per_meter = 32}), Emit::chains).status(),
                         ErrorCode::invalid_argument, "no chains"));
  EXPECT_TRUE(fails_with(bake_sprite(Bitmap(8, 8).field(), {.bake = {.pixels_per_meter = 32}}).status(),
                         ErrorCode::degenerate, "no solid"));
}

}  // namespace
}  // namespace isohull::test
