// Carving large pieces in place, shattering and slicing, and the colours and damage of debris.
#include <cmath>
#include <numbers>
#include <set>

#include "geos.hpp"
#include "isohull/physics.hpp"
#include "world/solid_map.hpp"

namespace isohull::test {
namespace {

const Anchors no_anchors{false, false, false, false};

Rgba dye_at(int x, int y) { return {static_cast<std::uint8_t>(x), static_cast<std::uint8_t>(y), 77, 255}; }

/// Its colours tell where each pixel is, and it has three materials.
World dyed_world(const scenes::Bitmap& map, const Options& options = {.pixels_per_meter = 32}) {
  const auto picture = scenes::draw<Rgba>(map.width, map.height, dye_at);
  return *World::from_field(
      map.field(), options,
      scenes::draw(map.width, map.height, [](int x, int y) { return (x + y) / 90 % 3; }).field(),
      {reinterpret_cast<const std::uint8_t*>(picture.samples.data()), map.width, map.height});
}

scenes::Bitmap framed_box(int width, int height) {
  return scenes::draw(width + 2, height + 2,
                      [=](int x, int y) { return x > 0 && y > 0 && x <= width && y <= height ? 255 : 0; });
}

Debris largest_piece_of(World& world, Engine& engine) {
  return std::ranges::max(*world.cut_islands(engine, world.options().bounds, no_anchors), {}, &Debris::area);
}

Rgba colour_of_piece(const Debris& debris, int x, int y) {
  std::array<std::uint8_t, 4> rgba{};
  EXPECT_TRUE(debris.read_colours({x, y, 1, 1}, rgba));
  return {rgba[0], rgba[1], rgba[2], rgba[3]};
}

/// Calls `visit(x, y, material)` for each solid sample.
template <class Visit>
void visit_solid_samples(const Debris& debris, const Visit& visit) {
  const auto* samples = static_cast<const std::uint8_t*>(debris.samples().samples());
  const auto* materials = static_cast<const std::uint8_t*>(debris.materials().samples());
  const Rect frame = debris.frame();
  for (int index = 0; index < frame.width * frame.height; ++index) {
    if (samples[index] > 127) visit(index % frame.width, index / frame.width, materials[index]);
  }
}

Shape shape_in_world(const Debris& debris) {
  std::vector<Shape> polygons;
  for (const auto& [id, polygon] : debris.polygons()) {
    Points points = in_pixels(polygon.points);
    for (Point& point : points) point = debris.to_world(point);
    polygons.push_back(Shape::filled(points));
  }
  return Shape::union_of(polygons);
}

std::vector<std::uint64_t> polygon_ids(const Debris& debris) {
  std::vector<std::uint64_t> ids;
  for (const DebrisPolygon& polygon : debris.polygons()) ids.push_back(polygon.id);
  return ids;
}

void expect_measures_of_its_samples(const Debris& debris) {
  std::map<std::uint8_t, std::array<double, 4>> sums;
  visit_solid_samples(debris, [&](int x, int y, std::uint8_t material) {
    auto& [area, all_x, all_y, squares] = sums[material];
    area += 1;
    all_x += x + 0.5;
    all_y += y + 0.5;
    squares += (x + 0.5) * (x + 0.5) + (y + 0.5) * (y + 0.5) + 1.0 / 6;
  });
  ASSERT_EQ(debris.mass_by_material().size(), sums.size());
  for (const MaterialMass& mass : debris.mass_by_material()) {
    const auto [area, all_x, all_y, squares] = sums[mass.material];
    EXPECT_EQ(mass.area, area);
    EXPECT_NEAR(mass.centroid.x, all_x / area, 1e-9);
    EXPECT_NEAR(mass.centroid.y, all_y / area, 1e-9);
    EXPECT_NEAR(mass.inertia, squares - (all_x * all_x + all_y * all_y) / area, 1e-9 * squares);
  }
}

/// Unturned, and with its corner at (0, 0), a piece is carved as a world of its samples is.
TEST(ALargePiece, IsCarvedAsAWorldIsAndEqualsItsDecodedCopy) {
  Engine engine;
  int splits = 0;
  for (std::uint64_t seed = 0; seed < 3; ++seed) {
    scenes::Random random(seed);
    World world = dyed_world(framed_box(400, 270),
                             {.pixels_per_meter = 32, .outline = static_cast<OutlineStyle>(seed)});
    const Snapshot whole = world.snapshot();
    Debris piece = largest_piece_of(world, engine);
    ASSERT_TRUE(world.restore(whole));
    for (int step = 0; step < 14; ++step) {
      SCOPED_TRACE(testing::Message() << "seed " << seed << ", step " << step);
      const Point from{400 * random.fraction(), step % 2 == 0 ? -5 : 270 * random.fraction()};
      Edit edit = Edit::carve(
          Brush::capsule(from, {step % 4 < 2 ? -5 : 400 * random.fraction(), 130 * random.fraction()}, 3));
      if (step % 5 == 4) edit = Edit::paint(edit.brush, {200, 0, 0, 128});
      if (step % 3 == 2) edit.strengths = {{1, 2}};
      piece.pose = {piece.centroid(), 0};
      const Breakage breakage = *piece.carve(engine, edit);
      const EditReport report = *world.edit(edit);
      ASSERT_EQ(breakage.report.removed, report.removed);
      ASSERT_EQ(breakage.report.damaged, report.damaged);
      const std::vector<Debris> expected = *world.cut_islands(engine, world.options().bounds, no_anchors);
      ASSERT_EQ(breakage.parts.size(), expected.size());
      for (std::size_t part = 0; part < expected.size(); ++part)
        ASSERT_EQ(solid_samples_of(breakage.parts[part]), solid_samples_of(expected[part]));
      ASSERT_TRUE(breakage.kept);
      piece = breakage.parts[*breakage.kept];
      ASSERT_TRUE(world.stamp(expected[*breakage.kept]));
      ASSERT_EQ(piece.frame(), world.options().bounds);
      splits += expected.size() > 1 ? 1 : 0;
    }
    std::vector<std::uint8_t> colours(402 * 272 * 4);
    ASSERT_TRUE(world.read_colours(world.options().bounds, colours));
    // The world also keeps faint samples that are beside no ground.
    for (std::size_t index = 0; index < colours.size(); ++index) {
      if (static_cast<const std::uint8_t*>(piece.samples().samples())[index / 4] == 0) colours[index] = 0;
    }
    EXPECT_TRUE(std::ranges::equal(colours, std::span(piece.colours().rgba, colours.size())));
    expect_measures_of_its_samples(piece);
    piece.pose = {piece.centroid(), 0};
    EXPECT_NEAR(shape_in_world(piece).area(), piece.area(), 1e-3);
    const BodyShapes body = *to_body(piece.geometry(), BodyOutline::pieces, YAxis::down);
    EXPECT_NEAR(body.pivot.x, piece.centroid().x, 0.5);
    EXPECT_NEAR(body.unit_mass.inertia * std::pow(32, 4) / piece.inertia(), 1, 0.01);

    const Debris copy = *Debris::decode(engine, world.options(), *piece.encode());
    EXPECT_EQ(polygon_ids(copy), polygon_ids(piece));
    EXPECT_TRUE(copy.centroid() == piece.centroid() && copy.area() == piece.area() &&
                copy.inertia() == piece.inertia());
    EXPECT_TRUE(*copy.encode() == *piece.encode());
    EXPECT_TRUE(std::ranges::equal(colours, std::span(copy.colours().rgba, colours.size())));
  }
  EXPECT_GE(splits, 6);
}

TEST(ALargePiece, KeepsThePolygonsThatANickMissesUntilItIsACrumb) {
  Engine engine;
  World world = *World::from_field(framed_box(1000, 300).field(), {.pixels_per_meter = 32});
  const Debris slab = largest_piece_of(world, engine);
  EXPECT_TRUE(!slab.has_colours() && slab.colours().rgba == nullptr);
  const Breakage nicked = *slab.carve(engine, scenes::crater({450, 0}, 10));
  ASSERT_EQ(nicked.kept, 0U);
  const std::vector<std::uint64_t> old_ids = polygon_ids(slab);
  for (const auto& [id, polygon] : nicked.parts[0].polygons())
    EXPECT_EQ(std::ranges::count(old_ids, id), (polygon.tile == TileCoord{3, 0} ? 0 : 1));
  EXPECT_NEAR(nicked.parts[0].to_world({7, 9}).x, slab.to_world({7, 9}).x, 1e-9);

  const Breakage crumb = *slab.carve(engine, carved_box({21, 0, 1000, 302}));
  EXPECT_FALSE(crumb.kept);
  EXPECT_EQ(crumb.parts.at(0).frame(), (Rect{0, 0, 22, 302}));
  EXPECT_EQ(world.debris_count(), 1U);
}

/// Each solid sample of the whole must be in one part, with its colour and material.
void expect_parts_to_make_up(const Debris& whole, const Breakage& breakage) {
  scenes::Grid<int> materials(whole.frame().width, whole.frame().height, -1);
  visit_solid_samples(whole, [&](int x, int y, int material) { materials.at(x, y) = material; });
  double area_apart = 0;
  std::vector<Shape> shapes;
  for (const Debris& part : breakage.parts) {
    const Point corner = whole.to_local(part.to_world({0, 0}));
    const auto left = static_cast<int>(std::lround(corner.x));
    const auto top = static_cast<int>(std::lround(corner.y));
    int wrong = 0;
    visit_solid_samples(part, [&](int x, int y, int material) {
      if (std::exchange(materials.at(left + x, top + y), -1) != material) ++wrong;
      if (x % 5 == 0 && colour_of_piece(part, x, y) != colour_of_piece(whole, left + x, top + y)) ++wrong;
    });
    EXPECT_EQ(wrong, 0);
    EXPECT_LE(std::ranges::count(part.geometry().contours(), false, &Contour::hole), 1);
    const Point arm{part.pose.position.x - whole.pose.position.x,
                    part.pose.position.y - whole.pose.position.y};
    EXPECT_NEAR(part.motion.velocity.x, whole.motion.velocity.x - whole.motion.spin * arm.y, 1e-9);
    EXPECT_NEAR(part.motion.velocity.y, whole.motion.velocity.y + whole.motion.spin * arm.x, 1e-9);
    if (part.polygons().empty()) continue;
    area_apart += shapes.emplace_back(shape_in_world(part)).area();
  }
  EXPECT_EQ(std::ranges::count(materials.samples, -1), std::ssize(materials.samples));
  EXPECT_NEAR(Shape::union_of(shapes).area(), area_apart, 0.5);
}

TEST(Shards, MakeUpTheWholeAndDoNotOverlap) {
  Engine engine;
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    SCOPED_TRACE(seed);
    World world = dyed_world(seed % 2 == 0 ? framed_box(280, 60) : scenes::caves(130, seed));
    Debris whole = largest_piece_of(world, engine);
    ASSERT_TRUE(world.set_debris({&whole, 1}));
    whole.pose = {{500, -40}, 0.7 * static_cast<double>(seed)};
    whole.motion = {{3, 4}, 2};
    const Breakage shattered = *whole.shatter(engine, whole.pose.position, 12, seed);
    EXPECT_GE(shattered.parts.size(), 12U);
    EXPECT_FALSE(shattered.kept);
    EXPECT_EQ(world.debris_count(), shattered.parts.size());
    expect_parts_to_make_up(whole, shattered);
    const Breakage sliced = *whole.slice(engine, {300, -200}, {700, 130});
    EXPECT_GE(sliced.parts.size(), 2U);
    expect_parts_to_make_up(whole, sliced);
  }
}

TEST(Shards, AreSmallerNearTheCentreAndNeedSensibleArguments) {
  Engine engine;
  World world = *World::from_field(framed_box(200, 200).field());
  const Debris pane = largest_piece_of(world, engine);
  const std::vector<Debris> shards = pane.shatter(engine, {20, 20}, 60)->parts;
  EXPECT_GT(
      std::ranges::count_if(
          shards, [](const Debris& shard) { return shard.pose.position.x + shard.pose.position.y < 200; }),
      42);
  EXPECT_NE(polygon_ids(pane.shatter(engine, {20, 20}, 60, 1)->parts[0]), polygon_ids(shards[0]));
  EXPECT_EQ(pane.shatter(engine, {20, 20}, 1)->kept, 0U);
  EXPECT_TRUE(fails_with(pane.shatter(engine, {}, 0).status(), ErrorCode::invalid_argument, "shards"));
  EXPECT_TRUE(
      fails_with(pane.shatter(engine, {std::nan(""), 0}, 5).status(), ErrorCode::invalid_argument, "point"));
  EXPECT_TRUE(fails_with(pane.slice(engine, {}, {1e30, 0}).status(), ErrorCode::invalid_argument, "point"));
}

TEST(Shards, KeepTheirMassWhenStampedAtAnyAngleOrSunkInALittle) {
  Engine engine;
  World quarry = *World::from_field(framed_box(120, 120).field());
  World world =
      *World::from_field(scenes::draw(300, 300, [](int, int y) { return y >= 200 ? 255 : 0; }).field());
  const Snapshot bare = world.snapshot();
  scenes::Random random(3);
  Breakage breakage = *largest_piece_of(quarry, engine).shatter(engine, {60, 60}, 20);
  for (Debris& shard : breakage.parts) {
    shard.pose = {{150 + random.fraction(), 0}, 7 * random.fraction()};
    double lowest = 0;
    for (const Vertex corner : shard.hull()) lowest = std::max(lowest, shard.to_world(corner.pixels()).y);
    shard.pose.position.y = 201 - lowest;
    const auto samples = static_cast<double>(solid_samples_of(shard));
    EXPECT_NEAR(static_cast<double>(world.stamp(shard)->added), samples, 2 + samples / 200);
    EXPECT_EQ(world.stamp(shard)->added, 0U);
    ASSERT_TRUE(world.restore(bare));
  }
}

TEST(ASlice, CutsOnlyWhereItPassesRightThrough) {
  Engine engine;
  const auto horseshoe = [](int x, int y) { return y >= 80 || x < 20 || x >= 80 ? 255 : 0; };
  World world = *World::from_field(scenes::draw(100, 100, horseshoe).field());
  const Debris piece = largest_piece_of(world, engine);
  EXPECT_EQ(piece.slice(engine, {-5, 30}, {10, 30})->kept, 0U);
  EXPECT_EQ(piece.slice(engine, {10, 30}, {10, 30})->kept, 0U);
  EXPECT_EQ(piece.slice(engine, {-5, 30}, {105, 30})->parts.size(), 3U);
  const std::vector<Debris> parts = piece.slice(engine, {-5, 30}, {90, 30})->parts;
  ASSERT_EQ(parts.size(), 2U);
  EXPECT_EQ(solid_samples_of(parts[0]), 20 * 30);
}

class DyedSlab : public testing::Test {
 protected:
  Rgba colour_at(int x, int y) const {
    std::array<std::uint8_t, 4> rgba{};
    EXPECT_TRUE(world_.read_colours({x, y, 1, 1}, rgba));
    return {rgba[0], rgba[1], rgba[2], rgba[3]};
  }
  Debris cut() { return world_.cut_islands(engine_, Rect{50, 50, 1, 1})->at(0); }
  static Edit hit(Point centre) {
    Edit edit = scenes::crater(centre, 5);
    edit.strengths = {{0, 2}, {1, 2}, {2, 2}};
    return edit;
  }

