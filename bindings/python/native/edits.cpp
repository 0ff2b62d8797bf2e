// Brushes, edits and debris. Python sees them as values that never change.
#include "call.hpp"
#include "calls.generated.hpp"
#include "module.hpp"
#include "shapes.hpp"

namespace isohull::python {
namespace {

std::vector<Debris> carve_debris(const Debris& debris, const Edit& edit) {
  return Call::run(1, [&](Call& call) { return debris.carve(call.engine(), edit)->parts; });
}

Debris moved_debris(Debris debris, Point position, double angle, Point velocity, double spin, bool is_asleep,
                    std::uint64_t tag) {
  debris.pose = {position, angle};
  debris.motion = {velocity, spin, is_asleep};
  debris.tag = tag;
  return debris;
}

void bind_debris(nb::module_& native) {
  using Held = nb::pointer_and_handle<Debris>;
  nb::class_<Debris>(native, "Debris")
      .def("samples", [](Held self) { return view_of(self.p->samples(), self.h); })
      .def("materials", [](Held self) { return view_of(self.p->materials(), self.h); })
      .def("frame", &Debris::frame)
      .def("bounds", &Debris::bounds)
      .def(
          "read_colours",
          [](const Debris& self, Rect area, const Room& rgba) {
            without_gil([&] { self.read_colours(area, {rgba.data(), rgba.size()}).throw_if_failed(); });
          },
          nb::arg(), nb::arg().noconvert())
      .def("geometry", &Debris::geometry, nb::rv_policy::reference_internal)
      .def("centroid", &Debris::centroid)
      .def("area", &Debris::area)
      .def("inertia", &Debris::inertia)
      .def("to_world", &Debris::to_world)
      .def("to_local", &Debris::to_local)
      .def("state",
           [](const Debris& self) {
             return std::tuple(self.pose.position, self.pose.angle, self.motion.velocity, self.motion.spin,
                               self.motion.is_asleep, self.tag);
           })
      .def("moved", moved_debris)
      .def("report_place", &Debris::report_place)
      .def("carve", carve_debris)
      .def("shatter",
           [](const Debris& self, Point centre, int shards, std::uint64_t seed) {
             return Call::run(
                 1, [&](Call& call) { return self.shatter(call.engine(), centre, shards, seed)->parts; });
           })
      .def("slice",
           [](const Debris& self, Point start, Point end) {
             return Call::run(1, [&](Call& call) { return self.slice(call.engine(), start, end)->parts; });
           })
      .def("encode", [](const Debris& self) { return bytes_of(*self.encode()); });
}

}  // namespace

void bind_edits(nb::module_& native) {
  bind_brushes(nb::class_<Brush>(native, "Brush"));

  nb::class_<Edit>(native, "Edit")
      .def_static("carve",
                  [](const Brush& brush, std::vector<std::uint8_t> spare, std::uint8_t power,
                     const std::vector<std::pair<std::uint8_t, std::uint8_t>>& strengths) {
                    Edit edit = Edit::carve(brush, std::move(spare));
                    edit.power = power;
                    edit.strengths = {strengths.begin(), strengths.end()};
                    return edit;
                  })
      .def_static(
          "fill",
          [](const Brush& brush, std::uint8_t material, std::optional<Rgba> colour) {
            return Edit::fill(brush, material, colour);
          },
          nb::arg(), nb::arg(), nb::arg().none())
      .def_static("paint",
                  [](const Brush& brush, Rgba colour, std::vector<std::uint8_t> spare) {
                    Edit edit = Edit::paint(brush, colour);
                    edit.spare = std::move(spare);
                    return edit;
                  })
      .def_static("decode", [](const nb::bytes& bytes) { return *Edit::decode(span_of(bytes)); })
      .def("encode", [](const Edit& self) { return bytes_of(*self.encode()); });

  native.def("limits_of_anchors", [] { return std::pair(Anchors().max_area, Anchors().max_side); });
  bind_debris(native);
}

}  // namespace isohull::python
