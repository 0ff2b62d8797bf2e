#include "physics/debris_body.hpp"

#include <cmath>

#include "fit/mixed_density.hpp"
#include "fit/units.hpp"
#include "geometry/sorting.hpp"
#include "physics/shape_definitions.hpp"
#include "physics/terrain_registry.hpp"

namespace isohull::detail {
namespace {

/// The velocity of the point of a body that is `offset` from the one whose motion is given.
Point velocity_at(const BodyMotion& motion, Point offset) {
  return {motion.velocity.x - motion.spin * offset.y, motion.velocity.y + motion.spin * offset.x};
}

/// In px. The polygons give the mass at one density, and the samples how their materials change that.
struct Weight {
  Weight(const Debris& debris, const MaterialTable& table, double usual_density)
      : density(usual_density), centre(debris.centroid()), inertia(usual_density * debris.inertia()) {
    if (table.empty()) return;
    MixedDensity mix(centre);
    for (const MaterialMass& part : debris.mass_by_material()) {
      const auto listed = table.find(part.material);
      mix.add({part.centroid, part.area, part.inertia},
              listed != table.end() ? listed->second.density : usual_density);
    }
    density = mix.mass_factor();
    centre = {centre.x + mix.shift_of_centre().x, centre.y + mix.shift_of_centre().y};
    inertia = debris.inertia() * mix.inertia_factor();
  }

  void multiply(double factor) {
    density *= factor;
    inertia *= factor;
  }

