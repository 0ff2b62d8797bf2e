// The queries on shapes, against a judge that tries every edge.
#include <algorithm>
#include <cmath>

#include "live.hpp"
#include "support/baking.hpp"
#include "support/judge_surface.hpp"

namespace isohull::test {
namespace {

constexpr double near_enough = 1e-6;

Point moved(Point from, Point way, double factor) {
  return {from.x + factor * way.x, from.y + factor * way.y};
}
double gap_between(Point a, Point b) { return std::hypot(a.x - b.x, a.y - b.y); }

/// Puts every query to a world or an index at one random place, and gives the hits.
template <class Shapes>
class Examiner {
 public:
  Examiner(const Shapes& shapes, const SurfaceJudge& judge, scenes::Random& random, Rect area)
      : shapes_(shapes), judge_(judge) {
    const auto anywhere = [&] {
      return Point{area.x - 10 + random.fraction() * (area.width + 20),
                   area.y - 10 + random.fraction() * (area.height + 20)};
    };
    from_ = anywhere();
    to_ = anywhere();
    size_ = {12 * random.fraction() * random.fraction(), 12 * random.fraction()};
    angle_ = random.between(0, 1) * 7 * random.fraction();
    distance_ = judge.distance(from_);
    is_inside_ = judge.is_inside(from_);
  }

  std::vector<Hit> examine() {
    SCOPED_TRACE(testing::Message() << from_ << " to " << to_ << ", size " << size_);
    EXPECT_EQ(shapes_.is_inside_shapes(from_), is_inside_);
    EXPECT_EQ(shapes_.overlaps_circle(from_, size_.x), is_inside_ || distance_ <= size_.x);
    EXPECT_EQ(shapes_.overlaps_box(from_, size_, angle_),
              is_inside_ || judge_.has_edge_in_box(from_, size_, angle_));
    examine_nearest();
    examine_rays();
    examine_circle_cast();
    for (const Hit& hit : hits_) {
      EXPECT_NEAR(judge_.distance(hit.point), 0, near_enough);
      EXPECT_NEAR(gap_between(hit.normal, {}), 1, near_enough);
    }
    return hits_;
  }

 private:
  bool keep(const std::optional<Hit>& hit, bool is_expected) {
    EXPECT_EQ(hit.has_value(), is_expected);
    if (hit) hits_.push_back(*hit);
    return hit && is_expected;
  }

  void examine_nearest() {
    EXPECT_EQ(shapes_.nearest_surface(from_, size_.x).has_value(), distance_ <= size_.x);
    if (!keep(shapes_.nearest_surface(from_), distance_ < HUGE_VAL)) return;
    const Hit& hit = hits_.back();
    EXPECT_NEAR(hit.distance, is_inside_ ? -distance_ : distance_, near_enough);
    EXPECT_NEAR(gap_between(moved(from_, hit.normal, -hit.distance), hit.point), 0, near_enough);
  }

  void examine_rays() {
    const std::optional<double> entry = judge_.first_entry(from_, to_);
    if (keep(shapes_.ray_cast(from_, to_), entry.has_value())) {
      const Hit& hit = hits_.back();
      EXPECT_NEAR(hit.fraction, *entry, near_enough);
      EXPECT_NEAR(hit.distance, gap_between(from_, hit.point), near_enough);
      EXPECT_FALSE(judge_.is_inside(moved(hit.point, hit.normal, near_enough)));
      EXPECT_NEAR(judge_.distance(moved(hit.point, hit.normal, near_enough)), near_enough, near_enough / 100);
    }
    constexpr double deep = 1000;
    const double floor = deep * judge_.first_entry(from_, {from_.x, from_.y + deep}).value_or(HUGE_VAL);
    EXPECT_EQ(shapes_.ground_below(from_, size_.y).has_value(), floor <= size_.y);
    if (!keep(shapes_.ground_below(from_), floor < HUGE_VAL)) return;
    EXPECT_NEAR(hits_.back().distance, floor, near_enough);
    EXPECT_LT(hits_.back().normal.y, 0);
  }

