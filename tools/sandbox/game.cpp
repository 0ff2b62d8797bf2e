#include "game.hpp"

#include <algorithm>
#include <chrono>

#include "materials.hpp"

namespace sandbox {

using namespace isohull;

namespace {

/// It has nothing loaded.
World open_world(Level& level, OutlineStyle outline) {
  constexpr double usual_pixels_per_meter = 32;
  WorldOptions options = level.options();
  options.shapes.emit = Emit::chains | Emit::polygons | Emit::triangles;
  options.shapes.outline = outline;
  options.shapes.with_materials = true;
  if (options.shapes.pixels_per_meter == 0) options.shapes.pixels_per_meter = usual_pixels_per_meter;
  return require(World::from_source(options, level, &level));
}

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

Game::Game(Level& level)
    : level_(level),
      world_(open_world(level, level.options().shapes.outline)),
      terrain_(require(box2d::Terrain::create(physics_, world_, {.materials = material_table()}))) {
  start_ = find_start(level.region());  // It commits, which needs all the members.
  put_character(start_);
  add_rebaked(level.debris());
}

/// Above the first ground down the middle of the region.
Point Game::find_start(Rect region) {
  constexpr int deepest = 16'384;
  const Rect column{region.x + region.width / 2, region.y, 1, std::min(region.height, deepest)};
  require(world_.load(column));
  commit();
  const Point top{column.x + 0.5, column.y + 1.0};
  const std::optional<Hit> ground = world_.ray_cast(top, {top.x, top.y + column.height});
  return ground ? Point{top.x, ground->point.y - options().pixels_per_meter / 2} : top;
}

void Game::watch(Rect area) {
  const Point character = place_of(*character_.body());
  const std::vector<Rect> regions{
      with_margin(area), with_margin({static_cast<int>(character.x), static_cast<int>(character.y), 1, 1})};
  if (regions == regions_) return;
  regions_ = regions;
  terrain_.set_active_regions(regions_);
  for (const Rect region : regions_) require(world_.load(region));
  require(world_.unload_except(regions_));
  commit();

  // Floats are too coarse for Box2D far from its origin.
  constexpr float farthest_meters = 1000;
  const Meters middle = terrain_.to_meters({area.x + area.width / 2.0, area.y + area.height / 2.0});
  if (std::hypot(middle.x, middle.y) > farthest_meters) terrain_.shift_origin(middle);
}

void Game::set_outline(OutlineStyle outline) {
  require(world_.save());
  history_.clear();
  world_ = require(World::blank(world_.options()));  // The level serves one world at a time.
  world_ = open_world(level_, outline);
  for (const Rect region : regions_) require(world_.load(region));
  const std::vector<Debris> debris = live_debris();
  remove_chunks();
  commit();
  add_rebaked(debris);
}

void Game::dig(const Brush& brush) {
  const Edit edit = Edit::carve(brush);
  for (const Chunk& chunk : std::exchange(chunks_, {})) {
    const Breakage broken = require(chunk.debris.carve(engine_, edit));
    if (broken.report.changed.width == 0) {
      chunks_.push_back(chunk);
      continue;
    }
    for (const Debris& part : broken.parts) add_chunk(part);
    destroy(chunk.body);
  }

  const Snapshot before = world_.snapshot();
  if (require(world_.edit(edit)).changed.width == 0) return;
  const Severed severed = require(world_.cut_severed(engine_, before));
  commit();
  for (const Debris& debris : severed.debris) add_chunk(debris);
}

void Game::fill(const Brush& brush, std::uint8_t material) {
  if (require(world_.edit(Edit::fill(brush, material))).changed.width > 0) commit();
}

void Game::commit() {
  const auto start = std::chrono::steady_clock::now();
  require(world_.commit(engine_, changes_));
  commit_microseconds_ =
      std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count();
  redrawn_tiles_.insert(redrawn_tiles_.end(), changes_.redraw_tiles.begin(), changes_.redraw_tiles.end());
  // One that finds no room falls through, and `step` removes it.
  for (b2Body* buried : terrain_.apply(changes_)) terrain_.rescue(buried);
}

void Game::add_chunk(const Debris& debris) {
  if (debris.geometry().polygons().empty()) {  // Dust.
    world_.discard(debris);
    return;
  }
  chunks_.push_back({debris, require(box2d::create_body_with_materials(physics_, debris, material_table(),
                                                                       terrain_.placement()))});
}

/// Decoding bakes debris again, with this world's options.
void Game::add_rebaked(const std::vector<Debris>& pieces) {
  for (Debris piece : pieces) {
    piece.motion.is_asleep = false;
    add_chunk(require(Debris::decode(engine_, world_.options(), require(piece.encode()))));
  }
}

std::vector<Debris> Game::live_debris() const {
  std::vector<Debris> debris;
  debris.reserve(chunks_.size());
  for (const Chunk& chunk : chunks_) debris.push_back(chunk.debris);
  return debris;
}

void Game::remove_chunks() {
  for (const Chunk& chunk : std::exchange(chunks_, {})) destroy(chunk.body);
}

void Game::destroy(b2Body* body) {
  terrain_.let_go(body);
  physics_.DestroyBody(body);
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
  const Meters position = terrain_.to_meters(place);
  b2BodyDef definition;
  definition.type = b2_dynamicBody;
  definition.position = {position.x, position.y};
  b2Body* toy = toys_.emplace_back(physics_.CreateBody(&definition));
  toy->CreateFixture(&shape, 1)->SetFriction(friction);
  terrain_.rescue(toy);
}

void Game::put_character(Point place) {
  character_.put(terrain_.to_meters(place));
  terrain_.rescue(character_.body());
}

void Game::settle() {
  // The lowest first, so that each has ground to be joined to.
  std::ranges::stable_sort(chunks_, std::greater(),
                           [](const Chunk& chunk) { return chunk.debris.pose.position.y; });
  std::erase_if(chunks_, [this](const Chunk& chunk) {
    if (chunk.body->IsAwake()) return false;
    require(world_.stamp(chunk.debris));
    destroy(chunk.body);
    return true;
  });
  commit();
}

void Game::remember() {
  constexpr std::size_t most_moments = 200;
  if (history_.size() == most_moments) history_.erase(history_.begin());
  history_.push_back({world_.snapshot(), live_debris()});
}

void Game::undo() {
  if (history_.empty()) return;
  remove_chunks();
  require(world_.restore(history_.back().ground));
  commit();
  for (Debris debris : history_.back().debris) {
    debris.motion.is_asleep = false;
    add_chunk(debris);
  }
  history_.pop_back();
}

void Game::step(float seconds, int direction, bool jumps) {
  character_.steer(direction, jumps);
  physics_.Step(seconds, 8, 3);
  terrain_.hold_strays();

  constexpr double abyss_depth = 600;
  const Rect bounds = world_.options().bounds;
  const auto is_lost = [&](const b2Body* body) {
    return place_of(*body).y > bounds.y + bounds.height + abyss_depth;
  };
  const auto destroy_if_lost = [&](b2Body* body) {
    const bool was_lost = is_lost(body);
    if (was_lost) destroy(body);
    return was_lost;
  };
  if (is_lost(character_.body())) put_character(start_);
  std::erase_if(toys_, destroy_if_lost);
  std::erase_if(chunks_, [&](const Chunk& chunk) {
    const bool was_lost = destroy_if_lost(chunk.body);
    if (was_lost) world_.discard(chunk.debris);
    return was_lost;
  });
  for (Chunk& chunk : chunks_) {
    box2d::update_pose(chunk.debris, chunk.body, terrain_.placement());
    box2d::update_motion(chunk.debris, chunk.body, terrain_.placement());
  }
}

Point Game::place_of(const b2Body& body) const {
  return terrain_.to_pixels({body.GetPosition().x, body.GetPosition().y});
}

std::optional<std::uint8_t> Game::underfoot() const {
  const std::optional<TerrainPart> part = terrain_.part_of(character_.footing());
  return part ? std::optional(part->material) : std::nullopt;
}

}  // namespace sandbox