  World world_ = dyed_world(scenes::draw(200, 200, [](int x, int y) {
    return y >= 180 || (x >= 40 && x < 100 && y >= 40 && y < 60) ? 255 : 0;
  }));
  Engine engine_;
};

TEST_F(DyedSlab, TakesItsColoursAndDamageAwayAndBringsThemBack) {
  ASSERT_TRUE(world_.edit(hit({50, 50})) && world_.edit(scenes::crater({90, 40}, 6.3)));
  const std::uint64_t before = world_.state_hash();
  const Debris slab = cut();
  EXPECT_EQ(colour_at(70, 50), Rgba());
  EXPECT_EQ(colour_of_piece(slab, 31, 11), dye_at(70, 50));
  EXPECT_EQ(colour_of_piece(slab, 0, 0), Rgba());
  EXPECT_EQ(colour_of_piece(slab, -9, 500), Rgba());
  std::array<std::uint8_t, 5> wrong{};
  EXPECT_TRUE(fails_with(slab.read_colours({0, 0, 1, 1}, wrong), ErrorCode::invalid_argument, "4 bytes"));
  const Debris copy = *Debris::decode(engine_, world_.options(), *slab.encode());
  EXPECT_NEAR(static_cast<double>(copy.carve(engine_, hit({50, 50}))->report.removed[1]), 78, 4);
  ASSERT_TRUE(world_.stamp(copy));
  EXPECT_EQ(world_.state_hash(), before);
  EXPECT_EQ(world_.debris_count(), 0U);
}

TEST_F(DyedSlab, IsStampedTurnedAndWeldedWithItsColoursAndDamage) {
  Debris slab = cut().carve(engine_, hit({50, 50}))->parts.at(0);
  slab.pose = {{150, 148}, std::numbers::pi / 2};
  ASSERT_GT(world_.stamp(slab)->added, 1200U);
  EXPECT_EQ(colour_at(150, 168), dye_at(90, 49));
  EXPECT_NEAR(static_cast<double>(world_.edit(hit({150, 128}))->removed[1]), 78, 4);
  for (int x = 130; x < 170; ++x) {
    const Rgba colour = colour_at(x, 179);
    EXPECT_EQ(colour.alpha == 255 && colour.red == 99, world_.ground_at({x + 0.5, 179.5})->solid);
  }
}

}  // namespace
}  // namespace isohull::test
