// Play as a game has it: a character that walks, and everything at once.
#include "box2d/stage.hpp"
#include "live.hpp"

namespace isohull::test {
namespace {

constexpr double walking_speed = 2;
constexpr BoxOptions character{.half_width = 0.3F,
                               .half_height = 0.45F,
                               .friction = 0,
                               .has_fixed_rotation = true,
                               .meets_other_bodies = false};

/// Drives the body for one step, and returns the share of its speed that it kept.
double walk_one_step(Simulation& simulation, std::size_t body, double direction) {
  const BodyState before = simulation.state(body);
  simulation.set_velocity(body, {direction * walking_speed, before.velocity.y});
  simulation.run(1);
  return (simulation.state(body).position.x - before.position.x) * 60 / (direction * walking_speed);
}

/// On a slope of 1 in `run`, it neither stalls nor hops.
testing::AssertionResult walks_evenly(double run, double direction, int tile) {
  constexpr int width = 900;
  const int height = static_cast<int>(width / std::abs(run)) + 120;
  const auto ground_at = [&](double x) { return height / 2.0 + 20 - (x - width / 2.0) / run; };
  const auto slope = scenes::draw(width, height, [&](int x, int y) { return y > ground_at(x) ? 255 : 0; });
  Simulation simulation(YAxis::up);
  EXPECT_TRUE(simulation.attach(
      baked(slope.field(), {.per_tile = true, .tile = tile, .pixels_per_meter = scale}), Emit::chains));
  const double start = width / 2.0 - direction * 400;
  const double standing_height = scale * (character.half_height + character.half_width / std::abs(run));
  const std::size_t body =
      simulation.add_box(to_world(start, ground_at(start) - standing_height - 2), character);
  constexpr int steps_to_land = 60;
  for (int step = 0; step < 720; ++step) {
    const double kept = walk_one_step(simulation, body, direction);
    const Point at = to_field(simulation.state(body).position);
    const double lift = ground_at(at.x) - standing_height - at.y;
    // Two seams that meet pin two vertices close together, and the edge between them may be a small bump.
    const auto is_near_seam = [tile](double place, double reach) {
      return std::abs(std::remainder(place, tile)) < reach;
    };
    const bool is_at_tile_corner =
        is_near_seam(at.x, 12 + scale * character.half_width) && is_near_seam(ground_at(at.x), 12);
    if (step > steps_to_land && (kept < (is_at_tile_corner ? 0.4 : 0.8) || lift > 2.5)) {
      return testing::AssertionFailure()
             << "1 in " << run << " at " << at << ": speed " << kept << ", lift " << lift;
    }
  }
  return testing::AssertionSuccess();
}

TEST(Walking, NoSeamOfAnySlopeStallsACharacter) {
  std::vector<double> runs{1.5, 2, 3, 4, 5, 6.5, 8, 45, 64, 100, 128, 200, 500};
  for (int run = 10; run <= 40; ++run) runs.push_back(run);
  for (const double run : runs) {
    for (const double direction : {1, -1}) {
      EXPECT_TRUE(walks_evenly(run, direction, 128));
      EXPECT_TRUE(walks_evenly(-run, direction, 64));
    }
  }
}

/// A character walks over gentle hills, and the active region follows it. Behind it, grenades bring down
/// stalactites, and earth is poured over what lies about.
class Artillery {
 public:
  explicit Artillery(std::uint64_t seed)
      : random_(seed), stage_(*World::from_field(map().field(), {.pixels_per_meter = scale})) {}

  void play(int steps) {
    for (int step = 0; step < steps && !testing::Test::HasFailure(); ++step) {
      const double x = stage_.place_of(walker_).x;
      stage_.simulation.set_active_region({static_cast<int>(x) - 600, 0, 900, height});
      if (step % 40 == 0) throw_something(x - random_.between(150, 350));
      if (step % 25 == 0) explode({x - random_.between(250, 500), hills_at(x) - random_.between(-10, 60)});
      if (step % 70 == 0) bury_something(x);
      const double kept = walk_one_step(stage_.simulation, walker_, 1);
      stage_.simulation.hold_strays();
      ASSERT_TRUE(step < 60 || kept > 0.8) << "stalled at " << stage_.place_of(walker_);
      if (step % 10 == 0) expect_all_above_ground();
    }
    if (testing::Test::HasFailure()) return;
    EXPECT_GT(
        std::ranges::count_if(toys_, [this](std::size_t toy) { return stage_.simulation.is_held(toy); }), 20);
    stage_.simulation.set_active_region(stage_.world.options().bounds);
    for (int step = 0; step < 30 && !testing::Test::HasFailure(); ++step) {
      stage_.simulation.run(10);
      expect_all_above_ground();
    }
    // A toy that was filled over in a closed hollow has no way out.
    for (const std::size_t toy : toys_) {
      if (!stage_.simulation.is_held(toy)) continue;
      EXPECT_FALSE(stage_.is_above_ground(toy));
      stage_.edit(Edit::carve(Brush::circle(stage_.place_of(toy), 50)));
    }
    EXPECT_TRUE(
        std::ranges::none_of(toys_, [this](std::size_t toy) { return stage_.simulation.is_held(toy); }));
    EXPECT_GT(rocks_.size(), 5U);
    EXPECT_GT(rescues_, 10);
  }

