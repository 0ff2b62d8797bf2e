// Debris, and the questions that bodies ask, in worlds with square corners, materials and triangles.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "isohull/option_table.hpp"
#include "live.hpp"
#include "support/baking.hpp"
#include "support/judge_surface.hpp"

namespace isohull::test {
namespace {

double area_of_polygons(const Geometry& geometry, std::optional<int> material = std::nullopt) {
  double area = 0;
  for (const Polygon& polygon : geometry.polygons()) {
    if (material.value_or(polygon.material) == polygon.material) area += area_of(polygon.points);
  }
  return area;
}

double area_of_triangles(const Geometry& geometry) {
  double area = 0;
  for (const Triangles& mesh : geometry.triangles()) {
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
      area += area_of(Ring{mesh.points[mesh.indices[first]], mesh.points[mesh.indices[first + 1]],
                           mesh.points[mesh.indices[first + 2]]});
    }
  }
  return area;
}

Geometry committed_shapes(World& world) {
  Engine engine({.threads = 1});
  Changes changes;
  EXPECT_TRUE(world.commit(engine, changes));
  return world.geometry();
}

/// A floor at y = 80, and a post on it that holds up a beam of 40 x 10 px across two seams. The beam's halves
/// have materials 1 and 2.
class SquareStyles : public testing::TestWithParam<OutlineStyle> {
 protected:
  static bool in_beam(int x, int y) { return x >= 20 && x < 60 && y >= 28 && y < 38; }

  Debris fell_the_beam() {
    const Snapshot before = world_.snapshot();
    EXPECT_TRUE(world_.write(30, 38, scenes::Bitmap(4, 42).field()));
    const Severed severed = *world_.cut_severed(engine_, before);
    EXPECT_EQ(severed.debris.size(), 1);
    return severed.debris.at(0);
  }

