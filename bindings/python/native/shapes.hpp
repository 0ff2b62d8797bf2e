// Shapes and hits as records. The points of one list are views of a single array, in px.
#pragma once

#include "convert.hpp"

namespace isohull::python {

/// `owner` keeps the shapes alive, for the views of their materials and triangles.
template <class Shape>
nb::list list_of(std::span<const Shape> shapes, nb::handle owner);

nb::object record_of(Changes changes);
nb::object record_of(const EditReport& report);
nb::object record_of(const std::optional<RayHit>& hit);

/// `ask(self, question)` calls `question` with the `World` or `GeometryIndex` behind `self`.
template <class Self, class Ask>
void bind_queries(nb::class_<Self>& type, Ask ask) {
  const auto hit = [ask](Self& self, const auto& question) { return record_of(ask(self, question)); };
  type.def("is_inside_shapes", [ask](Self& self, Point point) {
    return ask(self, [&](const auto& surface) { return surface.is_inside_shapes(point); });
  });
  type.def("ray_cast", [hit](Self& self, Point from, Point to) {
    return hit(self, [&](const auto& surface) { return surface.ray_cast(from, to); });
  });
  type.def("circle_cast", [hit](Self& self, Point from, Point to, double radius) {
    return hit(self, [&](const auto& surface) { return surface.circle_cast(from, to, radius); });
  });
  type.def("nearest_surface", [hit](Self& self, Point point, double reach) {
    return hit(self, [&](const auto& surface) { return surface.nearest_surface(point, reach); });
  });
  type.def("ground_below", [hit](Self& self, Point point, double reach) {
    return hit(self, [&](const auto& surface) { return surface.ground_below(point, reach); });
  });
  type.def("overlaps_circle", [ask](Self& self, Point centre, double radius) {
    return ask(self, [&](const auto& surface) { return surface.overlaps_circle(centre, radius); });
  });
  type.def("overlaps_box", [ask](Self& self, Point centre, Point half_size, double angle) {
    return ask(self, [&](const auto& surface) { return surface.overlaps_box(centre, half_size, angle); });
  });
}

}  // namespace isohull::python
