// A physics back end that is an isohull.Backend. What its methods raise passes through the library.
#pragma once

#include <variant>

#include "call.hpp"
#include "convert.hpp"
#include "isohull/physics_backend.hpp"

namespace isohull::python {

/// It takes the GIL for each call. The object is only borrowed, because Python's collector cannot see a
/// reference from C++. The package's `Scene` keeps it alive.
class PythonBackend final : public PhysicsBackend {
 public:
  PythonBackend(nb::handle backend, double units_per_meter, std::uint64_t world_id)
      : backend_(backend), units_per_meter_(units_per_meter), world_id_(world_id) {}

  /// From now on, exceptions are printed and not raised, because a destructor makes the calls.
  void begin_closing() { is_closing_ = true; }
  /// From now on, the library takes the physics world to be gone, and leaves it alone.
  void detach() { world_id_ = no_handle; }

  double units_per_meter() const override { return units_per_meter_; }
  std::uint64_t world_id() const override { return world_id_; }

  BodyHandle create_static(Point position) override;
  BodyHandle create_dynamic(const BodyDefinition& definition) override;
  void destroy(BodyHandle body) override;
  ShapeHandle add_shape(BodyHandle body, const ShapeDefinition& shape) override;
  void remove_shape(BodyHandle body, ShapeHandle shape) override;
  /// Shapes have no user data here.
  void set_user_data(BodyHandle, ShapeHandle, void*) override {}

  BodyState state_of(BodyHandle body) override;
  double rotation_of(BodyHandle body) override;
  PhysicsBox box_of(BodyHandle body) override;
  std::vector<BodyPart> parts_of(BodyHandle body) override;
  void set_place(BodyHandle body, const BodyPlace& place) override;
  void set_motion(BodyHandle body, const BodyMotion& motion) override;
  void set_mass(BodyHandle body, const BodyMass& mass) override;
  void wake(BodyHandle body) override;
  void sleep(BodyHandle body) override;
  void set_enabled(BodyHandle body, bool is_enabled) override;

  std::vector<BodyHandle> bodies_in(const PhysicsBox& box) override;
  std::vector<BodyHandle> moving_bodies() override;
  std::vector<BodyHandle> bodies_relying_on(BodyHandle body) override;
  std::vector<std::uint64_t> generations_of(std::span<const BodyHandle> bodies) override;
  /// Python's scenes do not offer this, since its engines work in doubles.
  std::size_t shift_origin(Point new_origin, std::span<const BodyHandle> known) override;

 private:
  template <class Answer = std::monostate, class... Arguments>
  Answer ask(const char* method, const Arguments&... arguments) const;

  nb::handle backend_;
  double units_per_meter_;
  std::uint64_t world_id_;
  bool is_closing_ = false;
};

}  // namespace isohull::python
