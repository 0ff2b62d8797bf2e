// Materials in real Box2D: friction, bounce, user data and mass.
#include <set>

#include "box2d/stage.hpp"
#include "live.hpp"

namespace isohull::test {
namespace {

constexpr std::uint8_t ice = 1;
constexpr std::uint8_t rock = 2;
constexpr std::uint8_t unlisted = 3;
char ice_sound = 0;
char rock_sound = 0;

MaterialTable ice_and_rock() {
  return {{ice, {.friction = 0, .density = 1, .user_data = &ice_sound}},
          {rock, {.friction = 0.9F, .restitution = 0.25F, .density = 5, .user_data = &rock_sound}}};
}

enum class Route { whole_bake, bake_per_tile, terrain };

class Surfaces : public testing::TestWithParam<std::tuple<Route, YAxis>> {
 protected:
  void lay(const scenes::Bitmap& samples, const scenes::Bitmap& materials, Emit list, int tile) {
    const Route route = std::get<Route>(GetParam());
    Options options{
        .emit = chains_and_polygons, .tile = tile, .pixels_per_meter = scale, .with_materials = true};
    if (route == Route::whole_bake || route == Route::bake_per_tile) {
      options.per_tile = route == Route::bake_per_tile;
      geometry_ = *bake_with_materials(samples.field(), materials.field(), options);
      simulation_.attach(geometry_, list, ice_and_rock()).throw_if_failed();
      return;
    }
    World& world = world_.emplace(*World::from_field(samples.field(), options, materials.field()));
    simulation_.follow(world, {.lists = list, .materials = ice_and_rock()}).throw_if_failed();
    simulation_.set_active_region(world.options().bounds);
    Engine engine;
    Changes changes;
    world.commit(engine, changes).throw_if_failed();
    simulation_.apply(changes);
    geometry_ = world.geometry();
  }

  void expect_made_of(const HeldShape& shape, std::uint8_t material) const {
    const MaterialTable table = ice_and_rock();
    const MaterialProperties wanted =
        material == unlisted ? MaterialProperties{.friction = world_ ? 0.6F : 0.5F} : table.at(material);
    EXPECT_EQ(shape.friction, wanted.friction);
    EXPECT_EQ(shape.restitution, wanted.restitution);
    EXPECT_EQ(shape.user_data, wanted.user_data);
    EXPECT_TRUE(!world_ || shape.part.value().material == material);
  }

  double down_ = std::get<YAxis>(GetParam()) == YAxis::up ? -1 : 1;
  std::optional<World> world_;
  Geometry geometry_;
  Simulation simulation_{std::get<YAxis>(GetParam())};
};

TEST_P(Surfaces, ABoxSlidesOnIceAndStopsOnRockAlongOneChain) {
  constexpr int end_of_ice = 200;
  lay(scenes::draw(512, 80, [](int, int y) { return y >= 40 ? 255 : 0; }),
      scenes::draw(512, 80, [](int x, int) { return x < end_of_ice ? ice : rock; }), Emit::chains, 512);
  ASSERT_EQ(geometry_.chains().size(), 1U);
  const std::size_t box = simulation_.add_box({1, down_ * (40 / scale - 0.31)}, {.has_fixed_rotation = true});
  simulation_.set_velocity(box, {4, 0});
  simulation_.run(60);
  EXPECT_NEAR(simulation_.state(box).position.x, 5, 0.01);
  EXPECT_NEAR(simulation_.state(box).velocity.x, 4, 1e-3);
  simulation_.run(120);
  EXPECT_NEAR(simulation_.state(box).velocity.x, 0, 1e-3);
  // Friction is sqrt(0.5 * 0.9), so all on rock it stops in 1.2 m. It takes 0.6 m to get all on.
  EXPECT_NEAR(simulation_.state(box).position.x - end_of_ice / scale, 1.2, 0.4);
}

/// Discs, one with a hole, in stripes of three materials.
class StripedSurfaces : public Surfaces {
 protected:
  static std::uint8_t stripe_at(double x) {
    return static_cast<std::uint8_t>(ice + static_cast<int>(x) / 23 % 3);
  }

