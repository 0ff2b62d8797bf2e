/// @file
/// The calls that differ between physics engines. Terrain, debris bodies and lockstep are built on these
/// alone, so an engine gets them all by implementing one class. See docs/scene.md.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "isohull/physics.hpp"

namespace isohull {

/// A back end's own number for a body, such as its address or its id. It is never `no_handle`.
using BodyHandle = std::uint64_t;
/// The same for a shape. It need only differ from those of the body's other shapes.
using ShapeHandle = std::uint64_t;
/// Stands for no body, or no shape.
inline constexpr std::uint64_t no_handle = 0;

/// How one shape behaves.
struct ShapeSettings {
  float friction = 0.6F;
  float restitution = 0;
  void* user_data = nullptr;
  /// Two shapes collide if the category of each shares a bit with the mask of the other. Box2D 2.4 keeps the
  /// low 16 bits of both.
  std::uint64_t category_bits = 1;
  std::uint64_t mask_bits = ~std::uint64_t{0};
  bool is_seen_by_sensors = true;  ///< In Box2D 2.4, sensors see every shape that their filter allows.
  float density = 0;               ///< Only dynamic bodies use it. For those, 0 is changed to 1.

  friend bool operator==(const ShapeSettings&, const ShapeSettings&) = default;
};

/// What the points of a shape mean. The solid is on the left of each edge.
enum class ShapeKind {
  polygon,  ///< Convex, with 3 to 8 points.
  chain,    ///< An open line, between two ghosts.
  loop,     ///< A closed line. Its first point is not repeated.
  edge,     ///< A chain of two points. A terrain makes only these and polygons.
};

/// A shape to make. It is all of one material. An engine that has no ghosts may ignore them.
struct ShapeDefinition {
  ShapeKind kind = ShapeKind::polygon;
  std::span<const Meters> points{};  ///< From the body's position.
  Meters prev{};                     ///< The ghost before a chain or an edge.
  Meters next{};                     ///< The ghost after it.
  ShapeSettings settings{};
  /// Terrain always has one. Other shapes have one if they were made with a table of materials.
  std::optional<std::uint8_t> material{};
};

/// Where a body is.
struct BodyPlace {
  Point position{};
  double angle = 0;  ///< Radians, from the x axis towards the y axis.
};

/// How a body moves.
struct BodyMotion {
  Point velocity{};  ///< Of its centre of mass.
  double spin = 0;   ///< Radians a second.
};

/// A dynamic body to make.
struct BodyDefinition {
  BodyPlace place{};
  bool is_awake = true;
  std::span<const ShapeDefinition> polygons{};
  /// Without one, the engine works it out from the polygons' density.
  std::optional<BodyMass> mass{};
};

/// What moves a body.
enum class BodyKind {
  dynamic,    ///< Forces and contacts.
  kinematic,  ///< The game alone.
  fixed,      ///< Nothing: it is static.
};

/// What isohull reads of a body.
struct BodyState {
  Point position{};
  BodyMotion motion{};
  Point to_centre_of_mass{};  ///< From its position, along the world's axes.
  bool is_awake = true;
  bool is_enabled = true;
  BodyKind kind = BodyKind::dynamic;
};

/// One shape of a body: all that lies within `radius` of a convex polygon, a segment or a point.
struct BodyPart {
  std::vector<Point> points{};  ///< In the world's coordinates. There is at least one.
  double radius = 0;
  std::uint64_t category_bits = 1;
  std::uint64_t mask_bits = ~std::uint64_t{0};
};

/// A box along the world's axes.
struct PhysicsBox {
  Point low{};
  Point high{};
};

/// One world of a physics engine. It converts, and decides nothing.
///
/// All lengths are in the engine's own units and axes. No call comes during a step. A list of bodies may
/// repeat one, and for lockstep its order must not depend on addresses.
class PhysicsBackend {
 public:
  virtual ~PhysicsBackend() = default;