  void examine_circle_cast() {
    const double radius = std::min(size_.x, 0.9 * distance_);
    const std::optional<double> touch = is_inside_ ? 0.0 : judge_.first_touch(from_, to_, radius);
    if (!keep(shapes_.circle_cast(from_, to_, radius), touch.has_value())) return;
    const Hit& hit = hits_.back();
    EXPECT_NEAR(hit.fraction, *touch, near_enough);
    if (is_inside_) return;
    const Point centre = moved(from_, moved(to_, from_, -1), hit.fraction);
    EXPECT_NEAR(gap_between(moved(hit.point, hit.normal, radius), centre), 0, near_enough);
  }

  const Shapes& shapes_;
  const SurfaceJudge& judge_;
  Point from_;
  Point to_;
  Point size_;
  double angle_ = 0;
  double distance_ = 0;
  bool is_inside_ = false;
  std::vector<Hit> hits_;
};

double distance_to_shape(std::span<const Vertex> points, bool is_closed, Point point) {
  SurfaceJudge judge;
  judge.add(points, is_closed);
  return judge.distance(point);
}

/// Every mix of style, lists, materials and fitting comes up within 36 rounds.
Options options_of_round(int round, scenes::Random& random) {
  constexpr std::array lists{Emit::chains, Emit::polygons, chains_and_polygons};
  return {.epsilon = 0.75 * random.between(0, 2),
          .emit = lists.at(static_cast<std::size_t>(round % 3)),
          .tile = random.between(5, 48),
          .pixels_per_meter = round / 9 % 2 == 0 ? 0.0 : 8.0,
          .max_chain_vertices = random.between(0, 1) * 5,
          .outline = static_cast<OutlineStyle>(round / 3 % 3),
          .with_materials = round / 18 % 2 == 1};
}

struct Scene {
  explicit Scene(scenes::Random& random) : samples(random_field(random, 40)) {}

