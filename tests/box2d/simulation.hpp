// The little of Box2D that the tests need, so that one set of tests runs against 2.4 and 3.x.
#pragma once

#include <cmath>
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
  double inertia;  ///< About the centre of mass.
  bool is_dynamic;
  bool is_awake;
};

/// A shape as Box2D holds it, relative to its body: a polygon, or a chain's edge between its two ghosts.
struct HeldShape {
  Meters body_position;
  std::vector<Meters> points;
  float friction;
  float restitution;
  const void* user_data;
  /// What the Terrain says of it and of its body, if there is one.
  std::optional<TerrainPart> part;
  std::optional<TileCoord> tile;
};

/// A body began or ceased to touch something.
struct Touch {
  std::size_t body;
  bool begins;
  /// Of the other shape, asked while Box2D reported it.
  std::optional<TerrainPart> part;
};

struct BoxOptions {
  float half_width = 0.3F;
  float half_height = 0.3F;
  float friction = 0.5F;
  bool has_fixed_rotation = false;
  bool meets_other_bodies = true;
  bool meets_terrain = true;
  BodyKind kind = BodyKind::dynamic;
  float density = 1;
};

class Simulation {
 public:
  /// Gravity is 10 m/s² towards the bottom of the field.
  explicit Simulation(YAxis y_axis);
  ~Simulation();

  Status attach(const Geometry& geometry, Emit list, Point origin = {}, float friction = 0.5F);
  /// What the table does not list has a friction of 0.5.
  Status attach(const Geometry& geometry, Emit list, const MaterialTable& table);

  /// These drive a Terrain, whose callback counts its shapes and gives them `live_friction`.
  static constexpr float live_friction = 0.75F;
  void follow(const isohull::World& world, Emit list) {
    follow(world, terrain_options(list)).throw_if_failed();
  }
  /// The same with the caller's own settings.
  Status follow(const isohull::World& world, TerrainOptions options);
  void set_active_region(Rect region);
  void set_active_regions(std::span<const Rect> regions);
  std::vector<std::size_t> apply(const Changes& changes);
  void shift_origin(Meters new_origin);
  bool rescue(std::size_t body);
  void hold_strays();
  void let_go(std::size_t body);
  bool is_held(std::size_t body) const;
  /// The terrain that those calls drive, and a body as that and its back end know it.
  BasicTerrain& driven();
  BodyHandle handle_of(std::size_t body) const;
  /// One more in the same Box2D world, with a back end of its own.
  BasicTerrain another_terrain(const isohull::World& world);
  std::size_t shapes_made() const { return shapes_made_; }

  /// The static shapes, in no particular order.
  std::vector<HeldShape> terrain() const;
  std::vector<HeldShape> shapes_of(std::size_t body) const;
  /// Those since the last call.
  std::vector<Touch> take_touches();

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
  /// The body is at rest, and what the table does not list has a density of 2.
  Result<std::size_t> add_sprite(const Field& sprite, const Field& materials, const SpriteOptions& options,
                                 const MaterialTable& table);
  /// These two need `follow` first. The definition of the shapes sets no density.
  Result<std::size_t> add_debris(const Debris& debris, const MaterialTable& table = {});
  /// And its motion.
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
    const auto on_shape = [this](const TerrainShape&, ShapeSettings& settings) {
      settings.friction = live_friction;
      ++shapes_made_;
    };
    return {.lists = list, .on_shape = on_shape};
  }

  std::size_t shapes_made_ = 0;
  struct World;
  YAxis y_axis_;
  std::unique_ptr<World> world_;
};

inline Meters to_meters(Point point) { return {static_cast<float>(point.x), static_cast<float>(point.y)}; }

}  // namespace isohull::test
