// A physics back end that is written in JavaScript. src/backend.ts declares its methods.
#pragma once

#include <cassert>

#include "from_js.hpp"
#include "isohull/physics_backend.hpp"
#include "to_js.hpp"

namespace isohull::js {

using Bodies = std::vector<BodyHandle>;

class ScriptBackend final : public PhysicsBackend {
 public:
  /// A value lasts only for one call from JavaScript, so each call lends the object anew. A terrain may ask
  /// another of its physics world about a body, and then the caller's object answers for both.
  class Loan {
   public:
    explicit Loan(Value object) : earlier_(std::exchange(lent, object)) {}
    Loan(const Loan&) = delete;
    Loan& operator=(const Loan&) = delete;
    ~Loan() { lent = earlier_; }

   private:
    Value earlier_;
  };

  /// Lends the object that knows the back end of each physics world of a lockstep, as a restart has two.
  class LockstepLoan {
   public:
    explicit LockstepLoan(Value object) : earlier_(std::exchange(lockstep, object)) {}
    LockstepLoan(const LockstepLoan&) = delete;
    LockstepLoan& operator=(const LockstepLoan&) = delete;
    ~LockstepLoan() { lockstep = earlier_; }

   private:
    std::optional<Value> earlier_;
  };

  static Value lent_lockstep() { return lockstep.value(); }

  explicit ScriptBackend(Value object)
      : units_per_meter_(object["unitsPerMeter"].number()), world_id_(object["worldId"].uint64()) {}

  /// From now on it counts as destroyed, and so gets no more calls. The garbage collector cannot lend it.
  void abandon() { world_id_ = no_handle; }

  double units_per_meter() const override { return units_per_meter_; }
  std::uint64_t world_id() const override { return world_id_; }

  BodyHandle create_static(Point position) override {
    return script().call("createStatic", {vector(position)}).uint64();
  }
  BodyHandle create_dynamic(const BodyDefinition& body) override {
    const Value definition = Value::object({{"position", vector(body.place.position)},
                                            {"angle", body.place.angle},
                                            {"isAwake", body.is_awake},
                                            {"polygons", list_of(body.polygons, definition_of)},
                                            {"mass", body.mass ? mass_of(*body.mass) : Value()}});
    return script().call("createDynamic", {definition}).uint64();
  }
  void destroy(BodyHandle body) override { script().call("destroy", {body}); }
  ShapeHandle add_shape(BodyHandle body, const ShapeDefinition& shape) override {
    return script().call("addShape", {body, definition_of(shape)}).uint64();
  }
  void remove_shape(BodyHandle body, ShapeHandle shape) override {
    script().call("removeShape", {body, shape});
  }
  /// JavaScript gives user data by material, and an edge that stays keeps its material.
  void set_user_data(BodyHandle, ShapeHandle, void*) override {}

  BodyState state_of(BodyHandle body) override {
    const Value state = script().call("stateOf", {body});
    return {as<Point>(state["position"]),       {as<Point>(state["velocity"]), state["spin"].number()},
            as<Point>(state["toCentreOfMass"]), state["isAwake"].flag(),
            state["isEnabled"].flag(),          kind_of(state)};
  }
  double rotation_of(BodyHandle body) override { return script().call("rotationOf", {body}).number(); }
  PhysicsBox box_of(BodyHandle body) override {
    const Value box = script().call("boxOf", {body});
    return {as<Point>(box["low"]), as<Point>(box["high"])};
  }
  std::vector<BodyPart> parts_of(BodyHandle body) override {
    std::vector<BodyPart> parts;
    for (const Value part : script().call("partsOf", {body}).items()) {
      parts.push_back({as<std::vector<Point>>(part["points"]), part["radius"].number(),
                       part["categoryBits"].uint64(), part["maskBits"].uint64()});
    }
    return parts;
  }
  void set_place(BodyHandle body, const BodyPlace& place) override {
    script().call("setPlace", {body, vector(place.position), place.angle});
  }
  void set_motion(BodyHandle body, const BodyMotion& motion) override {
    script().call("setMotion", {body, vector(motion.velocity), motion.spin});
  }
  void set_mass(BodyHandle body, const BodyMass& mass) override {
    script().call("setMass", {body, mass_of(mass)});
  }
  void wake(BodyHandle body) override { script().call("setAwake", {body, true}); }
  void sleep(BodyHandle body) override { script().call("setAwake", {body, false}); }
  void set_enabled(BodyHandle body, bool is_enabled) override {
    script().call("setEnabled", {body, is_enabled});
  }

  Bodies bodies_in(const PhysicsBox& box) override {
    return as<Bodies>(script().call("bodiesIn", {vector(box.low), vector(box.high)}));
  }
  Bodies moving_bodies() override { return as<Bodies>(script().call("movingBodies", {})); }
  Bodies bodies_relying_on(BodyHandle body) override {
    return as<Bodies>(script().call("bodiesRelyingOn", {body}));
  }
  std::vector<std::uint64_t> generations_of(std::span<const BodyHandle> bodies) override {
    std::vector<std::uint64_t> generations;
    for (const Value exists : script().call("doExist", {handles(bodies)}).items())
      generations.push_back(exists.flag() ? 1 : 0);
    return generations;
  }
  std::size_t shift_origin(Point new_origin, std::span<const BodyHandle>) override {
    script().call("shiftOrigin", {vector(new_origin)});
    return 0;
  }

  static Value handles(std::span<const BodyHandle> bodies) {
    return list_of(bodies, [](BodyHandle body) { return Value(body); });
  }

 private:
  Value script() const { return lockstep ? lockstep->call("backendOf", {world_id_}) : lent; }

  template <class Vector>
  static Value vector(Vector point) {
    return Value::object({{"x", point.x}, {"y", point.y}});
  }

  static BodyKind kind_of(Value state) {
    if (state["isDynamic"].flag()) return BodyKind::dynamic;
    return state["isKinematic"].flag() ? BodyKind::kinematic : BodyKind::fixed;
  }

  static Value mass_of(const BodyMass& mass) {
    return Value::object({{"mass", mass.mass}, {"centre", vector(mass.centre)}, {"inertia", mass.inertia}});
  }

  static Value definition_of(const ShapeDefinition& shape) {
    const bool is_edge = shape.kind == ShapeKind::edge;
    assert(is_edge || shape.kind == ShapeKind::polygon);
    const Value points = Value::list();
    if (is_edge) points.push(vector(shape.prev));
    for (const Meters point : shape.points) points.push(vector(point));
    if (is_edge) points.push(vector(shape.next));
    return Value::object({{"kind", Value::word(is_edge ? "edge" : "polygon")},
                          {"points", points},
                          {"material", shape.material.value_or(0)},
                          {"density", shape.settings.density}});
  }

  double units_per_meter_;
  std::uint64_t world_id_;
  static inline Value lent;
  static inline std::optional<Value> lockstep;
};

}  // namespace isohull::js
