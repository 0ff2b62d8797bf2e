// The adapters in real Box2D, whose own assertions abort a test that gives it a bad shape.
#include <algorithm>
#include <cmath>

#include "box2d/simulation.hpp"
#include "box2d/walled_map.hpp"
#include "support/baking.hpp"
#include "support/files.hpp"

namespace isohull::test {
namespace {

using scenes::Bitmap;
using scenes::draw;

/// A shape's body position and points, a polygon's from its smallest.
using Numbers = std::vector<std::pair<float, float>>;

Numbers numbers_of(Meters position, const std::vector<Meters>& points, Emit list) {
  Numbers numbers;
  for (const Meters point : points) numbers.emplace_back(point.x, point.y);
  if (list == Emit::polygons) std::rotate(numbers.begin(), std::ranges::min_element(numbers), numbers.end());
  numbers.emplace_back(position.x, position.y);
  return numbers;
}

testing::AssertionResult comes_back_unchanged(const Geometry& geometry, Emit list, YAxis y_axis) {
  std::vector<Numbers> given;
  for (const BodyShapes& body : *to_terrain(geometry, list, {y_axis, {3, -7}})) {
    for (const auto& polygon : body.polygons) given.push_back(numbers_of(body.position, polygon, list));
    for (const ChainShape& chain : body.chains) {
      std::vector<Meters> line = chain.points;
      line.insert(line.begin(), chain.prev);
      line.push_back(chain.next);
      if (chain.loop) line.push_back(chain.points[1]);
      for (auto edge = line.begin(); edge + 3 < line.end(); ++edge) {
        given.push_back(numbers_of(body.position, {edge, edge + 4}, list));
      }
    }
  }
  Simulation simulation(y_axis);
  if (!simulation.attach(geometry, list, {3, -7}, 0.25F))
    return testing::AssertionFailure() << "not attached";
  std::vector<Numbers> held;
  for (const HeldShape& shape : simulation.terrain()) {
    if (shape.friction != 0.25F) return testing::AssertionFailure() << "the caller's friction was not used";
    held.push_back(numbers_of(shape.body_position, shape.points, list));
  }
  std::ranges::sort(given);
  std::ranges::sort(held);
  return testing::AssertionResult(held == given) << "Box2D changed a shape";
}

void expect_accepted(const Field& field, int tile, OutlineStyle outline = OutlineStyle::smooth) {
  for (const double pixels_per_meter : {10, 32, 100}) {
    for (const bool per_tile : {false, true}) {
      const Geometry geometry = baked(field, {.emit = chains_and_polygons,
                                              .per_tile = per_tile,
                                              .tile = tile,
                                              .pixels_per_meter = pixels_per_meter,
                                              .outline = outline});
      for (const YAxis y_axis : {YAxis::up, YAxis::down}) {
        EXPECT_TRUE(comes_back_unchanged(geometry, Emit::chains, y_axis)) << pixels_per_meter;
        EXPECT_TRUE(comes_back_unchanged(geometry, Emit::polygons, y_axis)) << pixels_per_meter;
      }
    }
  }
}

TEST(Acceptance, EveryShapeOfEveryMap) {
  for (const std::filesystem::path& path : real_maps()) {
    SCOPED_TRACE(path);
    expect_accepted(read_image(path)->field(), 128);
  }
}

TEST(Acceptance, HardCasesAndNoise) {
  for (const Bitmap& bitmap : hard_cases()) expect_accepted(bitmap.field(), 4);
  scenes::Random random(70);
  expect_accepted(draw(64, 64, [&](int, int) { return random.between(0, 255); }).field(), 16);
}

TEST(Acceptance, SharpAndBlockyOutlinesToo) {
  for (const OutlineStyle outline : {OutlineStyle::sharp, OutlineStyle::blocky}) {
    for (const Bitmap& bitmap : hard_cases()) expect_accepted(bitmap.field(), 4, outline);
    expect_accepted(scenes::noise(40).field(), 16, outline);
    expect_accepted(scenes::checkerboard(12).field(), 5, outline);
    expect_accepted(bundled("assets/island.png").field(), 128, outline);
  }
}

double sign_of(YAxis y_axis) { return y_axis == YAxis::up ? -1 : 1; }

class Terrain : public testing::TestWithParam<std::tuple<Emit, YAxis, bool>> {
 protected:
  void attach(const Bitmap& bitmap) {
    const Options options{
        .emit = chains_and_polygons, .per_tile = std::get<2>(GetParam()), .pixels_per_meter = scale};
    ASSERT_TRUE(simulation_.attach(baked(bitmap.field(), options), std::get<0>(GetParam())));
  }
  Point to_world(double x, double y) const { return {x / scale, down_ * y / scale}; }

