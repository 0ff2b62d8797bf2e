// The little of Box2D that the tests need, so that one set of tests runs against 2.4 and 3.x.
#pragma once

#include <memory>
#include <vector>

#include "isohull/isohull.hpp"
#include "isohull/terrain.hpp"

namespace isohull::test {

struct BodyState {
  Point position;
  Point velocity;
  Point local_centre;
  double mass;
  bool is_dynamic;
  bool is_awake;
};

/// A shape as Box2D holds it, relative to its body: a polygon, or a chain's edge between its two ghosts.
struct HeldShape {
  Meters body_position;
  std::vector<Meters> points;
  float friction;
};

struct BoxOptions {
  float half_width = 0.3F;
  float half_height = 0.3F;
  float friction = 0.5F;
  bool has_fixed_rotation = false;
  bool meets_other_bodies = true;
  bool meets_terrain = true;
};

class Simulation {
 public:
  /// Gravity is 10 m/s² towards the bottom of the field.
  explicit Simulation(YAxis y_axis);
  ~Simulation();

  Status attach(const Geometry& geometry, Emit list, Point origin = {}, float friction = 0.5F);

  /// These drive a Terrain, whose callback counts its shapes and gives them `live_friction`.
  static constexpr float live_friction = 0.75F;
  void follow(const isohull::World& world, Emit list);
  void set_active_region(Rect region);
  std::vector<std::size_t> apply(const Changes& changes);
  void shift_origin(Meters new_origin);
  bool rescue(std::size_t body);
  void hold_strays();
  void let_go(std::size_t body);
  bool is_held(std::size_t body) const;
  std::size_t shapes_made() const { return shapes_made_; }

  /// The static shapes, in no particular order.
  std::vector<HeldShape> terrain() const;

  /// These return the body's number. Balls and frictionless boxes do not collide with one another.
  std::size_t add_ball(Point position, float radius);
  std::size_t add_frictionless_box(Point position, float half_side, float speed) {
    const std::size_t body = add_box(position, {half_side, half_side, 0, false, false});
    set_velocity(body, {speed, 0});
    return body;
  }
  std::size_t add_box(Point position, const BoxOptions& options);
  /// The body has a density of 2, moves right at 1 m/s and spins.
  Result<std::size_t> add_sprite(const Field& sprite, const SpriteOptions& options, Point position);
  /// These two need `follow` first. The definition of the shapes sets no density.
  Result<std::size_t> add_debris(const Debris& debris);
  void update_pose(Debris& debris, std::size_t body) const;

  void set_velocity(std::size_t body, Point velocity);
  void move_by(std::size_t body, Point offset);
  /// Keeps two bodies at their distance.
  void join(std::size_t first, std::size_t second);
  void destroy(std::size_t body);

  /// Each step is 1/60 s.
  void run(int steps);
  BodyState state(std::size_t body) const;

 private:
  TerrainOptions terrain_options(Emit list) {
    return {list, {y_axis_}, [this](const TerrainShape&, Surface& surface) {
              surface.friction = live_friction;
              ++shapes_made_;
            }};
  }

  std::size_t shapes_made_ = 0;
  struct World;
  YAxis y_axis_;
  std::unique_ptr<World> world_;
};

inline Meters to_meters(Point point) { return {static_cast<float>(point.x), static_cast<float>(point.y)}; }

}  // namespace isohull::test