  void lay_stripes(Emit list) {
    const auto sample = [](int x, int y) {
      const double radius = std::hypot(x - 120, y - 70);
      return (radius < 60 && radius > 25) || std::hypot(x - 30, y - 30) < 22 ? 255 : 0;
    };
    lay(scenes::draw(200, 140, sample), scenes::draw(200, 140, [](int x, int) { return stripe_at(x); }), list,
        64);
  }
};

TEST_P(StripedSurfaces, EachEdgeOfLoopsAndOpenChainsHasTheMaterialBehindIt) {
  lay_stripes(Emit::chains);
  std::map<std::pair<float, float>, Meters> ends;
  int judged = 0;
  const std::vector<HeldShape> shapes = simulation_.terrain();
  for (const HeldShape& shape : shapes) {
    const auto [x, y] = shape.body_position;
    ends[{x + shape.points[1].x, y + shape.points[1].y}] = {x + shape.points[2].x, y + shape.points[2].y};
    const double middle = (x + (shape.points[1].x + shape.points[2].x) / 2) * scale;
    if (stripe_at(middle - 2.5) != stripe_at(middle + 2.5)) continue;
    expect_made_of(shape, stripe_at(middle));
    ++judged;
  }
  EXPECT_GT(judged, 30);
  for (const HeldShape& shape : shapes) {
    const auto [x, y] = shape.body_position;
    EXPECT_EQ(ends.at({x + shape.points[2].x, y + shape.points[2].y}),
              (Meters{x + shape.points[3].x, y + shape.points[3].y}));
    EXPECT_EQ(ends.at({x + shape.points[0].x, y + shape.points[0].y}),
              (Meters{x + shape.points[1].x, y + shape.points[1].y}));
  }
}

TEST_P(StripedSurfaces, EachPolygonHasItsMaterial) {
  lay_stripes(Emit::polygons);
  const std::vector<HeldShape> shapes = simulation_.terrain();
  ASSERT_EQ(shapes.size(), geometry_.polygons().size());
  std::set<std::uint8_t> seen;
  for (const HeldShape& shape : shapes) {
    const auto is_in_shape = [&](Vertex corner) {
      return std::ranges::any_of(shape.points, [&](Meters point) {
        return Point{(shape.body_position.x + point.x) * scale,
                     down_ * (shape.body_position.y + point.y) * scale} == corner.pixels();
      });
    };
    const auto source = std::ranges::find_if(geometry_.polygons(), [&](const Polygon& polygon) {
      return std::ranges::all_of(polygon.points, is_in_shape);
    });
    ASSERT_NE(source, geometry_.polygons().end());
    expect_made_of(shape, source->material);
    seen.insert(source->material);
  }
  EXPECT_EQ(seen.size(), 3U);
}

auto each_route() {
  return testing::Combine(testing::Values(Route::whole_bake, Route::bake_per_tile, Route::terrain),
                          testing::Values(YAxis::up, YAxis::down));
}
INSTANTIATE_TEST_SUITE_P(Each, Surfaces, each_route());
INSTANTIATE_TEST_SUITE_P(Each, StripedSurfaces, each_route());

TEST(MaterialTable, OnShapeHasTheLastWordForEachMaterial) {
  World world =
      *World::from_field(scenes::draw(128, 128, [](int, int y) { return y >= 60 ? 255 : 0; }).field(),
                         {.pixels_per_meter = scale, .with_materials = true},
                         scenes::draw(128, 128, [](int x, int) { return x < 64 ? ice : rock; }).field());
  std::multimap<std::uint8_t, float> offered;
  const auto on_shape = [&](const TerrainShape& shape, ShapeSettings& settings) {
    offered.emplace(shape.material, settings.friction);
    if (shape.material == ice) settings.mask_bits = 0;
  };
  Engine engine;
  Changes changes;
  Simulation simulation(YAxis::up);
  ASSERT_TRUE(world.commit(engine, changes) &&
              simulation.follow(world, {.on_shape = on_shape, .materials = ice_and_rock()}));
  simulation.set_active_region(world.options().bounds);
  EXPECT_EQ(offered, (std::multimap<std::uint8_t, float>{{ice, 0.0F}, {rock, 0.9F}}));
  for (const double x : {30, 100}) simulation.add_box(to_world(x, 45), {});
  simulation.run(90);
  EXPECT_GT(to_field(simulation.state(0).position).y, 128);
  EXPECT_LT(to_field(simulation.state(1).position).y, 60);
}

TEST(MaterialTable, OneThatCannotWorkIsRefusedWithTheReason) {
  const scenes::Bitmap block(16, 16, 255);
  const World world = *World::from_field(block.field(), {.pixels_per_meter = scale});
  const Geometry plain = baked(block.field(), {.emit = Emit::chains, .pixels_per_meter = scale});
  Simulation simulation(YAxis::up);
  const auto is_refused = [](const Status& status, std::string_view words) {
    return fails_with(status, ErrorCode::invalid_argument, words);
  };
  EXPECT_TRUE(is_refused(simulation.follow(world, {.materials = ice_and_rock()}), "with_materials"));
  EXPECT_TRUE(is_refused(simulation.attach(plain, Emit::chains, ice_and_rock()), "with_materials"));
  const auto add = [&](MaterialProperties material) {
    return simulation.add_sprite(block.field(), block.field(), {{.pixels_per_meter = scale}}, {{9, material}})
        .status();
  };
  EXPECT_TRUE(is_refused(add({.friction = -1}), "material 9: friction"));
  EXPECT_TRUE(is_refused(add({.restitution = NAN}), "material 9: restitution"));
  EXPECT_TRUE(is_refused(add({.density = 0}), "material 9: density"));
  EXPECT_TRUE(simulation.terrain().empty());
}

/// A slab of ice, 4 m by 2, with a core of rock 1 m square that is 1 m right of its middle and 0.25 m below.
class Weight : public testing::TestWithParam<YAxis> {
 protected:
  void expect_weighed(std::size_t body) const {
    constexpr double slab = 8;
    constexpr double core = 5 - 1;  // What the rock adds to the ice that it replaces.
    constexpr double squared_offset = 1 + 0.25 * 0.25;
    const BodyState state = simulation_.state(body);
    EXPECT_NEAR(state.mass, slab + core, 0.01);
    EXPECT_NEAR(state.local_centre.x, core / (slab + core), 0.001);
    EXPECT_NEAR(state.local_centre.y, (GetParam() == YAxis::up ? -0.25 : 0.25) * core / (slab + core), 0.001);
    EXPECT_NEAR(state.inertia,
                slab * (16 + 4) / 12 + core * 2 / 12 + slab * core / (slab + core) * squared_offset, 0.03);
    for (const HeldShape& shape : simulation_.shapes_of(body)) EXPECT_EQ(shape.user_data, &ice_sound);
  }

