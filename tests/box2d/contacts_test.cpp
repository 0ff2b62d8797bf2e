// An edit leaves alone the bodies that it does not reach.
#include <set>

#include "box2d/stage.hpp"
#include "live.hpp"

namespace isohull::test {
namespace {

constexpr double crate_half_side = 0.3 * scale;

World world_of(const scenes::Bitmap& map, Options options = {}) {
  options.pixels_per_meter = scale;
  return *World::from_field(map.field(), options);
}

scenes::Bitmap level_floor() {
  return scenes::draw(512, 256, [](int, int y) { return y >= 100 ? 255 : 0; });
}

/// Low, uneven hills with soft edges, whose simplified outline a crater changes from end to end.
scenes::Bitmap rolling_ground(double phase) {
  return scenes::draw(512, 256, [&](int x, int y) {
    const double surface = 80 + 4 * std::sin(x / 37.0 + phase) + std::sin(x / 11.0 + 3 * phase);
    return std::clamp(127.5 + 128 * (y + 0.5 - surface), 0.0, 255.0);
  });
}

double surface_at(const World& world, double x) { return world.ray_cast({x, -10}, {x, 250}).value().point.y; }

/// Returns whether all its crates have fallen asleep.
bool build_stack(Stage& stage, double x, int crates) {
  const double ground = surface_at(stage.world, x) - 3;
  for (int crate = 0; crate < crates; ++crate)
    stage.simulation.add_box(to_world(x, ground - (2 * crate + 1) * (crate_half_side + 0.5)),
                             {.friction = 1});
  stage.simulation.run(300);
  stage.simulation.take_touches();
  return !stage.simulation.state(0).is_awake;
}

testing::AssertionResult sleeps_through(Stage& stage, const Edit& edit) {
  const Point before = stage.place_of(0);
  if (!stage.edit(edit).empty()) return testing::AssertionFailure() << "it was called buried";
  if (stage.changes.removed.empty()) return testing::AssertionFailure() << "the edit changed nothing";
  if (stage.simulation.state(0).is_awake) return testing::AssertionFailure() << "it woke";
  stage.simulation.run(5);
  if (!stage.simulation.take_touches().empty())
    return testing::AssertionFailure() << "it had a contact event";
  return testing::AssertionResult(!stage.simulation.state(0).is_awake && stage.place_of(0) == before)
         << "it moved";
}

TEST(Contacts, ASleepingStackTwoMetresFromACraterInItsTileIsNotDisturbed) {
  for (const OutlineStyle outline : {OutlineStyle::smooth, OutlineStyle::sharp, OutlineStyle::blocky}) {
    for (int column = 130; column < 256; column += 7) {
      const double x = column;
      Stage stage(world_of(level_floor(), {.outline = outline}));
      ASSERT_TRUE(build_stack(stage, x, 4));
      const double crater_x = x < 192 ? x + 2 * scale : x - 2 * scale;
      EXPECT_TRUE(sleeps_through(stage, scenes::crater({crater_x, 100}, 24))) << x;
    }
  }
}

TEST(Contacts, NorIsOneOnUnevenGroundThatIsSimplifiedAfresh) {
  scenes::Random random(150);
  int stacks = 0;
  for (int trial = 0; trial < 100; ++trial) {
    Stage stage(world_of(rolling_ground(trial)));
    const double x = 128 + 128 * random.fraction();
    if (!build_stack(stage, x, 2)) continue;
    ++stacks;
    for (const double side : {-1, 1}) {
      const double edit_x = stage.place_of(0).x + side * 2 * scale;
      const Point centre{edit_x, surface_at(stage.world, edit_x)};
      const double radius = random.between(6, 16);
      EXPECT_TRUE(
          sleeps_through(stage, side < 0 ? scenes::crater(centre, radius) : scenes::mound(centre, radius)))
          << trial << " at " << x;
    }
  }
  EXPECT_GT(stacks, 90);
}

TEST(Contacts, AStackAlsoSleepsOnPolygonsAndOnSplitChainsAndFallsWhenItIsUndermined) {
  int stacks = 0;
  for (int trial = 0; trial < 24; ++trial) {
    SCOPED_TRACE(trial);
    const bool has_polygons = trial % 2 == 0;
    Stage stage(world_of(rolling_ground(trial), {.max_chain_vertices = has_polygons ? 0 : 4}),
                has_polygons ? Emit::polygons : Emit::chains);
    if (!build_stack(stage, 145 + trial, 3) || std::abs(stage.place_of(2).x - stage.place_of(0).x) > 5)
      continue;
    ++stacks;
    const Point before = stage.place_of(0);
    for (const double away : {64, 50, 40}) {
      stage.edit(scenes::crater({before.x + away, surface_at(stage.world, before.x + away)}, 12));
      stage.simulation.run(2);
      for (std::size_t crate = 0; crate < 3; ++crate) ASSERT_FALSE(stage.simulation.state(crate).is_awake);
    }
    EXPECT_EQ(stage.place_of(0), before);
    const double top = stage.place_of(2).y;
    stage.edit(scenes::crater(before, 60));
    stage.simulation.run(60);
    EXPECT_GT(stage.place_of(2).y, top + 20);
  }
  EXPECT_GT(stacks, 12);
}

TEST(Contacts, TwoCratersOfOneCommitLeaveWhatIsBetweenThem) {
  Stage stage(world_of(level_floor()));
  ASSERT_TRUE(build_stack(stage, 192, 3));
  ASSERT_TRUE(stage.world.edit(scenes::crater({140, 100}, 8)));
  EXPECT_TRUE(sleeps_through(stage, scenes::crater({244, 100}, 8)));
}

TEST(Contacts, TheRegionMayMoveBetweenACommitAndItsApply) {
  Stage stage(world_of(level_floor()));
  ASSERT_TRUE(build_stack(stage, 160, 3));
  ASSERT_TRUE(stage.world.edit(scenes::crater({230, 100}, 20)) &&
              stage.world.commit(stage.engine, stage.changes));
  stage.simulation.set_active_region({1, 0, 500, 256});
  stage.simulation.apply(stage.changes);
  stage.simulation.run(5);
  EXPECT_FALSE(stage.simulation.state(0).is_awake);
  EXPECT_TRUE(stage.simulation.take_touches().empty());
}

TEST(Contacts, GroundThatChangesAtABodyStillWakesDropsOrBuriesIt) {
  Stage stage(world_of(level_floor()));
  ASSERT_TRUE(build_stack(stage, 192, 1));
  EXPECT_TRUE(
      stage.edit(scenes::mound({192 + crate_half_side + 5, 88}, 5)).empty());  // In the air beside it.
  EXPECT_TRUE(stage.simulation.state(0).is_awake);
  stage.simulation.run(120);
  stage.edit(scenes::crater({192, 100}, 30));
  stage.simulation.run(120);
  EXPECT_GT(stage.place_of(0).y, 110);
  EXPECT_EQ(stage.edit(scenes::mound(stage.place_of(0), 40)), std::vector<std::size_t>{0});
}

TEST(Contacts, ABodySinksWithGroundThatWearsAwayLittleByLittle) {
  Stage stage(world_of(level_floor()));
  ASSERT_TRUE(build_stack(stage, 192, 1));
  for (int half_pixels = 201; half_pixels <= 224; ++half_pixels) {
    const double floor = half_pixels / 2.0;
    stage.edit(Edit::carve(Brush::polygon(Points{{20, 50}, {400, 50}, {400, floor}, {20, floor}})));
    stage.simulation.run(40);
    ASSERT_NEAR(stage.place_of(0).y + crate_half_side, floor, 2.2);
  }
}

TEST(Contacts, AKeptEdgeGetsTheIdAndUserDataOfItsNewChain) {
  World world = world_of(level_floor());
  std::set<ShapeId> ids;
  const auto on_shape = [&](const TerrainShape& shape, ShapeSettings& settings) {
    settings.user_data = const_cast<ShapeId*>(&*ids.insert(shape.id).first);
  };
  Simulation simulation(YAxis::up);
  ASSERT_TRUE(simulation.follow(world, {.on_shape = on_shape}));
  simulation.set_active_region(world.options().bounds);
  Engine engine;
  Changes changes;
  for (const double x : {150, 230}) {
    ASSERT_TRUE(world.edit(scenes::crater({x, 100}, 10)) && world.commit(engine, changes));
    simulation.apply(changes);
  }
  std::set<ShapeId> held;
  for (const HeldShape& shape : simulation.terrain()) {
    EXPECT_EQ(*static_cast<const ShapeId*>(shape.user_data), shape.part.value().id);
    held.insert(shape.part->id);
  }
  std::set<ShapeId> current;
  for (const auto& [id, chain] : world.shapes_in(world.options().bounds).chains) current.insert(id);
  EXPECT_EQ(held, current);
}

using Line = std::pair<Point, Point>;

std::vector<Line> lines_in_box2d(const Simulation& simulation) {
  std::vector<Line> lines;
  for (const HeldShape& shape : simulation.terrain()) {
    const auto place = [&](Meters point) {
      return to_field({double{shape.body_position.x} + point.x, double{shape.body_position.y} + point.y});
    };
    lines.emplace_back(place(shape.points[1]), place(shape.points[2]));
  }
  return lines;
}

std::vector<Line> lines_in_world(const World& world) {
  std::vector<Line> lines;
  for (const auto& [id, chain] : world.shapes_in(world.options().bounds).chains) {
    for (std::size_t edge = 0; edge < chain.points.size() - (chain.loop ? 0 : 1); ++edge)
      lines.emplace_back(chain.points[(edge + 1) % chain.points.size()].pixels(),
                         chain.points[edge].pixels());
  }
  return lines;
}

/// How far the start or the middle of any of `lines` is from `others`, at most, and up to 3 px.
double farthest(const std::vector<Line>& lines, const std::vector<Line>& others) {
  constexpr double far_enough = 3;
  const auto distance_to_others = [&](double x, double y) {
    double least = far_enough;
    for (const auto& [a, b] : others) {
      if ((a.x - x > least && b.x - x > least) || (x - a.x > least && x - b.x > least)) continue;
      const double dx = b.x - a.x;
      const double dy = b.y - a.y;
      const double share = std::clamp(((x - a.x) * dx + (y - a.y) * dy) / (dx * dx + dy * dy), 0.0, 1.0);
      least = std::min(least, std::hypot(a.x + share * dx - x, a.y + share * dy - y));
    }
    return least;
  };
  double most = 0;
  for (const auto& [a, b] : lines)
    most =
        std::max({most, distance_to_others(a.x, a.y), distance_to_others((a.x + b.x) / 2, (a.y + b.y) / 2)});
  return most;
}

/// A ramp at a tile's corner ends part of the way along the next tile's edge. This puts back the step that it
/// stands for.
void put_back_steps(std::vector<Line>& held, const std::vector<Line>& wanted, int tile) {
  const auto is_seam = [&](double place) { return std::fmod(place - 0.5, tile) == 0; };
  for (const Line& step : wanted) {
    const auto [from, to] = step;
    const bool clips_corner = (is_seam(from.x) && is_seam(to.y)) || (is_seam(from.y) && is_seam(to.x));
    if (!clips_corner || std::hypot(to.x - from.x, to.y - from.y) > 9 || std::ranges::count(held, step) > 0)
      continue;
    for (Line& line : held) {
      if (line.first != step.first && line.second != step.second) continue;
      const Point loose = line.first == step.first ? line.second : line.first;
      const bool is_joined =
          std::ranges::count(held, loose, &Line::first) == std::ranges::count(held, loose, &Line::second);
      if (!is_joined && farthest({{loose, loose}}, wanted) < 0.01) line = step;
    }
  }
}

/// Leaves each line once, and returns the most copies that one had.
std::ptrdiff_t drop_copies(std::vector<Line>& lines) {
  const std::vector<Line> all = std::exchange(lines, {});
  std::ptrdiff_t most = 0;
  for (const Line& line : all) {
    most = std::max(most, std::ranges::count(all, line) - 1);
    if (std::ranges::count(lines, line) == 0) lines.push_back(line);
  }
  return most;
}

/// Where more lines start than end, or fewer.
std::map<std::pair<double, double>, int> loose_ends(const std::vector<Line>& lines) {
  std::map<std::pair<double, double>, int> balance;
  for (const auto& [a, b] : lines) {
    ++balance[{a.x, a.y}];
    --balance[{b.x, b.y}];
  }
  std::erase_if(balance, [](const auto& entry) { return entry.second == 0; });
  return balance;
}

TEST(Contacts, TheEdgesStayUnbrokenAndOnTheOutlineWhereverBodiesAre) {
  double most_drift = 0;
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    SCOPED_TRACE(seed);
    scenes::Random random(seed);
    const auto outline = static_cast<OutlineStyle>(seed % 3);
    const bool has_bodies = seed >= 3;
    Stage stage(world_of(
        scenes::draw(160, 128, [](int x, int y) { return std::hypot(x - 64, y - 64) < 50 ? 255 : 0; }),
        {.tile = seed % 2 == 0 ? 128 : 48, .outline = outline, .with_materials = seed % 4 == 0}));
    for (int body = 0; has_bodies && body < 20; ++body)
      stage.simulation.add_ball(to_world(random.between(0, 160), random.between(0, 128)), 0.4F);
    for (int edit = 1; edit <= 60; ++edit) {
      stage.edit(scenes::random_edit(random, {0, 0, 160, 128}, 30));
      std::vector<Line> held = lines_in_box2d(stage.simulation);
      const std::vector<Line> wanted = lines_in_world(stage.world);
      // An edge that is kept under a body may have a patch for each of its ends.
      ASSERT_LE(drop_copies(held), has_bodies ? 2 : 0) << edit;
      put_back_steps(held, wanted, stage.world.options().shapes.tile);
      ASSERT_EQ(loose_ends(held), loose_ends(wanted)) << edit;
      for (const auto& [a, b] : held) ASSERT_GT(std::hypot(b.x - a.x, b.y - a.y), 0.01 * scale) << edit;
      if (edit % 15 != 0) continue;
      const double drift = std::max(farthest(held, wanted), farthest(wanted, held));
      ASSERT_LT(drift, has_bodies && outline != OutlineStyle::blocky ? 1.52 : 0.01) << edit;
      most_drift = std::max(most_drift, drift);
    }
  }
  EXPECT_GT(most_drift, 0.5);  // Or no old edge was ever kept.
}

}  // namespace
}  // namespace isohull::test
