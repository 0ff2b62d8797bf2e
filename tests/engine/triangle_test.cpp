// Triangles for drawing.
#include <algorithm>
#include <cmath>

#include "support/files.hpp"
#include "support/judge_styles.hpp"

namespace isohull::test {
namespace {

using scenes::Bitmap;

double least_angle_in_degrees(Vertex a, Vertex b, Vertex c) {
  const auto angle = [](Vertex at, Vertex from, Vertex to) {
    const double along = static_cast<double>(from.x - at.x) * (to.x - at.x) +
                         static_cast<double>(from.y - at.y) * (to.y - at.y);
    return std::atan2(static_cast<double>(corner(at, from, to)), along) * 180 / M_PI;
  };
  return std::min({angle(a, b, c), angle(b, c, a), angle(c, a, b)});
}

TEST(Triangles, CoverRandomFieldsExactlyAndAreNotFitted) {
  scenes::Random random(170);
  for (int round = 0; round < 900; ++round) {
    const Bitmap bitmap = round % 30 < 3 ? scenes::caves(256, random.next()) : random_field(random, 30);
    const Bitmap materials = round % 4 == 0 ? random_materials(random, bitmap.width, bitmap.height)
                                            : Bitmap(bitmap.width, bitmap.height);
    Options options{.epsilon = random.between(0, 4) / 2.0,
                    .min_area = round % 7 == 0 ? 3.0 : 0.0,
                    .emit = Emit::chains,
                    .per_tile = round % 2 == 0,
                    .tile = random.between(3, bitmap.width + 3),
                    .outline = static_cast<OutlineStyle>(round % 3)};
    const Geometry unfitted = *bake_with_materials(bitmap.field(), materials.field(), options);
    options.emit = round % 5 == 0 ? Emit::triangles : Emit::triangles | chains_and_polygons;
    options.pixels_per_meter = random.between(0, 2) * 40;
    ASSERT_TRUE(triangles_fill(*bake_with_materials(bitmap.field(), materials.field(), options), unfitted))
        << "round " << round;
  }
}

TEST(Triangles, ComeAsOneEntryForEachOuterRingOrTile) {
  const Bitmap rings = scenes::nested_rings(64);
  const Geometry whole = baked(rings.field(), {.emit = Emit::contours | Emit::triangles});
  std::vector<Vertex> starts;
  for (const Contour& contour : whole.contours()) {
    if (!contour.hole) starts.push_back(contour.points[0]);
  }
  EXPECT_TRUE(std::ranges::equal(whole.triangles(), starts, {},
                                 [](const Triangles& mesh) { return mesh.points[0]; }));

  const Geometry tiled =
      baked(Bitmap(48, 48, 255).field(), {.emit = Emit::triangles, .per_tile = true, .tile = 16});
  ASSERT_EQ(tiled.triangles().size(), 9U);
  const Triangles& middle = tiled.triangles()[4];
  EXPECT_TRUE((middle.tile == TileCoord{1, 1} && middle.origin == Point{16, 16}));
  EXPECT_TRUE(
      std::ranges::equal(middle.positions, std::array{0.5F, 0.5F, 16.5F, 0.5F, 16.5F, 16.5F, 0.5F, 16.5F}));
  EXPECT_EQ(middle.indices.size(), 6U);
}

/// It lies in the middle one of nine tiles.
Bitmap crater_in_solid_ground() {
  return scenes::draw(384, 384, [](int x, int y) {
    return std::clamp((std::hypot(x - 180.3, y - 200.2) - 20) * 255 + 127.5, 0.0, 255.0);
  });
}

TEST(Triangles, PolygonsGetNoFanFromATilesCornerEither) {
  const auto pieces_at_corner = [](OutlineStyle style) {
    const Geometry geometry =
        baked(crater_in_solid_ground().field(), {.epsilon = 0.125, .per_tile = true, .outline = style});
    return std::ranges::count_if(geometry.polygons(), [](const Polygon& polygon) {
      return polygon.tile == TileCoord{1, 1} && polygon.points[0].pixels() == Point{128.5, 128.5};
    });
  };
  EXPECT_LE(pieces_at_corner(OutlineStyle::smooth), 4);
  EXPECT_LE(pieces_at_corner(OutlineStyle::sharp), 4);
}

TEST(Triangles, ACraterGetsNoFanOfSliversFromItsTilesCorners) {
  const Geometry geometry =
      baked(crater_in_solid_ground().field(), {.epsilon = 0.125, .emit = Emit::triangles, .per_tile = true});
  const Triangles& mesh = geometry.triangles()[4];
  int slivers = 0;
  for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
    const auto at = [&](std::size_t number) { return mesh.points[mesh.indices[i + number]]; };
    if (least_angle_in_degrees(at(0), at(1), at(2)) < 5) ++slivers;
  }
  EXPECT_GT(mesh.points.size(), 30U);
  // Plain Delaunay joins each edge of the crater to a corner, by a sliver.
  EXPECT_LE(4 * slivers, std::ssize(mesh.points));
  for (std::uint32_t index = 0; index < mesh.points.size(); ++index) {
    const Point at = mesh.points[index].pixels();
    if (at.x != 128.5 && at.x != 256.5) continue;
    EXPECT_LE(std::ranges::count(mesh.indices, index), 6)
        << at;  // Two on the hub, and fewer than a fan on each side.
  }
}

TEST(Triangles, NorDoesABlockyOne) {
  const Geometry geometry =
      baked(crater_in_solid_ground().field(),
            {.emit = Emit::triangles, .per_tile = true, .outline = OutlineStyle::blocky});
  const Triangles& mesh = geometry.triangles()[4];
  for (std::uint32_t index = 0; index < mesh.points.size(); ++index) {
    const Point at = mesh.points[index].pixels();
    const bool is_tile_corner = at.x == 128.5 || at.x == 256.5;
    EXPECT_LE(std::ranges::count(mesh.indices, index), is_tile_corner ? 6 : 14) << at;
  }
}

}  // namespace
}  // namespace isohull::test
