#include "isohull/bodies.hpp"

#include "fit/units.hpp"
#include "physics/shape_definitions.hpp"
#include "physics/terrain_registry.hpp"

namespace isohull {

using namespace detail;

namespace {

Status refused_body() {
  return {ErrorCode::invalid_argument, "the physics world does not exist, or is in the middle of a step"};
}

double pixels_per_unit(const Geometry& geometry, double units_per_meter) {
  return geometry.options().pixels_per_meter / units_per_meter;
}

/// They point into `shapes`, whose polygons this scales to the engine's units.
std::vector<ShapeDefinition> define_polygons(BodyShapes& shapes, float units_per_meter,
                                             const MaterialTable& table, const ShapeSettings& usual) {
  std::vector<ShapeDefinition> polygons;
  polygons.reserve(shapes.polygons.size());
  for (std::size_t index = 0; index < shapes.polygons.size(); ++index) {
    scale_to_units(shapes.polygons[index], units_per_meter);
    polygons.push_back({.points = shapes.polygons[index], .settings = usual});
    if (table.empty() || shapes.polygon_materials.empty()) continue;
    polygons.back().material = shapes.polygon_materials[index];
    polygons.back().settings = with_material(usual, shapes.polygon_materials[index], table);
  }
  return polygons;
}

/// A density counts for each square unit.
BodyMass mass_in_units(const BodyMass& mass, float units_per_meter) {
  const float square = units_per_meter * units_per_meter;
  return {mass.mass * square, in_units(mass.centre, units_per_meter), mass.inertia * square * square};
}

/// What a body was baked from, if it is to be weighed sample by sample.
struct Substance {
  Field samples;
  Field materials;
  SpriteOptions options;
};

Result<BodyHandle> create_dynamic(PhysicsBackend& physics, BodyShapes& shapes, BodyDefinition definition,
                                  const std::optional<Substance>& substance, const MaterialTable& table,
                                  ShapeSettings usual, float weighting = 1) {
  const auto units_per_meter = static_cast<float>(physics.units_per_meter());
  if (usual.density == 0) usual.density = 1;  // A body without mass would hang in the air.
  if (substance) {
    const Result<BodyMass> mass =
        weigh(shapes, substance->samples, substance->materials, substance->options, table, usual.density);
    if (!mass) return mass.status();
    definition.mass =
        mass_in_units({weighting * mass->mass, mass->centre, weighting * mass->inertia}, units_per_meter);
    // The shapes all get the mean, so that the body keeps its weight if the engine sums them again.
    usual.density = mass->mass / shapes.unit_mass.mass;
  }
  usual.density *= weighting;
  const std::vector<ShapeDefinition> polygons = define_polygons(shapes, units_per_meter, table, usual);
  definition.polygons = polygons;
  const BodyHandle body = physics.create_dynamic(definition);
  if (body == no_handle) return refused_body();
  return body;
}

/// The velocity of the point of a body that is `offset` from the one whose motion is given.
Point velocity_at(const BodyMotion& motion, Point offset) {
  return {motion.velocity.x - motion.spin * offset.y, motion.velocity.y + motion.spin * offset.x};
}

/// Debris tells the velocity of its centroid, and an engine takes that of the centre of mass.
void add_motion(PhysicsBackend& physics, BodyHandle body, const BodyMotion& of_centroid) {
  if (of_centroid.velocity == Point() && of_centroid.spin == 0) return;
  const BodyState state = physics.state_of(body);
  const Point added = velocity_at(of_centroid, state.to_centre_of_mass);
  const auto [velocity, spin] = state.motion;
  physics.set_motion(body, {{velocity.x + added.x, velocity.y + added.y}, spin + of_centroid.spin});
}

Pose to_pose(const BodyPlace& body, double scale, const Placement& placement) {
  return {from_physics(body.position, scale, placement), mirrored_turn(body.angle, placement.y_axis)};
}

Motion to_motion(const BodyState& body, double scale, YAxis y_axis) {
  const Point velocity = velocity_at(body.motion, {-body.to_centre_of_mass.x, -body.to_centre_of_mass.y});
  return {from_physics(velocity, scale, {y_axis}), mirrored_turn(body.motion.spin, y_axis), !body.is_awake};
}

}  // namespace

Result<std::vector<BodyHandle>> create_ground(PhysicsBackend& physics, const Geometry& geometry, Emit lists,
                                              const Placement& placement, const MaterialTable& table,
                                              const ShapeSettings& usual) {
  Result<std::vector<BodyShapes>> tiles = to_terrain(geometry, lists, placement);
  if (!tiles) return tiles.status();
  if (Status status = check_materials(table, geometry.options()); !status) return status;
  const double scale = pixels_per_unit(geometry, physics.units_per_meter());
  const auto units_per_meter = static_cast<float>(physics.units_per_meter());
  std::vector<BodyHandle> bodies;
  for (BodyShapes& shapes : *tiles) {
    const BodyHandle body =
        bodies.emplace_back(physics.create_static(to_physics(shapes.pivot, scale, placement)));
    if (body == no_handle) return refused_body();
    for (const ShapeDefinition& polygon : define_polygons(shapes, units_per_meter, table, usual))
      physics.add_shape(body, polygon);
    for (ChainShape& chain : shapes.chains) {
      if (table.empty()) chain.materials.clear();
      for_each_run(std::move(chain), units_per_meter, [&](ShapeDefinition run) {
        run.settings = with_material(usual, *run.material, table);
        if (table.empty()) run.material.reset();
        physics.add_shape(body, run);
      });
    }
  }
  return bodies;
}

Result<BasicSpriteBody<BodyHandle>> create_sprite_body(PhysicsBackend& physics, const Field& sprite,
                                                       const SpriteOptions& options, const BodyPlace& place,
                                                       const Field& materials, const MaterialTable& table,
                                                       const ShapeSettings& usual) {
  Result<BodyShapes> shapes = bake_sprite(sprite, materials, options);
  if (!shapes) return shapes.status();
  std::optional<Substance> substance;
  if (!table.empty()) substance = {sprite, materials, options};
  const Result<BodyHandle> body = create_dynamic(physics, *shapes, {place}, substance, table, usual);
  if (!body) return body.status();
  return BasicSpriteBody<BodyHandle>{*body, shapes->pivot, shapes->dropped};
}

Result<BodyHandle> create_debris_body(PhysicsBackend& physics, const Debris& debris,
                                      const Placement& placement, const MaterialTable& table,
                                      const ShapeSettings& usual) {
  const YAxis y_axis = placement.y_axis;
  Result<BodyShapes> shapes = to_body(debris.geometry(), BodyOutline::pieces, y_axis);
  if (!shapes) return shapes.status();
  std::optional<Substance> substance;
  if (!table.empty())
    substance = {
        debris.samples(), debris.materials(), {debris.geometry().options(), BodyOutline::pieces, y_axis}};
  const double scale = pixels_per_unit(debris.geometry(), physics.units_per_meter());
  const BodyPlace place{to_physics(debris.pose.position, scale, placement),
                        mirrored_turn(debris.pose.angle, y_axis)};
  Result<BodyHandle> body = create_dynamic(physics, *shapes, {place, !debris.motion.is_asleep}, substance,
                                           table, usual, chip_weighting(shapes->unit_mass.mass));
  if (body) {
    add_motion(
        physics, *body,
        {to_physics(debris.motion.velocity, scale, {y_axis}), mirrored_turn(debris.motion.spin, y_axis)});
    if (debris.motion.is_asleep) wake_if_on_other_bodies(physics, *body);
  }
  return body;
}

void update_debris(PhysicsBackend& physics, Debris& debris, BodyHandle body, const Placement& placement) {
  const BodyState state = state_before_hold(physics.world_id(), body, physics.state_of(body));
  const double scale = pixels_per_unit(debris.geometry(), physics.units_per_meter());
  debris.pose = to_pose({state.position, physics.rotation_of(body)}, scale, placement);
  debris.motion = to_motion(state, scale, placement.y_axis);
  debris.report_place();
}

void copy_pose(Debris& debris, const BodyPlace& body, const Placement& placement, double units_per_meter) {
  debris.pose = to_pose(body, pixels_per_unit(debris.geometry(), units_per_meter), placement);
  debris.report_place();
}

void copy_motion(Debris& debris, const BodyState& body, const Placement& placement, double units_per_meter) {
  debris.motion = to_motion(body, pixels_per_unit(debris.geometry(), units_per_meter), placement.y_axis);
  debris.report_place();
}

}  // namespace isohull