  double density;
  Point centre;
  double inertia;
};

/// To the furthest corner of the box round the piece.
double reach_from(Point place, Rect bounds) {
  const double across = std::max(std::abs(bounds.x - place.x), std::abs(bounds.x + bounds.width - place.x));
  const double down = std::max(std::abs(bounds.y - place.y), std::abs(bounds.y + bounds.height - place.y));
  constexpr double soft_edge = 2;
  return std::sqrt(across * across + down * down) + soft_edge;
}

}  // namespace

DebrisBody::DebrisBody(const BodyRecipe& recipe, const Debris& debris)
    : pivot_(debris.centroid()),
      scale_(debris.options().pixels_per_meter / recipe.physics.units_per_meter()) {
  require(check_materials(recipe.table));
  if (debris.options().pixels_per_meter == 0)
    fail(ErrorCode::invalid_argument, "the debris has no scale: set Options::pixels_per_meter");
  if (debris.polygons().empty())
    fail(ErrorCode::degenerate, "there is no solid part that is over 2 cm across at this scale");
  const BodyPlace place{to_physics(debris.pose.position, scale_, recipe.placement),
                        mirrored_turn(debris.pose.angle, recipe.placement.y_axis)};
  handle_ = recipe.physics.create_dynamic({place, !debris.motion.is_asleep});
  if (handle_ == no_handle) require(refused_body());
  reshape(recipe, debris);
  if (debris.motion.velocity != Point() || debris.motion.spin != 0)
    add_motion(recipe, debris, recipe.physics.state_of(handle_).motion);
  if (debris.motion.is_asleep) wake_if_on_other_bodies(recipe.physics, handle_);
}

Point DebrisBody::to_centroid(const Debris& debris) const {
  if (centroid_ == pivot_) return {};
  const Point axis = direction_of(debris.pose.angle);
  const Point way = centroid_ - pivot_;
  return {axis.x * way.x - axis.y * way.y, axis.y * way.x + axis.x * way.y};
}

/// Debris tells the velocity of its centroid, and an engine takes that of the centre of mass.
void DebrisBody::add_motion(const BodyRecipe& recipe, const Debris& debris, const BodyMotion& to) const {
  const YAxis y_axis = recipe.placement.y_axis;
  const BodyMotion own{to_physics(debris.motion.velocity, scale_, {y_axis}),
                       mirrored_turn(debris.motion.spin, y_axis)};
  const Point centroid = to_physics(to_centroid(debris), scale_, {y_axis});
  const Point centre = recipe.physics.state_of(handle_).to_centre_of_mass;
  const Point added = velocity_at(own, {centre.x - centroid.x, centre.y - centroid.y});
  recipe.physics.set_motion(handle_,
                            {{to.velocity.x + added.x, to.velocity.y + added.y}, to.spin + own.spin});
}

bool DebrisBody::read(const BodyRecipe& recipe, Debris& debris) const {
  PhysicsBackend& physics = recipe.physics;
  BodyState state = physics.state_of(handle_);
  const bool is_enabled = state.is_enabled;
  if (!is_enabled) state = state_before_hold(physics.world_id(), handle_, state);
  const BodyPlace place{state.position, physics.rotation_of(handle_)};
  debris.pose = to_pose(place, scale_, recipe.placement);
  const Point way = to_centroid(debris);
  debris.pose.position = {debris.pose.position.x + way.x, debris.pose.position.y + way.y};
  if (place.position == given_place_.position && place.angle == given_place_.angle) debris.pose = given_pose_;
  debris.motion = to_motion(state, scale_, recipe.placement.y_axis, way);
  return is_enabled;
}

void DebrisBody::note_pose(PhysicsBackend& physics, const Pose& pose) {
  given_pose_ = pose;
  given_place_ = {physics.state_of(handle_).position, physics.rotation_of(handle_)};
}

void DebrisBody::move(const BodyRecipe& recipe, const Debris& debris) {
  const Point way = to_centroid(debris);
  const Point position{debris.pose.position.x - way.x, debris.pose.position.y - way.y};
  recipe.physics.set_place(handle_, {to_physics(position, scale_, recipe.placement),
                                     mirrored_turn(debris.pose.angle, recipe.placement.y_axis)});
  recipe.physics.wake(handle_);
  add_motion(recipe, debris, {});
  note_pose(recipe.physics, debris.pose);
}

bool DebrisBody::reshape(const BodyRecipe& recipe, const Debris& kept) {
  PhysicsBackend& physics = recipe.physics;
  const bool is_new = shapes_->empty();
  centroid_ = kept.centroid();
  auto shapes = std::make_shared<Shapes>();
  shapes->reserve(kept.polygons().size());
  std::vector<bool> stays(shapes_->size());
  std::vector<const DebrisPolygon*> fresh;
  for (const DebrisPolygon& polygon : kept.polygons()) {
    const auto old = std::ranges::lower_bound(*shapes_, polygon.id, {}, &Shapes::value_type::first);
    if (old == shapes_->end() || old->first != polygon.id) {
      fresh.push_back(&polygon);
      continue;
    }
    stays[static_cast<std::size_t>(old - shapes_->begin())] = true;
    shapes->push_back(*old);
  }
  if (fresh.empty() && shapes->size() == shapes_->size()) return false;

  // A body without mass would hang in the air.
  Weight weight(kept, recipe.table, recipe.usual.density != 0 ? recipe.usual.density : 1);
  const double pixels_per_meter = kept.options().pixels_per_meter;
  weight.multiply(chip_weighting(kept.area() / (pixels_per_meter * pixels_per_meter)));
  const auto from_pivot = [&](Point place) {
    return to_meters({place.x - pivot_.x, place.y - pivot_.y}, scale_, {recipe.placement.y_axis});
  };
  std::vector<Meters> points;
  for (const DebrisPolygon* polygon : fresh) {
    points.clear();
    for (const Vertex vertex : polygon->shape.points) points.push_back(from_pivot(vertex.pixels()));
    if (recipe.placement.y_axis == YAxis::up) std::ranges::reverse(points);
    ShapeDefinition shape{.points = points, .settings = recipe.usual};
    if (!recipe.table.empty() && kept.options().with_materials) {
      shape.material = polygon->shape.material;
      shape.settings = with_material(recipe.usual, *shape.material, recipe.table);
    }
    // The shapes get the mean, so that the body keeps its weight if the engine sums them again.
    shape.settings.density = static_cast<float>(weight.density);
    shapes->emplace_back(polygon->id, physics.add_shape(handle_, shape));
  }
  for (std::size_t index = 0; index < stays.size(); ++index) {
    if (!stays[index]) physics.remove_shape(handle_, (*shapes_)[index].second);
  }
  const double square = scale_ * scale_;
  physics.set_mass(handle_,
                   {static_cast<float>(weight.density * kept.area() / square), from_pivot(weight.centre),
                    static_cast<float>(weight.inertia / (square * square))});
  if (!is_new) physics.wake(handle_);
  note_pose(physics, kept.pose);

  sort_items(*shapes);
  shapes_ = std::move(shapes);
  reach_ = std::max(reach_from(pivot_, kept.bounds()), reach_from(kept.centroid(), kept.bounds()));
  return true;
}

Pose to_pose(const BodyPlace& body, double pixels_per_unit, const Placement& placement) {
  return {from_physics(body.position, pixels_per_unit, placement),
          mirrored_turn(body.angle, placement.y_axis)};
}

Motion to_motion(const BodyState& body, double pixels_per_unit, YAxis y_axis, Point to_centroid) {
  const Point centroid = to_physics(to_centroid, pixels_per_unit, {y_axis});
  const Point velocity = velocity_at(
      body.motion, {centroid.x - body.to_centre_of_mass.x, centroid.y - body.to_centre_of_mass.y});
  return {from_physics(velocity, pixels_per_unit, {y_axis}), mirrored_turn(body.motion.spin, y_axis),
          !body.is_awake};
}

}  // namespace isohull::detail
