// Destructible ground in Box2D: the part of the sandbox to copy into a game. Places are in the world's px.
#pragma once

#include <isohull/box2d_v2.hpp>
#include <vector>

#include "character.hpp"
#include "level.hpp"
#include "require.hpp"

namespace sandbox {

struct Chunk {
  isohull::Debris debris;
  b2Body* body;
};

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
  /// Makes the debris that lies still part of the ground again.
  void settle();
  /// Marks the state that `undo` returns to.
  void remember();
  void undo();
  /// `direction` is -1, 0 or 1.
  void step(float seconds, int direction, bool jumps);

  const isohull::World& world() const { return world_; }
  const isohull::Options& options() const { return world_.options().shapes; }
  const isohull::box2d::Terrain& terrain() const { return terrain_; }
  const std::vector<Chunk>& chunks() const { return chunks_; }
  const std::vector<b2Body*>& toys() const { return toys_; }
  const Character& character() const { return character_; }
  isohull::Point place_of(const b2Body& body) const;
  /// The material of the ground that the character stands on.
  std::optional<std::uint8_t> underfoot() const;
  double commit_microseconds() const { return commit_microseconds_; }
  /// The tiles whose samples have changed since the last call.
  std::vector<isohull::TileCoord> take_redrawn_tiles() { return std::exchange(redrawn_tiles_, {}); }

 private:
  struct Moment {
    isohull::Snapshot ground;
    std::vector<isohull::Debris> debris;
  };

  isohull::Point find_start(isohull::Rect region);
  void commit();
  void add_chunk(const isohull::Debris& debris);
  void add_rebaked(const std::vector<isohull::Debris>& pieces);
  std::vector<isohull::Debris> live_debris() const;
  void remove_chunks();
  void drop(const b2Shape& shape, isohull::Point place);
  void destroy(b2Body* body);

  Level& level_;
  isohull::Engine engine_;
  isohull::World world_;
  isohull::Changes changes_;
  b2World physics_{{0, -10}};
  isohull::box2d::Terrain terrain_;
  Character character_{physics_};
  isohull::Point start_;
  std::vector<isohull::Rect> regions_;
  std::vector<Chunk> chunks_;
  std::vector<b2Body*> toys_;
  std::vector<Moment> history_;
  std::vector<isohull::TileCoord> redrawn_tiles_;
  double commit_microseconds_ = 0;
};

}  // namespace sandbox
