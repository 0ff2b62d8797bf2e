// A physics engine in which nothing moves by itself. It fails the test if it is given a handle that it lacks.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <map>

#include "isohull/physics_backend.hpp"

namespace isohull::test {

class FakePhysics final : public PhysicsBackend {
 public:
  struct Shape {
    std::vector<Meters> points;
    ShapeSettings settings;
  };
  struct Body {
    std::uint64_t birth = 0;
    BodyState state{};
    double angle = 0;
    /// A dynamic body is a square. A static one has 0 here.
    double half_side = 0;
    std::vector<BodyHandle> jointed{};
    std::map<ShapeHandle, Shape> shapes{};
    BodyMass mass{};
  };

  /// Handles are multiples of `stride`, which wrap round, so that it decides their order.
  explicit FakePhysics(double units = 1, std::uint64_t stride = 1) : units_(units), stride_(stride) {}

  BodyHandle add_crate(Point position, double half_side) {
    const BodyHandle handle = create_static(position);
    bodies.at(handle).half_side = half_side;
    bodies.at(handle).state.kind = BodyKind::dynamic;
    return handle;
  }

  double units_per_meter() const override { return units_; }
  std::uint64_t world_id() const override { return reinterpret_cast<std::uintptr_t>(this); }
  BodyHandle create_static(Point position) override {
    ++births_;
    bodies[births_ * stride_] = {births_, {.position = position, .kind = BodyKind::fixed}};
    return births_ * stride_;
  }
  BodyHandle create_dynamic(const BodyDefinition& definition) override {
    const BodyHandle handle = add_crate(definition.place.position, units_ / 10);
    bodies.at(handle).angle = definition.place.angle;
    bodies.at(handle).state.is_awake = definition.is_awake;
    bodies.at(handle).mass = definition.mass.value_or(BodyMass());
    return handle;
  }
  void destroy(BodyHandle body) override {
    change(body, "destroy");
    bodies.erase(body);
  }
  ShapeHandle add_shape(BodyHandle body, const ShapeDefinition& shape) override {
    change(body, "add").shapes[++shapes_made_ * stride_] = {{shape.points.begin(), shape.points.end()},
                                                            shape.settings};
    return shapes_made_ * stride_;
  }
  void remove_shape(BodyHandle body, ShapeHandle shape) override {
    EXPECT_EQ(change(body, "remove").shapes.erase(shape), 1U);
  }
  void set_user_data(BodyHandle body, ShapeHandle edge, void* user_data) override {
    change(body, "label").shapes.at(edge).settings.user_data = user_data;
  }

  BodyState state_of(BodyHandle body) override { return bodies.at(body).state; }
  double rotation_of(BodyHandle body) override { return bodies.at(body).angle; }
  PhysicsBox box_of(BodyHandle body) override {
    const auto [x, y] = state_of(body).position;
    const double half = bodies.at(body).half_side;
    return {{x - half, y - half}, {x + half, y + half}};
  }
  std::vector<BodyPart> parts_of(BodyHandle body) override {
    const auto [low, high] = box_of(body);
    return {{{low, {high.x, low.y}, high, {low.x, high.y}}}};
  }
  void set_place(BodyHandle body, const BodyPlace& place) override {
    change(body, "place").state.position = place.position;
    bodies.at(body).angle = place.angle;
  }
  void set_motion(BodyHandle body, const BodyMotion& motion) override {
    change(body, "push").state.motion = motion;
  }
  void set_mass(BodyHandle body, const BodyMass& mass) override { change(body, "weigh").mass = mass; }
  void sleep(BodyHandle body) override { change(body, "sleep").state.is_awake = false; }
  void wake(BodyHandle body) override { change(body, "wake").state.is_awake = true; }
  /// Like Box2D 3, it forgets the motion.
  void set_enabled(BodyHandle body, bool is_enabled) override {
    change(body, "switch").state.is_enabled = is_enabled;
    bodies.at(body).state.motion = {};
  }

  std::vector<BodyHandle> bodies_in(const PhysicsBox& box) override {
    std::vector<BodyHandle> found = moving_bodies();
    std::erase_if(found, [&](BodyHandle body) {
      const auto [low, high] = box_of(body);
      return low.x > box.high.x || low.y > box.high.y || high.x < box.low.x || high.y < box.low.y;
    });
    return found;
  }
  std::vector<BodyHandle> moving_bodies() override {
    std::vector<BodyHandle> found;
    for (const auto& [handle, body] : bodies) {
      if (body.half_side > 0 && body.state.is_enabled) found.push_back(handle);
    }
    std::ranges::sort(found, {}, [this](BodyHandle body) { return bodies.at(body).birth; });
    return found;
  }
  std::vector<BodyHandle> bodies_relying_on(BodyHandle body) override { return bodies.at(body).jointed; }
  std::vector<std::uint64_t> generations_of(std::span<const BodyHandle> given) override {
    std::vector<std::uint64_t> generations;
    generations.reserve(given.size());
    for (const BodyHandle body : given)
      generations.push_back(bodies.contains(body) ? bodies.at(body).birth : 0);
    return generations;
  }
  /// Like Box2D 3, it finds a disabled body only if it is told of it.
  std::size_t shift_origin(Point new_origin, std::span<const BodyHandle> known) override {
    std::size_t missed = 0;
    for (auto& [handle, body] : bodies) {
      Point& position = body.state.position;
      if (body.state.is_enabled || std::ranges::count(known, handle) > 0) {
        position = {position.x - new_origin.x, position.y - new_origin.y};
      } else {
        ++missed;
      }
    }
    return missed;
  }

  std::map<BodyHandle, Body> bodies;
  /// Each call that changed something, with the birth of its body.
  std::vector<std::pair<std::string, std::uint64_t>> calls;

 private:
  Body& change(BodyHandle body, const char* call) {
    calls.emplace_back(call, bodies.at(body).birth);
    return bodies.at(body);
  }

  double units_;
  std::uint64_t stride_;
  std::uint64_t births_ = 0;
  std::uint64_t shapes_made_ = 0;
};

}  // namespace isohull::test