  /// How many of the engine's units make a metre. It must not change.
  virtual double units_per_meter() const = 0;
  /// A number, such as its address, that all back ends of this physics world give, and no others. Terrains
  /// that share it hold bodies together. It is `no_handle` once the world has been destroyed.
  virtual std::uint64_t world_id() const = 0;

  /// @name Making and destroying

  /// Makes a static body without shapes, or gives `no_handle` if the world cannot take one now.
  virtual BodyHandle create_static(Point position) = 0;
  /// The same for a dynamic body with its shapes. It may have none yet, and then gets them by `add_shape`.
  virtual BodyHandle create_dynamic(const BodyDefinition& definition) = 0;
  /// Destroys a body with its shapes, and wakes what touched it.
  virtual void destroy(BodyHandle body) = 0;
  /// Adds any shape to a static body, or a polygon to a dynamic one, which then needs `set_mass`.
  virtual ShapeHandle add_shape(BodyHandle body, const ShapeDefinition& shape) = 0;
  /// Destroys a shape, and wakes what touched it. A dynamic body then needs `set_mass`.
  virtual void remove_shape(BodyHandle body, ShapeHandle shape) = 0;
  /// Replaces the user data of an edge, without ending its contacts.
  virtual void set_user_data(BodyHandle body, ShapeHandle edge, void* user_data) = 0;

  /// @name One body

  /// Where it is and how it moves.
  virtual BodyState state_of(BodyHandle body) = 0;
  /// Its angle. This is not in the state, because some engines are slow to work it out.
  virtual double rotation_of(BodyHandle body) = 0;
  /// A box round its shapes, apart from sensors.
  virtual PhysicsBox box_of(BodyHandle body) = 0;
  /// Its shapes, apart from sensors and chains.
  virtual std::vector<BodyPart> parts_of(BodyHandle body) = 0;
  /// Moves it there at once.
  virtual void set_place(BodyHandle body, const BodyPlace& place) = 0;
  /// Sets its velocity and its spin.
  virtual void set_motion(BodyHandle body, const BodyMotion& motion) = 0;
  /// Sets the mass of a dynamic body. Each point of the body keeps its place and its velocity.
  virtual void set_mass(BodyHandle body, const BodyMass& mass) = 0;
  /// Wakes it, if it sleeps.
  virtual void wake(BodyHandle body) = 0;
  /// Puts it to sleep. The bodies that it touches may sleep too.
  virtual void sleep(BodyHandle body) = 0;
  /// A disabled body neither moves nor collides.
  virtual void set_enabled(BodyHandle body, bool is_enabled) = 0;

  /// @name Many bodies

  /// The enabled bodies of every kind with a shape in the box. It may add some that are only near.
  virtual std::vector<BodyHandle> bodies_in(const PhysicsBox& box) = 0;
  /// The dynamic bodies that the last step may have moved.
  virtual std::vector<BodyHandle> moving_bodies() = 0;
  /// The dynamic bodies that are jointed to this one, or touch it and sleep.
  virtual std::vector<BodyHandle> bodies_relying_on(BodyHandle body) = 0;
  /// For each body, 0 if it no longer exists, or else a number that tells it from the other bodies that have
  /// had its handle. Only this call is ever given a body that the game may have destroyed.
  virtual std::vector<std::uint64_t> generations_of(std::span<const BodyHandle> bodies) = 0;
  /// Subtracts `new_origin` from the position of every body. For an engine that cannot list its bodies,
  /// `known` has some that a query may miss. Returns how many bodies it could not find.
  virtual std::size_t shift_origin(Point new_origin, std::span<const BodyHandle> known) = 0;
};

/// `state`, or for a body that a terrain holds, the same with the motion and the wakefulness that the body
/// had. Some engines forget those when a body is disabled.
BodyState state_before_hold(std::uint64_t world_id, BodyHandle body, BodyState state);

}  // namespace isohull
