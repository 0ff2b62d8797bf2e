#include "game.hpp"

#include <chrono>

namespace sandbox {

using namespace isohull;

Game::Game(const Field& map)
    : world_(require(World::from_field(map, {.pixels_per_meter = pixels_per_meter}))),
      terrain_(require(box2d::Terrain::create(physics_, world_))) {
  terrain_.set_active_region(world_.options().bounds);
  commit();
}

void Game::dig(const Brush& brush) {
  const Edit edit = Edit::carve(brush);
  for (const Rock& rock : std::exchange(rocks_, {})) {
    const Breakage broken = require(rock.debris.carve(engine_, edit));
    if (broken.report.changed.width == 0) {
      rocks_.push_back(rock);
      continue;
    }
    for (const Debris& part : broken.parts) add_rock(part, rock.body);
    physics_.DestroyBody(rock.body);
  }

  const Snapshot before = world_.snapshot();
  if (require(world_.edit(edit)).changed.width == 0) return;
  const Severed severed = require(world_.cut_severed(engine_, before));
  commit();
  for (const Debris& debris : severed.debris) add_rock(debris);
}

void Game::fill(const Brush& brush) {
  if (require(world_.edit(Edit::fill(brush))).changed.width > 0) commit();
}

void Game::commit() {
  const auto start = std::chrono::steady_clock::now();
  require(world_.commit(engine_, changes_));
  commit_microseconds_ =
      std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count();
  // One that finds no room falls through, and `step` removes it.
  for (b2Body* buried : terrain_.apply(changes_)) terrain_.rescue(buried);
}

/// A part of a broken rock moves on as it did in its parent.
void Game::add_rock(const Debris& debris, const b2Body* parent) {
  if (debris.geometry().polygons().empty()) return;  // Dust.
  b2BodyDef definition;
  if (parent != nullptr) {
    const Meters place = terrain_.to_meters(debris.pose.position);
    definition.linearVelocity = parent->GetLinearVelocityFromWorldPoint({place.x, place.y});
    definition.angularVelocity = parent->GetAngularVelocity();
  }
  rocks_.push_back({debris, require(box2d::create_body(physics_, debris, terrain_.placement(), definition))});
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
  const Meters position = terrain_.to_meters(place);
  b2BodyDef definition;
  definition.type = b2_dynamicBody;
  definition.position = {position.x, position.y};
  b2Body* toy = toys_.emplace_back(physics_.CreateBody(&definition));
  toy->CreateFixture(&shape, 1);
  terrain_.rescue(toy);
}

void Game::settle() {
  // The lowest first, so that each has ground to be joined to.
  std::ranges::stable_sort(rocks_, std::greater(),
                           [](const Rock& rock) { return rock.debris.pose.position.y; });
  std::erase_if(rocks_, [this](const Rock& rock) {
    if (rock.body->IsAwake()) return false;
    require(world_.stamp(rock.debris));
    physics_.DestroyBody(rock.body);
    return true;
  });
  commit();
}

void Game::remember() {
  constexpr std::size_t most_moments = 200;
  if (history_.size() == most_moments) history_.erase(history_.begin());
  history_.push_back({world_.snapshot(), {}});
  for (const Rock& rock : rocks_) history_.back().rocks.push_back(rock.debris);
}

void Game::undo() {
  if (history_.empty()) return;
  for (const Rock& rock : std::exchange(rocks_, {})) physics_.DestroyBody(rock.body);
  require(world_.restore(history_.back().ground));
  commit();
  for (const Debris& debris : history_.back().rocks) add_rock(debris);
  history_.pop_back();
}

void Game::step(float seconds) {
  physics_.Step(seconds, 8, 3);
  const float abyss = terrain_.to_meters({0, world_.options().bounds.height + 2000.0}).y;
  const auto destroy_if_lost = [&](b2Body* body) {
    const bool is_lost = body->GetPosition().y < abyss;
    if (is_lost) physics_.DestroyBody(body);
    return is_lost;
  };
  std::erase_if(toys_, destroy_if_lost);
  std::erase_if(rocks_, [&](const Rock& rock) { return destroy_if_lost(rock.body); });
  for (Rock& rock : rocks_) box2d::update_pose(rock.debris, rock.body, terrain_.placement());
}

}  // namespace sandbox
