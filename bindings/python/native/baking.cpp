#include <limits>

#include "call.hpp"
#include "calls.generated.hpp"
#include "formats/write/previews.hpp"
#include "isohull/io.hpp"
#include "module.hpp"
#include "shapes.hpp"

namespace isohull::python {
namespace {

Geometry bake_one(nb::handle given_samples, nb::handle given_materials, const Keywords& keywords,
                  int threads) {
  const Samples samples(given_samples);
  const Samples materials(given_materials);
  const Options options = options_of(keywords);
  return Call::run(threads, [&](Call& call) {
    Geometry geometry;
    call.engine()
        .bake(samples.field(), materials.field(), options, geometry, call.cancellation())
        .throw_if_failed();
    return geometry;
  });
}

std::vector<Geometry> bake_sheet(nb::handle given_samples, nb::handle given_materials,
                                 const std::vector<FramePlace>& places, const Keywords& keywords,
                                 int threads) {
  const Samples samples(given_samples);
  const Samples materials(given_materials);
  const Options options = options_of(keywords);
  return Call::run(threads, [&](Call& call) {
    return *bake_frames(call.engine(), samples.field(), places, options, materials.field(),
                        call.cancellation());
  });
}

std::vector<FramePlace> places_in_grid(int width, int height, std::pair<int, int> frame, int margin,
                                       int spacing) {
  return *grid_frames(width, height, {frame.first, frame.second, margin, spacing});
}

template <Sample T>
bool row_strays(const T* row, int width, std::ptrdiff_t stride, T least, T most) {
  constexpr T lowest = std::numeric_limits<T>::lowest();
  constexpr T greatest = std::numeric_limits<T>::max();
  using Flag = std::conditional_t<std::is_integral_v<T>, T,
                                  int>;  // As wide as a sample, so that the loop is vectorised.
  const auto any_in = [&](auto step) {
    Flag found = 0;
    for (int x = 0; x < width; ++x) {
      const T value = row[x * step];
      const bool is_finite = (value >= lowest) & (value <= greatest);
      found |= static_cast<Flag>(is_finite & ((value < least) | (value > most)));
    }
    return found != 0;
  };
  return stride == 1 ? any_in(std::integral_constant<int, 1>()) : any_in(stride);
}

template <Sample T>
bool strays(const Field& field, float least, float most, const Cancellation& cancellation) {
  constexpr int rows_per_check = 128;
  const int rows = field.row_stride() == 0 ? std::min(field.height(), 1) : field.height();
  for (int y = 0; y < rows; ++y) {
    const T* row = static_cast<const T*>(field.samples()) + y * field.row_stride();
    if (row_strays(row, field.width(), field.sample_stride(), static_cast<T>(least), static_cast<T>(most)))
      return true;
    if ((y + 1) % rows_per_check == 0 && cancellation.requested())
      throw StatusError({ErrorCode::cancelled, "cancelled"});
  }
  return false;
}

/// Whether any finite sample is outside the range, which its type must be able to hold. NumPy would take
/// longer over this than a sprite takes to bake.
bool has_sample_outside(nb::handle array, float least, float most) {
  const Samples samples(array);
  const SampleType type = samples.field().type();
  const auto search = type == SampleType::uint8    ? strays<std::uint8_t>
                      : type == SampleType::uint16 ? strays<std::uint16_t>
                                                   : strays<float>;
  return Call::run(1, [&](Call& call) { return search(samples.field(), least, most, *call.cancellation()); });
}

/// The samples as a world takes them, and their level.
std::pair<BytesView, double> to_bytes(nb::handle array, std::optional<double> level, bool invert) {
  const Samples samples(array);
  const auto [image, owner] =
      hand_over(without_gil([&] { return Image::from_field(samples.field(), level)->to_bytes(invert); }));
  return {view_of(image->field(), owner), image->level()};
}

template <auto List, TypeName Spelling>
Typed<Spelling, nb::list> shapes_of(nb::pointer_and_handle<Geometry> geometry) {
  return list_of((geometry.p->*List)(), geometry.h);
}

void bind_geometry(nb::module_& native) {
  nb::class_<Geometry>(native, "Geometry")
      .def("width", &Geometry::width)
      .def("height", &Geometry::height)
      .def("area", &Geometry::area)
      .def("options", [](const Geometry& self) { return keywords_of(self.options()); })
      .def("contours", shapes_of<&Geometry::contours, "list[isohull._records.Contour]">)
      .def("polygons", shapes_of<&Geometry::polygons, "list[isohull._records.Polygon]">)
      .def("chains", shapes_of<&Geometry::chains, "list[isohull._records.Chain]">)
      .def("triangles", shapes_of<&Geometry::triangles, "list[isohull._records.Triangles]">)
      .def("shape_count",
           [](const Geometry& self) {
             return self.contours().size() + self.polygons().size() + self.chains().size() +
                    self.triangles().size();
           })
      .def(
          "dropped", [](const Geometry& self) -> Record<"Dropped"> {
            return record("Dropped", self.dropped().shapes, self.dropped().area);
          })
      .def("rings_over_max_points", &Geometry::rings_over_max_points)
      .def("hash", [](const Geometry& self) { return hash_text(self.hash()); })
      .def("to_json", [](const Geometry& self) { return without_gil([&] { return to_json(self); }); })
      .def("to_geojson", [](const Geometry& self) { return without_gil([&] { return to_geojson(self); }); })
      .def("to_svg",
           [](const Geometry& self, int side) {
             return without_gil([&] { return detail::draw_svg(self, "", side, ""); });
           })
      .def("index",
           [](const Geometry& self) { return without_gil([&] { return *GeometryIndex::create(self); }); });

  nb::class_<GeometryIndex> index(native, "GeometryIndex");
  bind_queries(index, [](const GeometryIndex& self, const auto& question) { return question(self); });
}

}  // namespace

void bind_baking(nb::module_& native) {
  bind_geometry(native);
  native.def("bake", bake_one, nb::arg(), nb::arg().none(), nb::arg(), nb::arg());
  native.def("bake_frames", bake_sheet, nb::arg(), nb::arg().none(), nb::arg(), nb::arg(), nb::arg());
  native.def("grid_frames", places_in_grid);
  native.def("has_sample_outside", has_sample_outside);
  native.def("to_bytes", to_bytes, nb::arg(), nb::arg().none(), nb::arg());
}

}  // namespace isohull::python
