// Godot's own physics as a PhysicsBackend. Its units are the world's px, and the node's transform takes them
// to global coordinates. A body that is a node has its instance id as its handle, and node_bodies.gd answers
// for it.
#pragma once

#include "ground_bodies.hpp"

namespace isohull::godot {

class Backend final : public PhysicsBackend {
 public:
  Backend(Value node_bodies, double pixels_per_meter)
      : nodes_(std::move(node_bodies)), pixels_per_meter_(pixels_per_meter) {}

  GroundBodies& ground() { return ground_; }

  double units_per_meter() const override { return pixels_per_meter_; }
  /// Each terrain has axes of its own, so none shares a world with another.
  std::uint64_t world_id() const override { return reinterpret_cast<std::uintptr_t>(this); }

  BodyHandle create_static(Point position) override { return ground_.create(position); }

  BodyHandle create_dynamic(const BodyDefinition& definition) override {
    const auto& [position, angle] = definition.place;
    const BodyHandle body = handle_of(nodes_.call("create_piece", position, angle, definition.is_awake));
    for (const ShapeDefinition& polygon : definition.polygons) add_shape(body, polygon);
    if (definition.mass) set_mass(body, *definition.mass);
    return body;
  }

  void destroy(BodyHandle body) override {
    if (GroundBodies::is_tile(body)) return ground_.destroy(body);
    nodes_.call("retire_piece", body);
  }

  ShapeHandle add_shape(BodyHandle body, const ShapeDefinition& shape) override {
    if (GroundBodies::is_tile(body)) return ground_.add_shape(body, shape);
    return handle_of(nodes_.call("add_polygon", body, shape.points, double{shape.settings.friction},
                                 double{shape.settings.restitution}));
  }

  void remove_shape(BodyHandle body, ShapeHandle shape) override {
    if (GroundBodies::is_tile(body)) return ground_.remove_shape(body, shape);
    nodes_.call("remove_polygon", body, shape);
  }

  void set_user_data(BodyHandle, ShapeHandle, void*) override { refuse("the ground in Godot has no edges"); }

  BodyState state_of(BodyHandle body) override {
    enum Field : std::size_t { position, velocity, spin, to_centre, is_awake, is_enabled, kind };
    const Value state = nodes_.call("state_of", body);
    return {state.at(position).point(),  {state.at(velocity).point(), state.at(spin).number()},
            state.at(to_centre).point(), state.at(is_awake).flag(),
            state.at(is_enabled).flag(), static_cast<BodyKind>(state.at(kind).whole())};
  }

  double rotation_of(BodyHandle body) override { return nodes_.call("rotation_of", body).number(); }

  PhysicsBox box_of(BodyHandle body) override {
    const Value box = nodes_.call("box_of", body);
    return {box["position"].point(), box["end"].point()};
  }

  /// A part's bits are those of its body, and the ground's all bits: node_bodies.gd has done the filtering.
  std::vector<BodyPart> parts_of(BodyHandle body) override {
    std::vector<BodyPart> parts;
    for (const Value& part : nodes_.call("parts_of", body).items()) {
      parts.push_back({.radius = part.at(1).number()});
      for (const Value& point : part.at(0).items()) parts.back().points.push_back(point.point());
    }
    return parts;
  }

  void set_place(BodyHandle body, const BodyPlace& place) override {
    nodes_.call("set_place", body, place.position, place.angle);
  }
  void set_motion(BodyHandle body, const BodyMotion& motion) override {
    nodes_.call("set_motion", body, motion.velocity, motion.spin);
  }
  /// It comes as density times px², and Godot takes kg.
  void set_mass(BodyHandle body, const BodyMass& mass) override {
    const double square_meter = pixels_per_meter_ * pixels_per_meter_;
    nodes_.call("set_mass", body, mass.mass / square_meter, Point{mass.centre.x, mass.centre.y},
                mass.inertia / square_meter);
  }
  void wake(BodyHandle body) override { nodes_.call("set_asleep", body, false); }
  void sleep(BodyHandle body) override { nodes_.call("set_asleep", body, true); }
  void set_enabled(BodyHandle body, bool is_enabled) override {
    nodes_.call("set_enabled", body, is_enabled);
  }

  std::vector<BodyHandle> bodies_in(const PhysicsBox& box) override {
    if (const auto tiles = ground_.take_new_list()) nodes_.call("pass_over", *tiles);
    return handles_of(nodes_.call("bodies_in", box.low, box.high));
  }
  std::vector<BodyHandle> moving_bodies() override { return handles_of(nodes_.call("moving_bodies")); }
  std::vector<BodyHandle> bodies_relying_on(BodyHandle body) override {
    return handles_of(nodes_.call("bodies_jointed_to", body));
  }

  /// Godot never uses an instance id twice.
  std::vector<std::uint64_t> generations_of(std::span<const BodyHandle> bodies) override {
    std::vector<std::uint64_t> generations;
    for (const BodyHandle body : bodies) generations.push_back(nodes_.call("exists", body).flag() ? 1 : 0);
    return generations;
  }

  std::size_t shift_origin(Point, std::span<const BodyHandle>) override {
    refuse("in Godot, move the terrain's node instead");
  }

  static BodyHandle handle_of(const Value& id) { return static_cast<BodyHandle>(id.whole()); }

 private:
  static std::vector<BodyHandle> handles_of(const Value& ids) {
    std::vector<BodyHandle> handles;
    for (const Value& id : ids.items()) handles.push_back(handle_of(id));
    return handles;
  }

  Value nodes_;
  double pixels_per_meter_;
  GroundBodies ground_;
};

}  // namespace isohull::godot
