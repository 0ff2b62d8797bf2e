// Destructible ground in Box2D: the part of the sandbox to copy into a game. Places are in the world's px.
#pragma once

#include <isohull/box2d_v2.hpp>
#include <vector>

#include "character.hpp"
#include "level.hpp"
#include "require.hpp"

namespace sandbox {

class Game {
 public:
  /// The level must outlive the game.
  explicit Game(Level& level);

  /// Keeps the ground loaded and solid in this area, and round the character.
  void watch(isohull::Rect area);
  /// Rebuilds all shapes from the same samples. Nothing before it can be undone.
  void set_outline(isohull::OutlineStyle outline);

  void dig(const isohull::Brush& brush);
  void fill(const isohull::Brush& brush, std::uint8_t material);
  void drop_ball(isohull::Point place);
  void drop_crate(isohull::Point place);
  void put_character(isohull::Point place);
  /// Breaks the piece at this place, if there is one.
  void shatter(isohull::Point place);
  /// Marks the state that `undo` returns to.
  void remember();
  void undo();
  /// `direction` is -1, 0 or 1.
  void step(float seconds, int direction, bool jumps);

  const isohull::box2d::Scene& scene() const { return *scene_; }
  const isohull::World& world() const { return scene_->world(); }
  const isohull::Options& options() const { return world().options().shapes; }
  const std::vector<b2Body*>& toys() const { return toys_; }
  const Character& character() const { return character_; }
  isohull::Point place_of(const b2Body& body) const;
  /// The material of the ground that the character stands on.
  std::optional<std::uint8_t> underfoot() const;
  double edit_microseconds() const { return edit_microseconds_; }
  /// What has happened since the last call.
  std::vector<isohull::SceneEvent> take_events() { return std::exchange(events_, {}); }

 private:
  void open_scene(isohull::OutlineStyle outline);
  isohull::Point find_start(isohull::Rect region);
  void edit(const isohull::Edit& edit);
  void drop(const b2Shape& shape, isohull::Point place);

  Level& level_;
  b2World physics_{{0, -10}};
  // Another outline style needs another world, and so another scene.
  std::optional<isohull::World> world_;
  std::optional<isohull::box2d::Scene> scene_;
  Character character_{physics_};
  isohull::Point start_;
  std::vector<isohull::Rect> watched_;
  std::vector<b2Body*> toys_;
  std::vector<isohull::SceneSnapshot> history_;
  std::vector<isohull::SceneEvent> events_;
  double edit_microseconds_ = 0;
};

}  // namespace sandbox
