// A physics back end that is written in JavaScript. src/terrain.ts declares its methods.
#pragma once

#include "from_js.hpp"
#include "isohull/physics_backend.hpp"
#include "to_js.hpp"

namespace isohull::js {

using Bodies = std::vector<BodyHandle>;

class ScriptBackend final : public PhysicsBackend {
 public:
  /// A value lasts only for one call from JavaScript, so each call lends the object anew.
  class Loan {
   public:
    Loan(ScriptBackend& backend, Value object)
        : backend_(backend), earlier_(std::exchange(backend.object_, object)) {}
    Loan(const Loan&) = delete;
    Loan& operator=(const Loan&) = delete;
    ~Loan() { backend_.object_ = earlier_; }

   private:
    ScriptBackend& backend_;
    Value earlier_;
  };

  double units_per_meter() const override { return object_["unitsPerMeter"].number(); }

  BodyHandle create_static(Point position) override {
    return object_.call("createStatic", {vector(position)}).uint64();
  }
  BodyHandle create_dynamic(const BodyDefinition& body) override {
    const Value definition = Value::object({{"position", vector(body.place.position)},
                                            {"angle", body.place.angle},
                                            {"isAwake", body.is_awake},
                                            {"polygons", list_of(body.polygons, definition_of)},
                                            {"density", body.polygons.front().settings.density}});
    if (const std::optional<BodyMass>& mass = body.mass) {
      definition.set(
          "mass", Value::object(
                      {{"mass", mass->mass}, {"centre", vector(mass->centre)}, {"inertia", mass->inertia}}));
    }
    return object_.call("createDynamic", {definition}).uint64();
  }
  void destroy(BodyHandle body) override {
    if (is_lent()) object_.call("destroy", {body});
  }
  ShapeHandle add_shape(BodyHandle body, const ShapeDefinition& shape) override {
    return object_.call("addShape", {body, definition_of(shape)}).uint64();
  }
  void remove_shape(BodyHandle body, ShapeHandle shape) override {
    object_.call("removeShape", {body, shape});
  }
  /// JavaScript gives user data by material, and an edge that stays keeps its material.
  void set_user_data(BodyHandle, ShapeHandle, void*) override {}

  BodyState state_of(BodyHandle body) override {
    const Value state = object_.call("stateOf", {body});
    return {as<Point>(state["position"]),
            {as<Point>(state["velocity"]), state["spin"].number()},
            as<Point>(state["toCentreOfMass"]),
            state["isAwake"].flag(),
            state["isEnabled"].flag()};
  }
  double rotation_of(BodyHandle body) override { return object_.call("rotationOf", {body}).number(); }
  PhysicsBox box_of(BodyHandle body) override {
    const Value box = object_.call("boxOf", {body});
    return {as<Point>(box["low"]), as<Point>(box["high"])};
  }
  std::vector<BodyPart> parts_of(BodyHandle body) override {
    std::vector<BodyPart> parts;
    for (const Value part : object_.call("partsOf", {body}).items()) {
      parts.push_back({as<std::vector<Point>>(part["points"]), part["radius"].number(),
                       part["categoryBits"].uint64(), part["maskBits"].uint64()});
    }
    return parts;
  }
  void set_place(BodyHandle body, const BodyPlace& place) override {
    object_.call("setPlace", {body, vector(place.position), place.angle});
  }
  void set_motion(BodyHandle body, const BodyMotion& motion) override {
    object_.call("setMotion", {body, vector(motion.velocity), motion.spin});
  }
  void wake(BodyHandle body) override { object_.call("wake", {body}); }
  void set_enabled(BodyHandle body, bool is_enabled) override {
    object_.call("setEnabled", {body, is_enabled});
  }

  Bodies bodies_in(const PhysicsBox& box) override {
    return as<Bodies>(object_.call("bodiesIn", {vector(box.low), vector(box.high)}));
  }
  Bodies moving_bodies() override { return as<Bodies>(object_.call("movingBodies", {})); }
  Bodies bodies_relying_on(BodyHandle body) override {
    return as<Bodies>(object_.call("bodiesRelyingOn", {body}));
  }
  Bodies disabled_among(std::span<const BodyHandle> bodies) override {
    return is_lent() ? as<Bodies>(object_.call("disabledAmong", {handles(bodies)})) : Bodies();
  }
  std::size_t shift_origin(Point new_origin, std::span<const BodyHandle>) override {
    object_.call("shiftOrigin", {vector(new_origin)});
    return 0;
  }

  static Value handles(std::span<const BodyHandle> bodies) {
    return list_of(bodies, [](BodyHandle body) { return Value(body); });
  }

 private:
  /// It is not when the garbage collector frees a terrain, which then leaves the physics world as it is.
  bool is_lent() const { return !object_.is_missing(); }

  template <class Vector>
  static Value vector(Vector point) {
    return Value::object({{"x", point.x}, {"y", point.y}});
  }

  static Value definition_of(const ShapeDefinition& shape) {
    constexpr std::array<Word, 4> kinds{"polygon", "chain", "loop", "edge"};
    return Value::object({{"kind", Value::word(kinds[static_cast<std::size_t>(shape.kind)])},
                          {"points", Value::floats(std::as_bytes(shape.points))},
                          {"prev", vector(shape.prev)},
                          {"next", vector(shape.next)},
                          {"material", shape.material.value_or(0)}});
  }

  Value object_;
};

}  // namespace isohull::js
