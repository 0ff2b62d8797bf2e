#include "game.hpp"

#include <cmath>

namespace {

constexpr double spade_radius = 14;

isohull::MaterialTable materials() {
  return {{earth, {.friction = 0.7F, .density = 1}},
          {ice, {.friction = 0.02F, .density = 0.6F}},
          {rock, {.friction = 0.9F, .restitution = 0.4F, .density = 3}}};
}

}  // namespace

Game::Game(Files files)
    : files_(std::move(files)),
      world_(std::filesystem::exists(files_.save) ? load_save() : load_map()),
      terrain_(make_terrain()) {
  commit();
  for (const isohull::Debris& debris : *world_.debris(engine_)) add_piece(debris);
}

isohull::World Game::load_map() const {
  const isohull::Image image = *isohull::read_image(files_.map, {.materials = files_.materials});
  const isohull::Options options{.pixels_per_meter = pixels_per_meter, .with_materials = true};
  return *isohull::World::from_field(image.to_bytes().field(), options,
                                     image.materials().value_or(isohull::Field()));
}

isohull::box2d::Terrain Game::make_terrain() {
  auto terrain = *isohull::box2d::Terrain::create(physics_.world(), world_, {.materials = materials()});
  terrain.set_active_region(world_.options().bounds);
  return terrain;
}

void Game::commit() {
  world_.commit(engine_, changes_).throw_if_failed();
  terrain_.apply(changes_);
}

void Game::drop_ball(double x) {
  const isohull::Meters above_the_map = terrain_.to_meters({x, -ball_radius});
  balls_.push_back(physics_.add_ball(above_the_map, ball_radius / pixels_per_meter));
}

void Game::dig(isohull::Point from, isohull::Point to) {
  const isohull::Snapshot before = world_.snapshot();

  const auto carve = isohull::Edit::carve(isohull::Brush::capsule(from, to, spade_radius), {rock});
  world_.edit(carve).status().throw_if_failed();

  carve_pieces(carve);
  const isohull::Severed severed = *world_.cut_severed(engine_, before);
  commit();
  for (const isohull::Debris& debris : severed.debris) add_piece(debris);
}

void Game::add_piece(const isohull::Debris& debris) {
  if (debris.geometry().polygons().empty()) {  // It is too small for Box2D.
    world_.discard(debris);
    return;
  }
  const Body body = *isohull::box2d::create_body_with_materials(physics_.world(), debris, materials(),
                                                                terrain_.placement());
  pieces_.push_back({debris, body});
}

void Game::carve_pieces(const isohull::Edit& carve) {
  for (const Piece& piece : std::exchange(pieces_, {})) {
    const isohull::Breakage breakage = *piece.debris.carve(engine_, carve);
    if (breakage.report.changed.width == 0) {
      pieces_.push_back(piece);
    } else {
      physics_.destroy(piece.body);
      for (const isohull::Debris& part : breakage.parts) add_piece(part);
    }
  }
}

void Game::step() {
  physics_.step(1.0F / steps_per_second);

  for (const Body ball : std::exchange(balls_, {})) {
    const isohull::Point place = place_of(ball);
    const bool has_scored = std::hypot(place.x - goal.x, place.y - goal.y) < goal_radius;
    if (has_scored) ++score_;
    if (has_scored || has_fallen_off(ball)) {
      physics_.destroy(ball);
    } else {
      balls_.push_back(ball);
    }
  }

  for (Piece& piece : std::exchange(pieces_, {})) {
    isohull::box2d::update_pose(piece.debris, piece.body, terrain_.placement());
    isohull::box2d::update_motion(piece.debris, piece.body, terrain_.placement());
    if (has_fallen_off(piece.body)) {
      physics_.destroy(piece.body);
      world_.discard(piece.debris);
    } else {
      pieces_.push_back(piece);
    }
  }
}

void Game::save() {
  if (!file_) {
    file_ = *isohull::WorldFile::create(files_.save, world_.options());
    world_.attach(*file_, *file_).throw_if_failed();
  }
  world_.save().throw_if_failed();
}

isohull::World Game::load_save() {
  file_ = *isohull::WorldFile::open(files_.save, isohull::Access::write);
  isohull::World world = *isohull::World::from_source(file_->plan().world, *file_, &*file_);
  world.load(world.options().bounds).throw_if_failed();
  return world;
}

isohull::Point Game::place_of(Body body) const { return terrain_.to_pixels(physics_.position_of(body)); }

bool Game::has_fallen_off(Body body) const { return place_of(body).y > 2 * world_.options().bounds.height; }

std::vector<isohull::Point> Game::balls() const {
  std::vector<isohull::Point> places;
  places.reserve(balls_.size());
  for (const Body ball : balls_) places.push_back(place_of(ball));
  return places;
}

std::vector<isohull::Debris> Game::debris() const {
  std::vector<isohull::Debris> all;
  all.reserve(pieces_.size());
  for (const Piece& piece : pieces_) all.push_back(piece.debris);
  return all;
}
