// A physics back end that is a caller's callbacks.
#pragma once

#include "capi/physics_structs.hpp"
#include "isohull/physics_backend.hpp"

namespace isohull::detail::capi {

inline IsohullShapeSettings from_settings(const ShapeSettings& in) {
  return {in.friction,      in.restitution, in.density,  from_bool(in.is_seen_by_sensors),
          in.category_bits, in.mask_bits,   in.user_data};
}
inline ShapeSettings to_settings(const IsohullShapeSettings& in) {
  return {in.friction,      in.restitution, in.user_data,
          in.category_bits, in.mask_bits,   in.is_seen_by_sensors != 0,
          in.density};
}

class CallersBackend final : public PhysicsBackend {
 public:
  explicit CallersBackend(const IsohullBackend& calls) : calls_(calls) {
#define ISOHULL_NEEDS(callback) \
  if (calls.callback == nullptr) fail(ErrorCode::invalid_argument, "backend->" #callback " is null")
    ISOHULL_NEEDS(create_static);
    ISOHULL_NEEDS(create_dynamic);
    ISOHULL_NEEDS(add_shape);
    ISOHULL_NEEDS(remove_shape);
    ISOHULL_NEEDS(destroy);
    ISOHULL_NEEDS(set_user_data);
    ISOHULL_NEEDS(state_of);
    ISOHULL_NEEDS(rotation_of);
    ISOHULL_NEEDS(box_of);
    ISOHULL_NEEDS(parts_of);
    ISOHULL_NEEDS(set_place);
    ISOHULL_NEEDS(set_motion);
    ISOHULL_NEEDS(set_mass);
    ISOHULL_NEEDS(wake);
    ISOHULL_NEEDS(sleep);
    ISOHULL_NEEDS(set_enabled);
    ISOHULL_NEEDS(generation_of);
    ISOHULL_NEEDS(bodies_in);
    ISOHULL_NEEDS(moving_bodies);
    ISOHULL_NEEDS(bodies_relying_on);
    ISOHULL_NEEDS(shift_origin);
#undef ISOHULL_NEEDS
  }

  void* user() const { return calls_.user; }

  double units_per_meter() const override { return calls_.units_per_meter; }
  std::uint64_t world_id() const override {
    if (calls_.world_id != no_handle) return calls_.world_id;
    // Callbacks that need no `user` work on one global world.
    return calls_.user != nullptr ? reinterpret_cast<std::uintptr_t>(calls_.user)
                                  : reinterpret_cast<std::uintptr_t>(calls_.state_of);
  }

  BodyHandle create_static(Point position) override {
    const IsohullPoint place = from_point(position);
    return made(calls_.create_static(calls_.user, &place), "create_static");
  }
  BodyHandle create_dynamic(const BodyDefinition& body) override {
    const std::vector<IsohullShapeDefinition> polygons = converted(body.polygons, from_definition);
    const IsohullMass mass = from_mass(body.mass.value_or(BodyMass()));
    const IsohullBodyDefinition definition{
        from_point(body.place.position), body.place.angle,           polygons.data(), count_of(polygons),
        from_bool(body.is_awake),        body.mass ? &mass : nullptr};
    return made(calls_.create_dynamic(calls_.user, &definition), "create_dynamic");
  }
  void destroy(BodyHandle body) override { calls_.destroy(calls_.user, body); }
  ShapeHandle add_shape(BodyHandle body, const ShapeDefinition& shape) override {
    const IsohullShapeDefinition definition = from_definition(shape);
    return made(calls_.add_shape(calls_.user, body, &definition), "add_shape");
  }
  void remove_shape(BodyHandle body, ShapeHandle shape) override {
    calls_.remove_shape(calls_.user, body, shape);
  }
  void set_user_data(BodyHandle body, ShapeHandle edge, void* user_data) override {
    calls_.set_user_data(calls_.user, body, edge, user_data);
  }

  BodyState state_of(BodyHandle body) override {
    IsohullBodyState state{};
    calls_.state_of(calls_.user, body, &state);
    return {to_point(state.position),
            {to_point(state.velocity), state.spin},
            to_point(state.to_centre_of_mass),
            state.is_awake != 0,
            state.is_enabled != 0,
            to_kind(state.kind)};
  }
  double rotation_of(BodyHandle body) override { return calls_.rotation_of(calls_.user, body); }
  PhysicsBox box_of(BodyHandle body) override {
    IsohullPoint low{};
    IsohullPoint high{};
    calls_.box_of(calls_.user, body, &low, &high);
    return {to_point(low), to_point(high)};
  }
  std::vector<BodyPart> parts_of(BodyHandle body) override {
    IsohullPartList list{};
    calls_.parts_of(calls_.user, body, &list);
    return converted(given(list.parts, list.count, "the array of parts"), [](const IsohullBodyPart& part) {
      return BodyPart{converted(given(part.points, part.count, "the array of a part's points"), to_point),
                      part.radius, part.category_bits, part.mask_bits};
    });
  }
  void set_place(BodyHandle body, const BodyPlace& place) override {
    const IsohullPoint position = from_point(place.position);
    calls_.set_place(calls_.user, body, &position, place.angle);
  }
  void set_motion(BodyHandle body, const BodyMotion& motion) override {
    const IsohullPoint velocity = from_point(motion.velocity);
    calls_.set_motion(calls_.user, body, &velocity, motion.spin);
  }
  void set_mass(BodyHandle body, const BodyMass& mass) override {
    const IsohullMass plain = from_mass(mass);
    calls_.set_mass(calls_.user, body, &plain);
  }
  void sleep(BodyHandle body) override { calls_.sleep(calls_.user, body); }
  void wake(BodyHandle body) override { calls_.wake(calls_.user, body); }
  void set_enabled(BodyHandle body, bool is_enabled) override {
    calls_.set_enabled(calls_.user, body, from_bool(is_enabled));
  }

  std::vector<BodyHandle> bodies_in(const PhysicsBox& box) override {
    const IsohullPoint low = from_point(box.low);
    const IsohullPoint high = from_point(box.high);
    return listed(calls_.bodies_in, &low, &high);
  }
  std::vector<BodyHandle> moving_bodies() override { return listed(calls_.moving_bodies); }
  std::vector<BodyHandle> bodies_relying_on(BodyHandle body) override {
    return listed(calls_.bodies_relying_on, body);
  }
  std::vector<std::uint64_t> generations_of(std::span<const BodyHandle> bodies) override {
    return converted(bodies, [this](BodyHandle body) { return calls_.generation_of(calls_.user, body); });
  }
  std::size_t shift_origin(Point new_origin, std::span<const BodyHandle> known) override {
    const IsohullPoint origin = from_point(new_origin);
    const IsohullBodyList list{known.data(), known.size()};
    calls_.shift_origin(calls_.user, &origin, &list);
    return 0;
  }

 private:
  static std::uint64_t made(std::uint64_t handle, const char* callback) {
    if (handle == no_handle)
      fail(ErrorCode::invalid_argument, std::string("backend->") + callback + " gave 0");
    return handle;
  }

  static BodyKind to_kind(std::int32_t kind) {
    static_assert(static_cast<int>(BodyKind::fixed) == ISOHULL_BODY_FIXED);
    if (kind < ISOHULL_BODY_DYNAMIC || kind > ISOHULL_BODY_FIXED)
      fail(ErrorCode::invalid_argument, "backend->state_of gave an unknown kind of body");
    return static_cast<BodyKind>(kind);
  }

  static IsohullShapeDefinition from_definition(const ShapeDefinition& shape) {
    static_assert(sizeof(Meters) == sizeof(IsohullMeters) &&
                  static_cast<int>(ShapeKind::edge) == ISOHULL_SHAPE_EDGE);
    return {reinterpret_cast<const IsohullMeters*>(shape.points.data()),
            count_of(shape.points),
            static_cast<std::int32_t>(shape.kind),
            from_meters(shape.prev),
            from_meters(shape.next),
            from_settings(shape.settings),
            shape.material.value_or(0)};
  }

  std::vector<BodyHandle> listed(auto callback, auto... arguments) const {
    IsohullBodyList list{};
    callback(calls_.user, arguments..., &list);
    const std::span<const BodyHandle> bodies = given(list.bodies, list.count, "the array of bodies");
    return {bodies.begin(), bodies.end()};
  }

  IsohullBackend calls_;
};

}  // namespace isohull::detail::capi
