// What both adapters work out about a dynamic body: its shapes and mass, and the motion of debris.
#pragma once

#include <optional>

#include "isohull/debris.hpp"
#include "isohull/detail/terrain_frame.hpp"
#include "isohull/physics.hpp"

namespace isohull::detail {

struct BodyPlan {
  BodyShapes shapes;
  /// Without one, Box2D works it out from the shapes.
  std::optional<BodyMass> mass{};
};

/// A body without mass would hang in the air.
inline float density_or_one(float density) { return density == 0 ? 1 : density; }

inline Result<BodyPlan> plan_body(Result<BodyShapes> shapes) {
  if (!shapes) return shapes.status();
  return BodyPlan{*std::move(shapes)};
}

inline Result<BodyPlan> plan_body(Result<BodyShapes> shapes, const Field& samples, const Field& materials,
                                  const SpriteOptions& options, const MaterialTable& table, float density) {
  if (!shapes) return shapes.status();
  const Result<BodyMass> mass = weigh(*shapes, samples, materials, options, table, density_or_one(density));
  if (!mass) return mass.status();
  return BodyPlan{*std::move(shapes), *mass};
}

inline Result<BodyPlan> plan_sprite(const Field& sprite, const Field& materials, const SpriteOptions& options,
                                    const MaterialTable& table, float density) {
  return plan_body(bake_sprite_with_materials(sprite, materials, options), sprite, materials, options, table,
                   density);
}

inline Result<BodyPlan> plan_debris(const Debris& debris, YAxis y_axis, const MaterialTable& table,
                                    float density) {
  Result<BodyShapes> shapes = to_body(debris.geometry(), BodyOutline::pieces, y_axis);
  if (table.empty()) return plan_body(std::move(shapes));
  return plan_body(std::move(shapes), debris.samples(), debris.materials(),
                   {debris.geometry().options(), BodyOutline::pieces, y_axis}, table, density);
}

/// The shapes all get the mean, so that the body keeps its weight if Box2D sums them again.
inline float density_of(const BodyPlan& plan, float given) {
  return plan.mass ? plan.mass->mass / plan.shapes.unit_mass.mass : density_or_one(given);
}

/// From true metres to Box2D's length units, in which a density counts for each square unit.
inline BodyMass in_units(const BodyMass& mass, float units_per_meter) {
  const float square = units_per_meter * units_per_meter;
  return {mass.mass * square,
          {mass.centre.x * units_per_meter, mass.centre.y * units_per_meter},
          mass.inertia * square * square};
}

/// The velocity of the point of a body that is `offset` from the one whose motion is given. A product of
/// floats is exact in a double, so a compiler that fuses it with the sum changes nothing.
inline Meters velocity_at(BodyMotion motion, Meters offset) {
  return {static_cast<float>(motion.velocity.x - double{motion.spin} * offset.y),
          static_cast<float>(motion.velocity.y + double{motion.spin} * offset.x)};
}

/// Debris tells the velocity of its centroid, and Box2D that of the centre of mass.
template <class Physics>
void add_motion(typename Physics::Body body, const Motion& motion, double pixels_per_unit, YAxis y_axis) {
  if (motion.velocity == Point() && motion.spin == 0) return;
  const BodyMotion added{to_meters(motion.velocity, pixels_per_unit, {y_axis}),
                         static_cast<float>(y_axis == YAxis::up ? -motion.spin : motion.spin)};
  const Meters velocity = velocity_at(added, Physics::to_centre_of_mass(body));
  const BodyMotion own = Physics::motion_of(body);
  Physics::set_motion(body,
                      {{own.velocity.x + velocity.x, own.velocity.y + velocity.y}, own.spin + added.spin});
}

template <class Physics>
Motion motion_of_debris(typename Physics::Body body, double pixels_per_unit, YAxis y_axis) {
  const BodyMotion motion = Physics::motion_of(body);
  const Meters offset = Physics::to_centre_of_mass(body);
  return {to_pixels(velocity_at(motion, {-offset.x, -offset.y}), pixels_per_unit, {y_axis}),
          y_axis == YAxis::up ? -motion.spin : motion.spin, !Physics::is_awake(body)};
}

}  // namespace isohull::detail
