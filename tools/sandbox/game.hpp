// Destructible ground in Box2D: the part of the sandbox to copy into a game. Places are in the world's px.
#pragma once

#include <isohull/box2d_v2.hpp>
#include <stdexcept>
#include <vector>

namespace sandbox {

inline void require(const isohull::Status& status) {
  if (!status) throw std::runtime_error(status.message());
}

template <class T>
T require(isohull::Result<T> result) {
  require(result.status());
  return *std::move(result);
}

struct Rock {
  isohull::Debris debris;
  b2Body* body;
};

class Game {
 public:
  static constexpr double pixels_per_meter = 32;

  explicit Game(const isohull::Field& map);

  void dig(const isohull::Brush& brush);
  void fill(const isohull::Brush& brush);
  void drop_ball(isohull::Point place);
  void drop_crate(isohull::Point place);
  /// Makes the rocks that lie still part of the ground again.
  void settle();
  /// Marks the state that `undo` returns to.
  void remember();
  void undo();
  void step(float seconds);

  const isohull::World& world() const { return world_; }
  const isohull::box2d::Terrain& terrain() const { return terrain_; }
  const std::vector<Rock>& rocks() const { return rocks_; }
  const std::vector<b2Body*>& toys() const { return toys_; }
  double commit_microseconds() const { return commit_microseconds_; }

 private:
  struct Moment {
    isohull::Snapshot ground;
    std::vector<isohull::Debris> rocks;
  };

  void commit();
  void add_rock(const isohull::Debris& debris, const b2Body* parent = nullptr);
  void drop(const b2Shape& shape, isohull::Point place);

  isohull::Engine engine_;
  isohull::World world_;
  isohull::Changes changes_;
  b2World physics_{{0, -10}};
  isohull::box2d::Terrain terrain_;
  std::vector<Rock> rocks_;
  std::vector<b2Body*> toys_;
  std::vector<Moment> history_;
  double commit_microseconds_ = 0;
};

}  // namespace sandbox
