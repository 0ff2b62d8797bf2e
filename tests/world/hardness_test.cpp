#include <algorithm>
#include <cmath>

#include "support/layers.hpp"
#include "support/messages.hpp"

namespace isohull::test {
namespace {

constexpr std::uint8_t granite = 2;

/// A ball of granite with a soft edge. The air round it has material 0, as in a map of materials.
World granite_ball(const Options& options) {
  constexpr int side = 128;
  World soft = *World::blank({{0, 0, side, side}, options});
  EXPECT_TRUE(soft.load(soft.options().bounds) && soft.edit(Edit::fill(Brush::circle({64.3, 64}, 48.2))));
  SeenGround ground(soft);
  const double level = soft.options().shapes.level.value_or(0);
  for (std::size_t index = 0; index < ground.samples.size(); ++index)
    ground.materials[index] = (ground.samples[index] > level) != options.invert ? granite : 0;
  return *World::from_field({ground.samples.data(), side, side}, options,
                            {ground.materials.data(), side, side});
}

std::uint64_t hash_of_shapes(World& world) {
  Engine engine({.threads = 1});
  Changes changes;
  EXPECT_TRUE(world.commit(engine, changes));
  return world.geometry().hash();
}

TEST(Hardness, RockHoldsUntilItsLastHitAndThenHasThePlainCrater) {
  const Result<Brush> brush = Brush::circle({60.4, 20.3}, 17.6);
  for (const Options& options :
       {Options{.tile = 16}, Options{.level = 10.5, .tile = 5}, Options{.level = 250, .tile = 64},
        Options{.level = 80, .invert = true, .tile = 16}, Options{.tile = 16, .outline = OutlineStyle::sharp},
        Options{.tile = 16, .outline = OutlineStyle::blocky}}) {
    World plain = granite_ball(options);
    const std::uint64_t untouched = hash_of_shapes(plain);
    const std::uint64_t area = plain.edit(Edit::carve(brush))->removed[granite];
    for (const std::vector<std::uint8_t>& powers :
         {std::vector<std::uint8_t>{1, 1, 1}, {3}, {2, 1}, {1, 2}, {2, 255}}) {
      SCOPED_TRACE(testing::PrintToString(powers) + " at " + std::to_string(options.level.value_or(0)));
      World world = granite_ball(options);
      for (const std::uint8_t power : std::span(powers).first(powers.size() - 1)) {
        const EditReport report = *world.edit(hard_carve(brush, power, {{granite, 3}}));
        EXPECT_EQ(report.damaged, area);
        EXPECT_EQ(report.removed[granite], 0U);
        EXPECT_EQ(hash_of_shapes(world), untouched);
      }
      const EditReport last = *world.edit(hard_carve(brush, powers.back(), {{granite, 3}}));
      EXPECT_EQ(last.removed[granite], area);
      EXPECT_EQ(last.damaged, 0U);
      EXPECT_EQ(hash_of_shapes(world), hash_of_shapes(plain));
      EXPECT_EQ(std::ranges::max(SeenGround(world).damage), 0);
    }
  }
}

TEST(Hardness, TheStrongestTakes255Hits) {
  World world = granite_ball({});
  const Edit hit = hard_carve(Brush::circle({64, 64}, 3), 1, {{granite, 255}});
  int hits = 0;
  for (; hits < 300 && world.ground_at({64, 64}).value_or(Ground()).solid; ++hits)
    ASSERT_TRUE(world.edit(hit));
  EXPECT_EQ(hits, 255);
}

/// Ground goes where three of the discs overlap, so the outline is where the third least distance is 0.
TEST(Hardness, ScatteredHitsLeaveTheOutlineOfTheirOverlap) {
  constexpr double radius = 20;
  scenes::Random random(3);
  const auto somewhere = [&] { return 54 + static_cast<double>(random.next() % 2000) / 100; };
  std::vector<double> errors;
  for (int round = 0; round < 30; ++round) {
    World world = granite_ball({.epsilon = 0, .emit = Emit::chains, .tile = 32, .pixels_per_meter = 1});
    std::vector<Point> centres(3 + static_cast<std::size_t>(round % 3));
    for (Point& centre : centres) {
      centre = {somewhere(), somewhere()};
      ASSERT_TRUE(world.edit(hard_carve(Brush::circle(centre, radius), 1, {{granite, 3}})));
    }
    hash_of_shapes(world);
    const Geometry geometry = world.geometry();
    for (const Chain& chain : geometry.chains()) {
      for (const Vertex vertex : chain.points) {
        const Point point = vertex.pixels();
        if (std::hypot(point.x - 64, point.y - 64) > 45) continue;
        std::vector<double> distances;
        distances.reserve(centres.size());
        for (const Point centre : centres)
          distances.push_back(std::hypot(point.x - centre.x, point.y - centre.y));
        std::ranges::sort(distances);
        errors.push_back(std::abs(distances[2] - radius));
      }
    }
  }
  // An outline that followed the pixels would be a quarter of one out, as a rule.
  std::ranges::sort(errors);
  ASSERT_GT(errors.size(), 2000U);
  EXPECT_LT(errors[errors.size() / 2], 0.01);
  EXPECT_LT(errors[errors.size() * 9 / 10], 0.1);
  EXPECT_LT(errors.back(), 1);
}

TEST(Hardness, DamageIsRedrawnAndAFillOrAWriteMendsIt) {
  World world = granite_ball({.tile = 128});
  Engine engine;
  Changes changes;
  ASSERT_TRUE(world.commit(engine, changes));
  const std::uint64_t whole = world.state_hash();
  const SeenGround ground(world);
  const Edit hit = hard_carve(Brush::rectangle({50, 60, 9, 4}), 1, {{granite, 2}});
  ASSERT_TRUE(world.edit(hit) && world.commit(engine, changes));
  EXPECT_EQ(changes.redraw, (std::vector<Rect>{{50, 60, 9, 4}}));
  EXPECT_NE(world.state_hash(), whole);
  EXPECT_EQ(world.edit(Edit::fill(hit.brush))->changed, (Rect{50, 60, 9, 4}));
  EXPECT_EQ(world.state_hash(), whole);
  ASSERT_TRUE(world.edit(hit) && world.write(0, 0, {ground.samples.data(), 128, 128}));
  EXPECT_EQ(world.state_hash(), whole);
}

TEST(Hardness, APowerOrAStrengthOf0IsRefused) {
  World world = granite_ball({});
  const Result<Brush> brush = Brush::circle({9, 9}, 3);
  EXPECT_TRUE(
      fails_with(world.edit(hard_carve(brush, 0, {})).status(), ErrorCode::invalid_argument, "power"));
  EXPECT_TRUE(
      fails_with(hard_carve(brush, 1, {{4, 0}}).encode().status(), ErrorCode::invalid_argument, "strength"));
}

TEST(Hardness, EditsTravelWithTheirPowerAndColour) {
  const Result<Brush> brush = Brush::circle({1, 2}, 3);
  Edit sparing = Edit::paint(brush, {1, 2, 3, 4});
  sparing.spare = {7};
  const std::pair<Edit, std::string> stored[] = {
      {hard_carve(brush, 2, {{0, 9}, {200, 3}}), "45020402040009c80300800480088006"},
      {sparing, "450203010203040080048008800607"},
      {Edit::fill(brush, 5, Rgba{9, 8, 7, 6}), "450202090807060480048008800605"}};
  for (const auto& [edit, hex] : stored) {
    const Bytes bytes = *edit.encode();
    EXPECT_EQ(in_hex({bytes.begin(), bytes.end() - 4}), hex);
    const Edit got = *Edit::decode(bytes);
    EXPECT_EQ(std::tie(got.operation, got.material, got.spare, got.colour, got.power, got.strengths),
              std::tie(edit.operation, edit.material, edit.spare, edit.colour, edit.power, edit.strengths));
    expect_damage_refused(bytes, [](const Bytes& other) { return Edit::decode(other).status(); });
  }
}

}  // namespace
}  // namespace isohull::test
