#include "to_js.hpp"

#include "from_js.hpp"

namespace isohull::js {
namespace {

/// `undefined` if there are none.
template <class Numbers>
Value numbers(const Numbers& values) {
  return values.empty() ? Value() : list_of(values, [](auto number) { return Value(number); });
}

Value tile_of(TileCoord tile, const Options& options) { return options.per_tile ? to_js(tile) : Value(); }
Value id_of(ShapeId id) { return id == no_shape ? Value::null() : Value::digest(id); }

Value shape(const Contour& contour, const Options&) {
  return Value::object({{"points", Value::points(contour.points)},
                        {"materials", numbers(contour.materials)},
                        {"hole", contour.hole},
                        {"parent", contour.parent == Contour::no_parent ? Value::null() : contour.parent},
                        {"hull", contour.hull.empty() ? Value() : Value::points(contour.hull)}});
}

Value shape(const Polygon& polygon, const Options& options) {
  static constexpr std::array<Word, 3> kinds{"surface", "seam", "internal"};
  const auto name_of = [](EdgeKind kind) { return Value::word(kinds[static_cast<std::size_t>(kind)]); };
  return Value::object({{"points", Value::points(polygon.points)},
                        {"edges", list_of(std::span(polygon.edges).first(polygon.points.size()), name_of)},
                        {"material", options.with_materials ? polygon.material : Value()},
                        {"tile", tile_of(polygon.tile, options)}});
}

Value shape(const Chain& chain, const Options& options) {
  return Value::object({{"points", Value::points(chain.points)},
                        {"materials", numbers(chain.materials)},
                        {"loop", chain.loop},
                        {"prev", to_js(chain.prev.pixels())},
                        {"next", to_js(chain.next.pixels())},
                        {"tile", tile_of(chain.tile, options)}});
}

Value shape(const Triangles& triangles, const Options& options) {
  return Value::object({{"points", Value::points(triangles.points)},
                        {"indices", numbers(triangles.indices)},
                        {"tile", tile_of(triangles.tile, options)}});
}

template <class Shape>
Value shape(const Identified<Shape>& identified, const Options& options) {
  const Value object = shape(identified.shape, options);
  object.set("id", id_of(identified.id));
  return object;
}

template <class Shapes>
Value shapes(const Shapes& list, const Options& options) {
  return list_of(list, [&](const auto& item) { return shape(item, options); });
}

Value option(auto number) { return number; }
Value option(std::optional<double> number) { return number ? *number : Value(); }
Value option(WordOption auto value) { return Value::word(words_of(value)[static_cast<std::size_t>(value)]); }

Value option(Emit emit) {
  const Value names = Value::list();
  for (const auto& [word, list] : emit_names) {
    if (has(emit, list)) names.push(Value::word(word));
  }
  return names;
}

}  // namespace

Value to_js(Point point) { return Value::pair(point.x, point.y); }
Value to_js(Rect area) { return Value::list({area.x, area.y, area.width, area.height}); }
Value to_js(TileCoord tile) { return Value::pair(tile.column, tile.row); }
Value to_js(Dropped dropped) { return Value::object({{"shapes", dropped.shapes}, {"area", dropped.area}}); }
Value to_js(Ground ground) { return Value::object({{"solid", ground.solid}, {"material", ground.material}}); }

Value to_js(const Hit& hit) {
  return Value::object({{"point", to_js(hit.point)},
                        {"normal", to_js(hit.normal)},
                        {"fraction", hit.fraction},
                        {"distance", hit.distance},
                        {"material", hit.material},
                        {"tile", to_js(hit.tile)},
                        {"shape", id_of(hit.shape)},
                        {"polygon", id_of(hit.polygon)}});
}

Value to_js(const Options& options) {
  const Value object = Value::object({});
  visit_options([&](const OptionRow& row, const auto& member) { object.set(row.name, option(member)); },
                options);
  return object;
}

void add_geometry(Value object, const Geometry& geometry) {
  const Options& options = geometry.options();
  object.set("width", geometry.width());
  object.set("height", geometry.height());
  object.set("hash", Value::digest(geometry.hash()));
  if (geometry.area() != Rect{0, 0, geometry.width(), geometry.height()})
    object.set("region", to_js(geometry.area()));
  if (options.per_tile) object.set("tile_size", options.tile);
  if (options.pixels_per_meter > 0) object.set("pixels_per_meter", options.pixels_per_meter);
  if (options.outline != OutlineStyle::smooth) object.set("outline", option(options.outline));
  if (has(options.emit, Emit::contours)) object.set("contours", shapes(geometry.contours(), options));
  if (has(options.emit, Emit::polygons)) object.set("polygons", shapes(geometry.polygons(), options));
  if (has(options.emit, Emit::chains)) object.set("chains", shapes(geometry.chains(), options));
  if (has(options.emit, Emit::triangles)) object.set("triangles", shapes(geometry.triangles(), options));
  object.set("dropped", to_js(geometry.dropped()));
}

Value to_js(const Geometry& geometry) {
  const Value object = Value::object({{"format", Value::word("isohull")}, {"version", 1}});
  add_geometry(object, geometry);
  return object;
}

Value to_js(const Changes& changes, const Options& options) {
  const auto removal = [](const RemovedShape& gone) {
    return Value::object({{"id", id_of(gone.id)}, {"tile", to_js(gone.tile)}});
  };
  return Value::object({{"removed", list_of(changes.removed, removal)},
                        {"polygons", shapes(changes.polygons, options)},
                        {"chains", shapes(changes.chains, options)},
                        {"triangles", shapes(changes.triangles, options)},
                        {"redraw", to_js(changes.redraw)},
                        {"tiles_left", changes.tiles_left},
                        {"from_version", changes.from_version},
                        {"to_version", changes.to_version}});
}

Value to_js(const Edit& edit) {
  const Value object =
      Value::object({{"op", Value::word(operation_words[static_cast<std::size_t>(edit.operation)])}});
  add_brush(object, edit.brush);
  if (edit.material != 0) object.set("material", edit.material);
  object.set("spare", numbers(edit.spare));
  if (const auto& colour = edit.colour)
    object.set("colour", Value::list({colour->red, colour->green, colour->blue, colour->alpha}));
  if (edit.power != Edit().power) object.set("power", edit.power);
  if (edit.strengths.empty()) return object;
  const Value strengths = Value::object({});
  for (const auto& [material, strength] : edit.strengths) strengths.set(material, strength);
  object.set("strengths", strengths);
  return object;
}

Value to_js(const EditReport& report) {
  std::uint64_t removed = 0;
  std::size_t materials = 0;
  for (std::size_t material = 0; material < report.removed.size(); ++material) {
    removed += report.removed[material];
    if (report.removed[material] > 0) materials = material + 1;
  }
  return Value::object({{"removed", removed},
                        {"removed_by_material",
                         materials > 0 ? numbers(std::span(report.removed).first(materials)) : Value::list()},
                        {"added", report.added},
                        {"damaged", report.damaged},
                        {"changed", to_js(report.changed)}});
}

Value place_of(const Debris& debris) {
  return Value::object({{"centroid", to_js(debris.centroid())},
                        {"position", to_js(debris.pose.position)},
                        {"angle", debris.pose.angle},
                        {"velocity", to_js(debris.motion.velocity)},
                        {"spin", debris.motion.spin},
                        {"is_asleep", debris.motion.is_asleep}});
}

Value to_js(const Debris& debris) {
  const Value object = place_of(debris);
  object.set("handle", Value::own(debris));
  object.set("width", debris.frame().width);
  object.set("height", debris.frame().height);
  object.set("area", debris.area());
  object.set("inertia", debris.inertia());
  object.set("tag", Value::bigint(debris.tag));
  return object;
}

Value to_js(const LargePiece& piece) {
  return Value::object({{"bounds", to_js(piece.bounds)}, {"area", piece.area}});
}

Value to_js(const Field& bytes) {
  const std::size_t size = static_cast<std::size_t>(bytes.width()) * static_cast<std::size_t>(bytes.height());
  return to_image({0, 0, bytes.width(), bytes.height()},
                  {static_cast<const std::uint8_t*>(bytes.samples()), size});
}

Value to_image(Rect area, std::span<const std::uint8_t> bytes) {
  return Value::object(
      {{"data", Value::bytes(std::as_bytes(bytes))}, {"width", area.width}, {"height", area.height}});
}

Value to_js(std::span<const NamedMaterial> materials) {
  return list_of(materials, [](const NamedMaterial& material) {
    const auto [red, green, blue, alpha] = material.colour;
    return Value::object({{"id", material.id},
                          {"name", Value::text(material.name)},
                          {"colour", Value::list({red, green, blue, alpha})}});
  });
}

}  // namespace isohull::js