  double down_ = sign_of(std::get<1>(GetParam()));
  Simulation simulation_{std::get<1>(GetParam())};
};

TEST_P(Terrain, NoneOfAThousandBallsEndsInTheSolid) {
  const Bitmap map = WalledMap().samples;
  attach(map);
  for (int ball = 0; ball < 1000; ++ball)
    simulation_.add_ball(to_world(50 + ball * (map.width - 100) / 1000.0, 20), 0.15F);
  simulation_.run(360);
  for (std::size_t ball = 0; ball < 1000; ++ball) {
    const Point at = simulation_.state(ball).position;
    const auto x = static_cast<int>(at.x * scale);
    const auto y = static_cast<int>(down_ * at.y * scale);
    ASSERT_TRUE(x >= 0 && x < map.width && y > 30 && y < map.height) << "ball " << ball << " is at " << at;
    ASSERT_LT(map.at(x, y), 128) << "ball " << ball << " is at " << at;
  }
}

TEST_P(Terrain, ABallOnALevelFloorStaysWhereItIs) {
  // The ledge is within epsilon of a slope, so only the rule about floors keeps it level.
  attach(draw(400, 120, [](int x, int y) { return y >= (x < 30 || x > 370 ? 69 : 70) ? 255 : 0; }));
  const std::vector<double> places{60, 128.5, 200, 256.25, 340};
  for (const double x : places) simulation_.add_ball(to_world(x, 70 - 8), 0.25F);
  simulation_.run(600);
  for (std::size_t ball = 0; ball < places.size(); ++ball) {
    EXPECT_NEAR(simulation_.state(ball).position.x * scale, places[ball], 0.05);
    EXPECT_NEAR(simulation_.state(ball).position.y * scale * down_, 62, 0.5);
  }
}

INSTANTIATE_TEST_SUITE_P(Each, Terrain,
                         testing::Combine(testing::Values(Emit::chains, Emit::polygons),
                                          testing::Values(YAxis::up, YAxis::down), testing::Bool()),
                         [](const auto& kind) {
                           return std::string(std::get<0>(kind.param) == Emit::chains ? "chains" : "polygons")
                               .append(std::get<1>(kind.param) == YAxis::up ? "_up" : "_down")
                               .append(std::get<2>(kind.param) ? "_per_tile" : "_whole");
                         });

TEST(Seams, ABoxSlidesOverFiftyAtItsSpeed) {
  const Bitmap floor = draw(53 * 32, 60, [](int, int y) { return y >= 40 ? 255 : 0; });
  const Geometry geometry = baked(floor.field(), {.per_tile = true, .tile = 32, .pixels_per_meter = scale});
  for (const YAxis y_axis : {YAxis::up, YAxis::down}) {
    for (const int speed : {1, 3, 17}) {
      Simulation simulation(y_axis);
      ASSERT_TRUE(simulation.attach(geometry, Emit::chains));
      simulation.add_frictionless_box({0.5, sign_of(y_axis) * (40 / scale - 0.26)}, 0.25F,
                                      static_cast<float>(speed));
      simulation.run(51 * 60 / speed);
      EXPECT_NEAR(simulation.state(0).position.x, 51.5, 0.02);
      EXPECT_NEAR(simulation.state(0).velocity.x, speed, 1e-3);
    }
  }
}

TEST(Sprite, BecomesADynamicBodyAboutItsCentroid) {
  const Bitmap corner = draw(64, 64, [](int x, int y) { return x < 16 || y >= 48 ? 255 : 0; });
  for (const auto& [outline, pixels] :
       {std::pair{BodyOutline::pieces, 1792.0}, {BodyOutline::hull, 2944.0}}) {
    for (const YAxis y_axis : {YAxis::up, YAxis::down}) {
      Simulation simulation(y_axis);
      const SpriteOptions options{{.epsilon = 0, .pixels_per_meter = scale}, outline, y_axis};
      const BodyState state = simulation.state(*simulation.add_sprite(corner.field(), options, {5, 6}));
      EXPECT_TRUE(state.is_dynamic);
      EXPECT_EQ(state.position, (Point{5, 6}));
      EXPECT_EQ(state.velocity, (Point{1, 0}));
      EXPECT_NEAR(std::hypot(state.local_centre.x, state.local_centre.y), 0, 1e-5);
      EXPECT_NEAR(state.mass, 2 * pixels / scale / scale, 0.1);
    }
  }
  const Point pivot = bake_sprite(corner.field(), {{.epsilon = 0, .pixels_per_meter = scale}})->pivot;
  EXPECT_NEAR(pivot.x, 21.71, 0.05);
  EXPECT_NEAR(pivot.y, 42.29, 0.05);
}

}  // namespace
}  // namespace isohull::test
