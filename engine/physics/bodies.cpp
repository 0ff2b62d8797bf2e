#include "isohull/bodies.hpp"

#include "fit/units.hpp"
#include "physics/debris_body.hpp"
#include "physics/shape_definitions.hpp"

namespace isohull {

using namespace detail;

namespace {

double pixels_per_unit(const Options& options, double units_per_meter) {
  return options.pixels_per_meter / units_per_meter;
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

}  // namespace

Result<std::vector<BodyHandle>> create_ground(PhysicsBackend& physics, const Geometry& geometry, Emit lists,
                                              const Placement& placement, const MaterialTable& table,
                                              const ShapeSettings& usual) {
  Result<std::vector<BodyShapes>> tiles = to_terrain(geometry, lists, placement);
  if (!tiles) return tiles.status();
  if (Status status = check_materials(table, geometry.options()); !status) return status;
  const double scale = pixels_per_unit(geometry.options(), physics.units_per_meter());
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
  const auto units_per_meter = static_cast<float>(physics.units_per_meter());
  ShapeSettings settings = usual;
  if (settings.density == 0) settings.density = 1;  // A body without mass would hang in the air.
  BodyDefinition definition{place};
  if (!table.empty()) {
    const Result<BodyMass> mass = weigh(*shapes, sprite, materials, options, table, settings.density);
    if (!mass) return mass.status();
    definition.mass = mass_in_units(*mass, units_per_meter);
    // The shapes all get the mean, so that the body keeps its weight if the engine sums them again.
    settings.density = mass->mass / shapes->unit_mass.mass;
  }
  const std::vector<ShapeDefinition> polygons = define_polygons(*shapes, units_per_meter, table, settings);
  definition.polygons = polygons;
  const BodyHandle body = physics.create_dynamic(definition);
  if (body == no_handle) return refused_body();
  return BasicSpriteBody<BodyHandle>{body, shapes->pivot, shapes->dropped};
}

Result<BodyHandle> create_debris_body(PhysicsBackend& physics, const Debris& debris,
                                      const Placement& placement, const MaterialTable& table,
                                      const ShapeSettings& usual) {
  return guarded([&] { return DebrisBody({physics, placement, table, usual}, debris).handle(); });
}

void update_debris(PhysicsBackend& physics, Debris& debris, BodyHandle body, const Placement& placement) {
  const BodyState state = state_before_hold(physics.world_id(), body, physics.state_of(body));
  const double scale = pixels_per_unit(debris.options(), physics.units_per_meter());
  debris.pose = to_pose({state.position, physics.rotation_of(body)}, scale, placement);
  debris.motion = to_motion(state, scale, placement.y_axis);
  debris.report_place();
}

void copy_pose(Debris& debris, const BodyPlace& body, const Placement& placement, double units_per_meter) {
  debris.pose = to_pose(body, pixels_per_unit(debris.options(), units_per_meter), placement);
  debris.report_place();
}

void copy_motion(Debris& debris, const BodyState& body, const Placement& placement, double units_per_meter) {
  debris.motion = to_motion(body, pixels_per_unit(debris.options(), units_per_meter), placement.y_axis);
  debris.report_place();
}

}  // namespace isohull