  scenes::Bitmap samples;
  scenes::Bitmap materials =
      scenes::draw(samples.width, samples.height, [](int x, int y) { return 1 + (x / 7 + y / 5) % 3; });
};

World committed_world(const Scene& scene, const Options& options, Rect bounds) {
  World world = *World::blank({bounds, options});
  Engine engine({.threads = 1});
  Changes changes;
  EXPECT_TRUE(world.write(bounds.x, bounds.y, scene.samples.field(), scene.materials.field()) &&
              world.commit(engine, changes));
  return world;
}

/// Whether no solid sample of another material is nearer to the point half a px behind the hit.
bool has_material_of_samples(const Scene& scene, Rect bounds, const Hit& hit) {
  double own = HUGE_VAL;
  double any = HUGE_VAL;
  for (int y = 0; y < bounds.height; ++y) {
    for (int x = 0; x < bounds.width; ++x) {
      if (scene.samples.at(x, y) < 128) continue;
      const double gap =
          gap_between(moved(hit.point, hit.normal, -0.5), {bounds.x + x + 0.5, bounds.y + y + 0.5});
      any = std::min(any, gap);
      if (scene.materials.at(x, y) == hit.material) own = std::min(own, gap);
    }
  }
  return own <= any + near_enough;
}

void expect_names_its_shapes(const World& world, const Hit& hit) {
  const Changes all = world.shapes_in(world.options().bounds);
  const auto chain = std::ranges::find(all.chains, hit.shape, &Identified<Chain>::id);
  const auto polygon = std::ranges::find(all.polygons, hit.polygon, &Identified<Polygon>::id);
  if (all.chains.empty()) {
    EXPECT_EQ(hit.shape, hit.polygon);
  } else {
    ASSERT_NE(chain, all.chains.end());
    EXPECT_EQ(chain->shape.tile, hit.tile);
    EXPECT_NEAR(distance_to_shape(chain->shape.points, chain->shape.loop, hit.point), 0, near_enough);
  }
  double nearest = HUGE_VAL;  // Fitting may have left out the piece that was hit.
  const double across_a_seam = 0.04 * world.options().shapes.pixels_per_meter;
  for (const auto& [id, shape] : all.polygons) {
    const double distance = distance_to_shape(shape.points, true, hit.point);
    if (shape.tile == hit.tile || distance <= across_a_seam) nearest = std::min(nearest, distance);
  }
  if (nearest == HUGE_VAL) {
    EXPECT_EQ(hit.polygon, no_shape);
  } else {
    ASSERT_NE(polygon, all.polygons.end());
    EXPECT_NEAR(distance_to_shape(polygon->shape.points, true, hit.point), nearest, 1.0 / 256);
  }
}

TEST(SurfaceQueries, OfAWorldMatchBruteForce) {
  scenes::Random random(15);
  std::size_t hits = 0;
  for (int round = 0; round < 72 && !HasFailure(); ++round) {
    SCOPED_TRACE(round);
    Options options = options_of_round(round, random);
    const Scene scene(random);
    const Rect bounds{options.tile * random.between(-3, 3), options.tile * random.between(-3, 3),
                      scene.samples.width, scene.samples.height};
    const World world = committed_world(scene, options, bounds);
    options.emit = Emit::chains;
    const Geometry chains = committed_world(scene, options, bounds).geometry();
    if (chains.dropped().shapes > 0) continue;  // The judge needs closed outlines.
    const SurfaceJudge judge(chains);
    for (int place = 0; place < 12 && !HasFailure(); ++place) {
      for (const Hit& hit : Examiner(world, judge, random, bounds).examine()) {
        expect_names_its_shapes(world, hit);
        EXPECT_TRUE(options.with_materials ? judge.has_material_at(hit.point, hit.material)
                                           : has_material_of_samples(scene, bounds, hit));
        ++hits;
      }
    }
  }
  EXPECT_GT(hits, 1000);
}

TEST(SurfaceQueries, OfABakeMatchBruteForce) {
  scenes::Random random(16);
  std::size_t hits = 0;
  for (int round = 0; round < 72 && !HasFailure(); ++round) {
    SCOPED_TRACE(round);
    Options options = options_of_round(round, random);
    options.pixels_per_meter = 0;
    options.per_tile = round / 9 % 2 == 1;
    if (options.emit == Emit::polygons)
      options.emit = options.emit | (options.per_tile ? Emit::chains : Emit::contours);
    const Scene scene(random);
    const auto bake_scene = [&] {
      return options.with_materials
                 ? *bake_with_materials(scene.samples.field(), scene.materials.field(), options)
                 : baked(scene.samples.field(), options);
    };
    const Geometry geometry = bake_scene();
    const GeometryIndex index = *GeometryIndex::create(bake_scene());
    options.emit = Emit::chains;
    const SurfaceJudge judge(bake_scene());
    for (int place = 0; place < 12 && !HasFailure(); ++place) {
      for (const Hit& hit : Examiner(index, judge, random, geometry.area()).examine()) {
        const auto expect_on = [&](std::span<const Vertex> points, bool is_closed) {
          EXPECT_NEAR(distance_to_shape(points, is_closed, hit.point), 0, near_enough);
        };
        if (!geometry.chains().empty())
          expect_on(geometry.chains()[hit.shape].points, geometry.chains()[hit.shape].loop);
        if (!geometry.contours().empty()) expect_on(geometry.contours()[hit.shape].points, true);
        if (!geometry.polygons().empty()) expect_on(geometry.polygons()[hit.polygon].points, true);
        EXPECT_TRUE(judge.has_material_at(hit.point, hit.material));
        ++hits;
      }
    }
  }
  EXPECT_GT(hits, 1000);
}

}  // namespace
}  // namespace isohull::test