 private:
  static constexpr int width = 5000;
  static constexpr int height = 600;
  static constexpr int start_x = 700;

  static double hills_at(double x) { return 400 + std::abs(std::remainder(x, 900)) / 14 - x / 70; }

  /// Stalactites hang from the roof, above the head of the character.
  static scenes::Bitmap map() {
    return scenes::draw(width, height, [](int x, int y) {
      const bool is_wall = x < 30 || x >= width - 30;
      const bool is_roof = y < 20;
      const bool is_stalactite = x % 90 < 14 && y < hills_at(x) - 70;
      return is_wall || is_roof || is_stalactite || y > hills_at(x) ? 255 : 0;
    });
  }

  void throw_something(double x) {
    const Point place = to_world(x, hills_at(x) - 50);
    toys_.push_back(random_.between(0, 1) == 0
                        ? stage_.simulation.add_ball(place, 0.2F)
                        : stage_.simulation.add_box(place, {.meets_other_bodies = false}));
    ASSERT_TRUE(stage_.simulation.rescue(toys_.back()));
    stage_.simulation.set_velocity(toys_.back(), {-12 * random_.fraction(), 6 * random_.fraction()});
  }

  void explode(Point place) {
    const Snapshot before = stage_.world.snapshot();
    ASSERT_TRUE(stage_.world.edit(Edit::carve(Brush::circle(place, random_.between(10, 35)))));
    ASSERT_TRUE(
        stage_.world.edit(Edit::carve(Brush::circle({place.x, place.y - random_.between(80, 200)}, 16))));
    const Severed severed = *stage_.world.cut_severed(stage_.engine, before);
    rescue(stage_.commit());
    for (const Debris& debris : severed.debris) {
      constexpr double dust_area = 9;
      if (debris.area() > dust_area) rocks_.emplace_back(debris, *stage_.simulation.add_debris(debris));
    }
  }

  void bury_something(double walker_x) {
    const Point at =
        stage_.place_of(toys_[toys_.size() - 1 - random_.next() % std::min<std::size_t>(toys_.size(), 12)]);
    if (at.x > walker_x - 120) return;
    const Point centre{at.x + random_.between(-30, 30), at.y + random_.between(-30, 30)};
    rescue(stage_.edit(Edit::fill(Brush::circle(centre, random_.between(15, 45)))));
  }

  void rescue(const std::vector<std::size_t>& buried) {
    for (const std::size_t body : buried) {
      EXPECT_TRUE(stage_.simulation.rescue(body));
      ++rescues_;
    }
  }

  /// A held body may be covered until it is let go.
  void expect_all_above_ground() {
    EXPECT_TRUE(stage_.is_above_ground(walker_));
    for (const std::size_t toy : toys_) {
      if (stage_.simulation.is_held(toy)) continue;
      EXPECT_TRUE(stage_.is_above_ground(toy));
    }
    for (auto& [debris, body] : rocks_) {
      stage_.simulation.update_pose(debris, body);
      const bool is_any_corner_free = std::ranges::any_of(debris.hull(), [&, &rock = debris](Vertex corner) {
        constexpr double outline_error = 2.5;
        return stage_.world.nearest_empty(rock.to_world(corner.pixels()), outline_error).has_value();
      });
      EXPECT_TRUE(stage_.simulation.is_held(body) || (is_any_corner_free && debris.pose.position.y < height))
          << "rock " << body << " is at " << debris.pose.position;
    }
  }

  scenes::Random random_;
  Stage stage_;
  std::size_t walker_ = stage_.simulation.add_box(to_world(start_x, hills_at(start_x) - 20), character);
  std::vector<std::size_t> toys_;
  std::vector<std::pair<Debris, std::size_t>> rocks_;
  int rescues_ = 0;
};

TEST(Game, NothingStallsSinksOrFallsOut) {
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    SCOPED_TRACE(seed);
    Artillery(seed).play(3600);
  }
}

}  // namespace
}  // namespace isohull::test
