#include "python_backend.hpp"

#include <cassert>

namespace isohull::python {
namespace {

Point point_of(Meters meters) { return {meters.x, meters.y}; }

}  // namespace

template <class Answer, class... Arguments>
Answer PythonBackend::ask(const char* method, const Arguments&... arguments) const {
  const WithGil gil;
  Answer answer{};
  try {
    const nb::object given = call_python(nb::getattr(backend_, method), nb::make_tuple(arguments...));
    if constexpr (!std::is_same_v<Answer, std::monostate>) {
      if (!nb::try_cast(given, answer)) {
        PyErr_Format(PyExc_TypeError, "the back end's %s cannot return %R", method, given.ptr());
        nb::raise_python_error();
      }
    }
  } catch (nb::python_error& error) {
    if (!is_closing_ && std::uncaught_exceptions() == 0) throw;
    error.discard_as_unraisable(backend_);
  }
  return answer;
}

BodyHandle PythonBackend::create_static(Point position) { return ask<BodyHandle>("create_static", position); }

BodyHandle PythonBackend::create_dynamic(const BodyDefinition& definition) {
  assert(definition.polygons.empty());  // A scene adds a piece's shapes one by one.
  return ask<BodyHandle>("create_dynamic", definition.place.position, definition.place.angle,
                         !definition.is_awake);
}

void PythonBackend::destroy(BodyHandle body) { ask("destroy", body); }

ShapeHandle PythonBackend::add_shape(BodyHandle body, const ShapeDefinition& shape) {
  std::vector<Point> points(shape.points.size());
  std::ranges::transform(shape.points, points.begin(), point_of);
  const WithGil gil;
  return ask<ShapeHandle>(
      "add_shape", body,
      record("ShapeDefinition", points, point_of(shape.prev), point_of(shape.next), shape.settings.friction,
             shape.settings.restitution, shape.material.value_or(0)));
}

void PythonBackend::remove_shape(BodyHandle body, ShapeHandle shape) { ask("remove_shape", body, shape); }

BodyState PythonBackend::state_of(BodyHandle body) {
  const auto [position, velocity, spin, to_centre_of_mass, is_asleep, is_disabled, kind] =
      ask<std::tuple<Point, Point, double, Point, bool, bool, BodyKind>>("state_of", body);
  return {position, {velocity, spin}, to_centre_of_mass, !is_asleep, !is_disabled, kind};
}

double PythonBackend::rotation_of(BodyHandle body) { return ask<double>("angle_of", body); }

PhysicsBox PythonBackend::box_of(BodyHandle body) {
  const auto [low, high] = ask<std::pair<Point, Point>>("box_of", body);
  return {low, high};
}

std::vector<BodyPart> PythonBackend::parts_of(BodyHandle body) {
  std::vector<BodyPart> parts;
  for (auto& [points, radius] : ask<std::vector<std::pair<std::vector<Point>, double>>>("parts_of", body)) {
    if (!points.empty()) parts.push_back({std::move(points), radius});
  }
  return parts;
}

void PythonBackend::set_place(BodyHandle body, const BodyPlace& place) {
  ask("set_place", body, place.position, place.angle);
}

void PythonBackend::set_motion(BodyHandle body, const BodyMotion& motion) {
  ask("set_motion", body, motion.velocity, motion.spin);
}

void PythonBackend::set_mass(BodyHandle body, const BodyMass& mass) {
  // The library's density is for each square unit. In px, that would make a pebble outweigh a player.
  const double square_meter = units_per_meter_ * units_per_meter_;
  ask("set_mass", body, mass.mass / square_meter, point_of(mass.centre), mass.inertia / square_meter);
}

void PythonBackend::wake(BodyHandle body) { ask("set_awake", body, true); }
void PythonBackend::sleep(BodyHandle body) { ask("set_awake", body, false); }
void PythonBackend::set_enabled(BodyHandle body, bool is_enabled) { ask("set_enabled", body, is_enabled); }

std::vector<BodyHandle> PythonBackend::bodies_in(const PhysicsBox& box) {
  return ask<std::vector<BodyHandle>>("bodies_in", box.low, box.high);
}

std::vector<BodyHandle> PythonBackend::moving_bodies() {
  return ask<std::vector<BodyHandle>>("moving_bodies");
}

std::vector<BodyHandle> PythonBackend::bodies_relying_on(BodyHandle body) {
  return ask<std::vector<BodyHandle>>("bodies_relying_on", body);
}

std::vector<std::uint64_t> PythonBackend::generations_of(std::span<const BodyHandle> bodies) {
  std::vector<std::uint64_t> generations;
  generations.reserve(bodies.size());
  for (const BodyHandle body : bodies) generations.push_back(ask<std::uint64_t>("generation_of", body));
  return generations;
}

std::size_t PythonBackend::shift_origin(Point, std::span<const BodyHandle> known) { return known.size(); }

}  // namespace isohull::python