  Debris slab_as_debris() {
    simulation_.follow(world_, Emit::chains);
    Engine engine;
    return world_.cut_islands(engine, world_.options().bounds, {false, false, false, false})->at(0);
  }

  scenes::Bitmap samples_{128, 64, 255};
  scenes::Bitmap materials_ = scenes::draw(
      128, 64, [](int x, int y) { return x >= 80 && x < 112 && y >= 24 && y < 56 ? rock : ice; });
  Options options_{.epsilon = 0, .pixels_per_meter = scale, .with_materials = true};
  World world_ = *World::from_field(samples_.field(), options_, materials_.field());
  Simulation simulation_{GetParam()};
};

TEST_P(Weight, DebrisWithAHeavyCoreIsHeavyAndOffCentre) {
  expect_weighed(*simulation_.add_debris(slab_as_debris(), ice_and_rock()));
}

TEST_P(Weight, SoIsASpriteOfPiecesOrOneHull) {
  for (const BodyOutline outline : {BodyOutline::pieces, BodyOutline::hull})
    expect_weighed(*simulation_.add_sprite(samples_.field(), materials_.field(),
                                           {options_, outline, GetParam()}, ice_and_rock()));
}

TEST_P(Weight, OneDensityGivesWhatBox2DWould) {
  const scenes::Bitmap blob = scenes::sprite(4);
  const SpriteOptions options{{.pixels_per_meter = scale}, BodyOutline::pieces, GetParam()};
  const BodyState by_box2d = simulation_.state(*simulation_.add_sprite(blob.field(), options, {}));
  const BodyState by_table = simulation_.state(*simulation_.add_sprite(
      blob.field(), scenes::Bitmap(64, 64, unlisted).field(), options, ice_and_rock()));
  EXPECT_NEAR(by_table.mass / by_box2d.mass, 1, 1e-5);
  EXPECT_NEAR(by_table.inertia / by_box2d.inertia, 1, 1e-4);
  EXPECT_EQ(by_table.local_centre, Point());
}

TEST_P(Weight, ThrownDebrisMovesAsItsMotionSays) {
  Debris thrown = slab_as_debris();
  thrown.pose.angle = 0.4;
  thrown.motion = {{64, -32}, 1.5};
  const std::size_t body = *simulation_.add_debris(thrown, ice_and_rock());
  Debris seen = thrown;
  simulation_.update_pose(seen, body);
  EXPECT_NEAR(seen.motion.velocity.x, 64, 1e-3);
  EXPECT_NEAR(seen.motion.velocity.y, -32, 1e-3);
  simulation_.run(1);
  simulation_.update_pose(seen, body);
  constexpr double speed_from_gravity = 10 * scale / 60;
  EXPECT_NEAR((seen.pose.position.x - thrown.pose.position.x) * 60, 64, 1);
  EXPECT_NEAR((seen.pose.position.y - thrown.pose.position.y) * 60, -32 + speed_from_gravity, 2.5);
  EXPECT_NEAR((seen.pose.angle - thrown.pose.angle) * 60, 1.5, 0.01);

  thrown.motion = {.velocity = {}, .is_asleep = true};
  EXPECT_FALSE(simulation_.state(*simulation_.add_debris(thrown)).is_awake);
}

INSTANTIATE_TEST_SUITE_P(, Weight, testing::Values(YAxis::up, YAxis::down));

}  // namespace
}  // namespace isohull::test
