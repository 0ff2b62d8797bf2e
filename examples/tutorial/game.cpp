#include "game.hpp"

#include <cmath>

namespace {

constexpr double spade_radius = 14;
constexpr double stain_width = 4;
constexpr isohull::Rgba stain{40, 24, 12, 70};

isohull::MaterialTable materials() {
  return {{earth, {.friction = 0.7F, .density = 1}},
          {ice, {.friction = 0.02F, .density = 0.6F}},
          {rock, {.friction = 0.9F, .restitution = 0.4F, .density = 3, .strength = isohull::unbreakable}}};
}

}  // namespace

Game::Game(Files files)
    : files_(std::move(files)),
      world_(load_world()),
      scene_(*isohull::box2d::Scene::create(physics_.world(), world_,
                                            {.terrain = {.materials = materials()}})) {}

isohull::World Game::load_world() const {
  if (std::filesystem::exists(files_.save)) return *isohull::open_world(files_.save);
  const isohull::Options options{.pixels_per_meter = pixels_per_meter, .with_materials = true};
  return *isohull::read_world_picture(files_.map, options, {.materials = files_.materials});
}

void Game::drop_ball(double x) {
  const isohull::Meters above_the_map = scene_.terrain().to_meters({x, -ball_radius});
  balls_.push_back(physics_.add_ball(above_the_map, ball_radius / pixels_per_meter));
}

void Game::dig(isohull::Point from, isohull::Point to) {
  scene_.blast(isohull::Brush::capsule(from, to, spade_radius)).status().throw_if_failed();
  auto rim = isohull::Edit::paint(isohull::Brush::capsule(from, to, spade_radius + stain_width), stain);
  rim.spare = {rock};
  scene_.edit(rim).status().throw_if_failed();
}

std::vector<isohull::SceneEvent> Game::step() {
  physics_.step(1.0F / steps_per_second);

  for (const Body ball : std::exchange(balls_, {})) {
    const isohull::Point place = place_of(ball);
    const bool has_scored = std::hypot(place.x - goal.x, place.y - goal.y) < goal_radius;
    const bool has_fallen_off = place.y > 2 * world_.options().bounds.height;
    if (has_scored) ++score_;
    if (has_scored || has_fallen_off) {
      physics_.destroy(ball);
    } else {
      balls_.push_back(ball);
    }
  }
  return *scene_.update(1.0 / steps_per_second);
}

void Game::save() {
  if (!std::filesystem::exists(files_.save)) isohull::keep_in_file(world_, files_.save).throw_if_failed();
  scene_.save().throw_if_failed();
}

isohull::Point Game::place_of(Body body) const {
  return scene_.terrain().to_pixels(physics_.position_of(body));
}

std::vector<isohull::Point> Game::balls() const {
  std::vector<isohull::Point> places;
  places.reserve(balls_.size());
  for (const Body ball : balls_) places.push_back(place_of(ball));
  return places;
}
