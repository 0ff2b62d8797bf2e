#include "game.hpp"

#include <algorithm>
#include <chrono>

#include "materials.hpp"

namespace sandbox {

using namespace isohull;

namespace {

/// Grown to a grid, so that it seldom changes while the view moves.
Rect with_margin(Rect area) {
  constexpr int margin = 256;
  const auto snapped = [](int place) { return place - (place % margin + margin) % margin; };
  const int left = snapped(area.x - margin);
  const int top = snapped(area.y - margin);
  return {left, top, snapped(area.x + area.width) + 2 * margin - left,
          snapped(area.y + area.height) + 2 * margin - top};
}

}  // namespace

Game::Game(Level& level) : level_(level) {
  open_scene(level.options().shapes.outline);
  start_ = find_start(level.region());
  put_character(start_);
}

void Game::open_scene(OutlineStyle outline) {
  constexpr double usual_pixels_per_meter = 32;
  WorldOptions options = level_.options();
  options.shapes.emit = Emit::chains | Emit::polygons | Emit::triangles;
  options.shapes.outline = outline;
  options.shapes.with_materials = true;
  if (options.shapes.pixels_per_meter == 0) options.shapes.pixels_per_meter = usual_pixels_per_meter;
  const Placement placement = scene_ ? scene_->terrain().placement() : Placement();

  scene_.reset();
  world_.reset();  // The level serves one world at a time.
  world_ = require(World::from_source(options, level_, &level_));
  const TerrainOptions terrain{.placement = placement, .materials = material_table()};
  scene_ = require(box2d::Scene::create(physics_, *world_, {.terrain = terrain}));
}

/// Above the first ground down the middle of the region.
Point Game::find_start(Rect region) {
  constexpr int deepest = 16'384;
  const Rect column{region.x + region.width / 2, region.y, 1, std::min(region.height, deepest)};
  require(scene_->watch({&column, 1}));
  const Point top{column.x + 0.5, column.y + 1.0};
  const std::optional<Hit> ground = world().ray_cast(top, {top.x, top.y + column.height});
  return ground ? Point{top.x, ground->point.y - options().pixels_per_meter / 2} : top;
}

void Game::watch(Rect area) {
  watched_ = {with_margin(area)};
  require(scene_->watch(watched_));

  // Floats are too coarse for Box2D far from its origin.
  constexpr float farthest_meters = 1000;
  const Meters middle = scene_->terrain().to_meters({area.x + area.width / 2.0, area.y + area.height / 2.0});
  if (std::hypot(middle.x, middle.y) > farthest_meters) scene_->shift_origin(middle);
}

void Game::set_outline(OutlineStyle outline) {
  require(scene_->save());
  history_.clear();
  open_scene(outline);
  require(scene_->watch(watched_));
  require(scene_->follow(character_.body()));
}

void Game::dig(const Brush& brush) { edit(Edit::carve(brush)); }

void Game::fill(const Brush& brush, std::uint8_t material) {
  edit(Edit::fill(brush, material, colour_of(material)));
}

void Game::edit(const Edit& edit) {
  const auto start = std::chrono::steady_clock::now();
  require(scene_->edit(edit));
  edit_microseconds_ =
      std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count();
}

void Game::shatter(Point place) {
  constexpr int shards = 12;
  const Meters point = scene_->terrain().to_meters(place);
  for (const Debris& piece : scene_->pieces()) {
    const b2Fixture* fixture = (*scene_->body_of(piece.tag))->GetFixtureList();
    while (fixture != nullptr && !fixture->TestPoint({point.x, point.y})) fixture = fixture->GetNext();
    if (fixture != nullptr) return require(scene_->shatter(piece.tag, place, shards));
  }
}

void Game::drop_ball(Point place) {
  b2CircleShape ball;
  ball.m_radius = 0.25F;
  drop(ball, place);
}

void Game::drop_crate(Point place) {
  b2PolygonShape crate;
  crate.SetAsBox(0.3F, 0.3F);
  drop(crate, place);
}

void Game::drop(const b2Shape& shape, Point place) {
  constexpr float friction = 0.6F;
  const Meters position = scene_->terrain().to_meters(place);
  b2BodyDef definition;
  definition.type = b2_dynamicBody;
  definition.position = {position.x, position.y};
  b2Body* toy = toys_.emplace_back(physics_.CreateBody(&definition));
  toy->CreateFixture(&shape, 1)->SetFriction(friction);
  scene_->terrain().rescue(toy);
}

void Game::put_character(Point place) {
  character_.put(scene_->terrain().to_meters(place));
  require(scene_->follow(character_.body()));
  scene_->terrain().rescue(character_.body());
}

void Game::remember() {
  constexpr std::size_t most_moments = 200;
  if (history_.size() == most_moments) history_.erase(history_.begin());
  history_.push_back(scene_->snapshot());
}

void Game::undo() {
  if (history_.empty()) return;
  require(scene_->restore(history_.back()));
  history_.pop_back();
}

void Game::step(float seconds, int direction, bool jumps) {
  character_.steer(direction, jumps);
  physics_.Step(seconds, 8, 3);
  const std::vector<SceneEvent> events = require(scene_->update(seconds));
  events_.insert(events_.end(), events.begin(), events.end());

  constexpr double abyss_depth = 600;
  const Rect bounds = world().options().bounds;
  const auto is_lost = [&](const b2Body* body) {
    return place_of(*body).y > bounds.y + bounds.height + abyss_depth;
  };
  if (is_lost(character_.body())) put_character(start_);
  std::erase_if(toys_, [&](b2Body* toy) {
    const bool was_lost = is_lost(toy);
    if (was_lost) physics_.DestroyBody(toy);
    return was_lost;
  });
}

Point Game::place_of(const b2Body& body) const {
  return scene_->terrain().to_pixels({body.GetPosition().x, body.GetPosition().y});
}

std::optional<std::uint8_t> Game::underfoot() const {
  const std::optional<TerrainPart> part = scene_->terrain().part_of(character_.footing());
  return part ? std::optional(part->material) : std::nullopt;
}

}  // namespace sandbox
