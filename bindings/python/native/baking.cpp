#include "call.hpp"
#include "calls.generated.hpp"
#include "isohull/geometry_bytes.hpp"
#include "maps.hpp"
#include "module.hpp"
#include "picture.hpp"
#include "shapes.hpp"

namespace isohull::python {
namespace {

Typed<"tuple[Geometry, list[str]]", nb::tuple> bake_one(const PictureTuple& given, nb::handle given_materials,
                                                        const MapKeywords& map_keywords,
                                                        const Keywords& keywords, int threads) {
  Options options = options_of(keywords);
  const Picture picture(given, options.level);
  const Samples materials(given_materials);
  // Looking for square corners would take longer than baking an array.
  const bool wants_advice_on_outline = !picture.is_plain_array() && !keywords.contains("outline");
  const std::optional<TileMapOptions> as_map = map_options_of(picture, map_keywords);
  if (as_map && materials.is_given()) throw nb::value_error("a map takes no materials");
  if (as_map && !keywords.contains("outline")) options.outline = tile_map_defaults.outline;
  std::vector<std::string> lines;
  Notes notes(Spelling::keywords);
  Geometry baked = Call::run(threads, [&](Call& call) {
    if (as_map) return bake_map(call, picture.path(), *as_map, options, lines);
    const Image image = picture.read(call.cancellation());
    Geometry geometry;
    call.engine()
        .bake(image.field(), materials.field(), options, geometry, call.cancellation())
        .throw_if_failed();
    notes.add_image(describe_image(image, geometry), picture.options);
    if (wants_advice_on_outline) notes.add_corners(image);
    return geometry;
  });
  notes.add_shapes(baked);
  lines.insert(lines.end(), notes.lines().begin(), notes.lines().end());
  return nb::make_tuple(std::move(baked), lines);
}

/// The samples as a world takes them, their level, and notes.
Typed<"tuple[isohull._types.Bytes, float, list[str]]", nb::tuple> to_bytes(const PictureTuple& given,
                                                                           std::optional<double> level,
                                                                           bool invert) {
  const Picture picture(given, level);
  Notes notes(Spelling::keywords);
  const auto [bytes, owner] = hand_over(Call::run(1, [&](Call& call) {
    const Image image = picture.read(call.cancellation());
    // A world may well start all solid or all empty.
    notes.add_image({.is_colourful = image.is_colourful()}, picture.options).add_warnings(image.warnings());
    return image.to_bytes(invert);
  }));
  return nb::make_tuple(view_of(bytes->field(), nb::make_tuple(owner, given)), bytes->level(), notes.lines());
}

BytesView materials_in(const std::filesystem::path& path) {
  const auto [image, owner] = hand_over(without_gil([&] { return *read_materials(path); }));
  return view_of(image->field(), owner);
}

/// None if the bake was not asked for them.
template <auto List, Emit Kind, TypeName Spelling>
Typed<Spelling> shapes_of(nb::pointer_and_handle<Geometry> geometry) {
  if (!has(geometry.p->options().emit, Kind)) return nb::object(nb::none());
  return nb::object(list_of((geometry.p->*List)(), geometry.h));
}

void bind_geometry(nb::module_& native) {
  nb::class_<Geometry>(native, "Geometry")
      .def("width", &Geometry::width)
      .def("height", &Geometry::height)
      .def("area", &Geometry::area)
      .def("options", [](const Geometry& self) { return keywords_of(self.options()); })
      .def("contours",
           shapes_of<&Geometry::contours, Emit::contours, "list[isohull._records.Contour] | None">)
      .def("polygons",
           shapes_of<&Geometry::polygons, Emit::polygons, "list[isohull._records.Polygon] | None">)
      .def("chains", shapes_of<&Geometry::chains, Emit::chains, "list[isohull._records.Chain] | None">)
      .def("triangles",
           shapes_of<&Geometry::triangles, Emit::triangles, "list[isohull._records.Triangles] | None">)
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
      .def("encode",
           [](const Geometry& self) { return bytes_of(without_gil([&] { return *encode_geometry(self); })); })
      .def_static("decode",
                  [](const nb::bytes& encoded) {
                    const std::span bytes = span_of(encoded);
                    return without_gil([&] { return *decode_geometry(bytes); });
                  })
      .def("to_json", [](const Geometry& self) { return without_gil([&] { return to_json(self); }); })
      .def("to_geojson", [](const Geometry& self) { return without_gil([&] { return to_geojson(self); }); })
      .def("to_svg", [](const Geometry& self,
                        int side) { return without_gil([&] { return to_svg(self, nullptr, side); }); })
      .def("index",
           [](const Geometry& self) { return without_gil([&] { return *GeometryIndex::create(self); }); });

  nb::class_<GeometryIndex> index(native, "GeometryIndex");
  bind_queries(index, [](const GeometryIndex& self, const auto& question) { return question(self); });
}

}  // namespace

void bind_baking(nb::module_& native) {
  bind_geometry(native);
  native.def("bake", bake_one, nb::arg(), nb::arg().none(), nb::arg(), nb::arg(), nb::arg());
  native.def("read_materials", materials_in);
  native.def("to_bytes", to_bytes, nb::arg(), nb::arg().none(), nb::arg());
}

}  // namespace isohull::python