  World world_ = *World::from_field(
      scenes::draw(
          100, 100,
          [](int x, int y) { return y >= 80 || in_beam(x, y) || (x >= 30 && x < 34 && y >= 38) ? 255 : 0; })
          .field(),
      {.emit = chains_and_polygons | Emit::triangles,
       .tile = 32,
       .pixels_per_meter = 32,
       .outline = GetParam(),
       .with_materials = true},
      scenes::draw(100, 100, [](int x, int y) { return in_beam(x, y) ? 1 + x / 40 : 0; }).field());
  Engine engine_;
};

TEST_P(SquareStyles, DebrisKeepsItsCornersMaterialsAndTriangles) {
  const Debris cut = fell_the_beam();
  for (const Debris& beam : {cut, *Debris::decode(engine_, world_.options(), *cut.encode())}) {
    EXPECT_EQ(in_pixels(beam.hull()), (Points{{41, 1}, {41, 11}, {1, 11}, {1, 1}}));
    EXPECT_EQ(beam.area(), 400);
    EXPECT_EQ(beam.pose.position, (Point{40, 33}));
    EXPECT_NEAR(area_of_polygons(beam.geometry(), 1), 200, 10);  // A change of material may be 1 px off.
    EXPECT_EQ(area_of_polygons(beam.geometry(), 1) + area_of_polygons(beam.geometry(), 2), 400);
    EXPECT_EQ(area_of_triangles(beam.geometry()), 400);
  }
  EXPECT_EQ(area_of_polygons(committed_shapes(world_)), 100 * 20);
}

TEST_P(SquareStyles, SoDoItsParts) {
  const Breakage broken = *fell_the_beam().carve(
      engine_, Edit::carve(Brush::stamp(scenes::Bitmap(4, 30, 255).field(), {38, 20})));
  ASSERT_EQ(broken.parts.size(), 2);
  int material = 1;
  for (const Debris& part : broken.parts) {
    EXPECT_EQ(part.hull().size(), 4);
    EXPECT_EQ(area_of_polygons(part.geometry(), material++), 180);
    EXPECT_EQ(area_of_triangles(part.geometry()), 180);
  }
}

TEST_P(SquareStyles, StampedUprightItIsStillARectangle) {
  Debris beam = fell_the_beam();
  beam.pose = {{64, 60}, std::numbers::pi / 2};
  ASSERT_EQ(world_.stamp(beam)->added, 400);
  EXPECT_EQ(area_of_polygons(committed_shapes(world_)), 100 * 20 + 400);
  EXPECT_EQ(world_.nearest_surface({50, 30})->point, (Point{59, 40}));
  EXPECT_EQ(world_.ray_cast({0, 50}, {99, 50})->material, 1);
  EXPECT_EQ(world_.ray_cast({0, 70}, {99, 70})->material, 2);
}

TEST_P(SquareStyles, StampedAsBox2dLeavesItItJoinsTheGround) {
  Debris beam = fell_the_beam();
  const Snapshot bare = world_.snapshot();
  constexpr double skin = 0.02 * 32;
  for (int step = 0; step < 40; ++step) {
    beam.pose = {{50 + step / 7.0, 0}, step * 0.17};
    double lowest = -HUGE_VAL;
    for (const Vertex corner : beam.hull()) lowest = std::max(lowest, beam.to_world(corner.pixels()).y);
    beam.pose.position.y = 80 - skin - lowest;
    ASSERT_TRUE(world_.stamp(beam));
    EXPECT_TRUE(world_.cut_islands(engine_, world_.options().bounds)->empty()) << step;
    ASSERT_TRUE(world_.restore(bare));
  }
}

/// The way from a tile's corner to a sample's centre runs exactly through the corners of pixels.
TEST_P(SquareStyles, InsideIsRightAtSampleCentresAndOnSeams) {
  scenes::Random random(21);
  for (int round = 0; round < 12; ++round) {
    const scenes::Bitmap map = round % 2 == 0 ? scenes::noise(14, random.next()) : random_field(random, 24);
    World world = *World::from_field(map.field(), {.tile = random.between(2, 9), .outline = GetParam()});
    const SurfaceJudge judge(committed_shapes(world));
    for (int y = 0; y < map.height; ++y) {
      for (int x = 0; x < map.width; ++x) {
        const Point centre{x + 0.5, y + 0.5};
        if (judge.distance(centre) < 1e-3) continue;
        const bool expected =
            GetParam() == OutlineStyle::blocky ? map.at(x, y) > 127 : judge.is_inside(centre);
        ASSERT_EQ(world.is_inside_shapes(centre), expected) << round << centre;
        ASSERT_EQ(world.nearest_surface(centre).value_or(Hit()).distance < 0, expected) << round << centre;
      }
    }
  }
}

TEST_P(SquareStyles, RoomIsClearOfTheShapes) {
  scenes::Random random(22);
  for (int round = 0; round < 20; ++round) {
    const scenes::Bitmap map = random_field(random, 50);
    World world =
        *World::from_field(map.field(), {.epsilon = 0.5 * (round % 4), .tile = 16, .outline = GetParam()});
    const SurfaceJudge judge(committed_shapes(world));
    for (int body = 0; body < 8; ++body) {
      const Point centre{map.width * random.fraction(), map.height * random.fraction()};
      const double radius = 3 * random.fraction();
      const std::optional<Point> move =
          world.nearest_room(std::vector{RoundedPolygon{{centre}, radius}}, 100);
      ASSERT_TRUE(move || map.width < 16);  // The sky has room for a body that is narrower than the world.
      if (!move) continue;
      const Point room{centre.x + move->x, centre.y + move->y};
      ASSERT_TRUE(!judge.is_inside(room) && judge.distance(room) > radius) << round << room;
    }
  }
}

TEST_P(SquareStyles, ARectangleKeepsItsCornersWhereItMeetsTheFloor) {
  const scenes::Bitmap floor = scenes::draw(100, 100, [](int, int y) { return y >= 50 ? 255 : 0; });
  World world = *World::from_field(floor.field(), {.outline = GetParam()});
  for (const Edit& edit :
       {Edit::fill(Brush::rectangle({10, 34, 16, 16})), Edit::carve(Brush::rectangle({50, 50, 2, 9}))}) {
    const std::vector<std::byte> bytes = *edit.encode();
    EXPECT_LE(bytes.size(), 24U);
    ASSERT_TRUE(world.edit(*Edit::decode(bytes)));
  }
  const Geometry geometry = committed_shapes(world);
  std::vector<Point> corners;
  for (const Vertex point : geometry.chains()[0].points) corners.push_back(point.pixels());
  EXPECT_EQ(corners, (std::vector<Point>{{10, 34},
                                         {26, 34},
                                         {26, 50},
                                         {50, 50},
                                         {50, 59},
                                         {52, 59},
                                         {52, 50},
                                         {100, 50},
                                         {100, 100},
                                         {0, 100},
                                         {0, 50},
                                         {10, 50}}));
  for (const Rect bad : {Rect{0, 0, 0, 1}, {0, 0, 1, -1}, {0, 0, 4097, 4096}, {9'000'000, 0, 1, 1}})
    EXPECT_FALSE(Brush::rectangle(bad));
}

TEST_P(SquareStyles, SeveredPiecesAreThoseOfASmoothWorld) {
  scenes::Random random(23);
  const scenes::Bitmap map = scenes::noise(60);
  World smooth = *World::from_field(map.field(), {.tile = 16});
  World square = *World::from_field(map.field(), {.tile = 16, .outline = GetParam()});
  std::size_t pieces = 0;
  for (int round = 0; round < 30; ++round) {
    const Edit edit = Edit::carve(scenes::random_edit(random, smooth.options().bounds, 16).brush);
    const auto severed_from = [&](World& world) {
      const Snapshot before = world.snapshot();
      EXPECT_TRUE(world.edit(edit));
      return world.cut_severed(engine_, before)->debris;
    };
    const std::vector<Debris> debris = severed_from(square);
    ASSERT_EQ(debris.size(), severed_from(smooth).size());
    ASSERT_EQ(square.state_hash(), smooth.state_hash());
    for (const Debris& piece : debris) {
      EXPECT_EQ(std::ranges::count(piece.geometry().contours(), false, &Contour::hole), 1);
      if (GetParam() != OutlineStyle::blocky) continue;
      const auto* samples = static_cast<const std::uint8_t*>(piece.samples().samples());
      EXPECT_EQ(piece.area(),
                std::count_if(samples, samples + piece.samples().width() * piece.samples().height(),
                              [](std::uint8_t sample) { return sample > 127; }));
    }
    pieces += debris.size();
    const Options fresh{.per_tile = true, .tile = 16, .outline = GetParam()};
    scenes::Bitmap left(60, 60);
    ASSERT_TRUE(square.read(square.options().bounds, left.samples));
    ASSERT_EQ(committed_shapes(square).hash(), baked(left.field(), fresh).hash());
  }
  EXPECT_GT(pieces, 30);
}

INSTANTIATE_TEST_SUITE_P(Loose, SquareStyles, testing::Values(OutlineStyle::sharp, OutlineStyle::blocky),
                         [](const auto& style) { return std::string(name(style.param)); });

TEST(NearestRoom, IgnoresEpsilonInABlockyWorld) {
  const scenes::Bitmap floor = scenes::draw(60, 60, [](int, int y) { return y >= 40 ? 255 : 0; });
  const World world = *World::from_field(floor.field(), {.epsilon = 9, .outline = OutlineStyle::blocky});
  EXPECT_EQ(world.nearest_room(std::vector{RoundedPolygon{{{30.5, 45}}, 5}}, 50), (Point{0, -10}));
}

TEST(NearestRoom, InABlockyWorldIsAsTightAsTheBody) {
  const scenes::Bitmap tunnel = scenes::draw(60, 60, [](int x, int y) {
    const bool is_open = y < 10 || (y >= 40 && y < 43 && x > 31);
    return is_open ? 0 : 255;
  });
  const World world =
      *World::from_field(tunnel.field(), {.pixels_per_meter = 1, .outline = OutlineStyle::blocky});
  const auto room_for = [&](double top, double bottom) {
    const RoundedPolygon box{{{30.1, top}, {31.9, top}, {31.9, bottom}, {30.1, bottom}}};
    return world.nearest_room({&box, 1}, 50);
  };
  EXPECT_EQ(room_for(40.1, 43.001), (Point{2, 0}));
  EXPECT_EQ(room_for(39.9, 43), (Point{0, -33}));
  EXPECT_TRUE(world.nearest_room(std::vector{RoundedPolygon{{{20, 12}}, 0}}, 50));
  EXPECT_FALSE(room_for(NAN, 43));
}

}  // namespace
}  // namespace isohull::test
