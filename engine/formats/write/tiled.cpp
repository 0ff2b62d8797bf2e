// A map for the Tiled editor: an object layer for each list of shapes.
#include "formats/write/tiled.hpp"

#include "formats/write/samples_out.hpp"
#include "text/quoting.hpp"

namespace isohull::detail {

void TiledLayers::start_json_layer(std::string_view type, std::string_view name) {
  text_.print(R"({}{{"id":{},"type":"{}","name":"{}","x":0,"y":0,"opacity":1,"visible":true,)",
              std::exchange(before_layer_, ",\n"), next_layer_++, type, name);
}

void TiledLayers::add_image(std::string_view picture) {
  if (format_ == TiledFormat::xml) {
    text_.print(" <imagelayer id=\"{}\" name=\"image\">\n  {}\n </imagelayer>\n", next_layer_++, picture);
    return;
  }
  start_json_layer("imagelayer", "image");
  text_.print(R"("image":{}}})", json_string(picture));
}

template <class Shape, class Add>
void TiledLayers::add_layer(std::string_view name, std::string_view colour, std::span<const Shape> shapes,
                            const Add& add) {
  if (format_ == TiledFormat::xml) {
    text_.print(" <objectgroup id=\"{}\" name=\"{}\" color=\"{}\">\n", next_layer_++, name, colour);
  } else {
    start_json_layer("objectgroup", name);
    text_.print(R"("color":"{}","draworder":"topdown","objects":[)", colour);
    before_object_ = "\n";
  }
  for (const Shape& shape : shapes) add(shape);
  text_ << (format_ == TiledFormat::xml ? " </objectgroup>\n" : "]}");
}

/// An object stands at its first point, and its points are relative to that.
void TiledLayers::add_object(std::string_view type, std::span<const Vertex> points, bool is_closed,
                             std::span<const std::uint8_t> materials) {
  if (points.empty()) return;
  const Vertex first = points[0];
  const Point at{first.pixels().x - origin_.pixels().x, first.pixels().y - origin_.pixels().y};
  const std::string_view kind = is_closed ? "polygon" : "polyline";
  relative_.clear();
  for (const Vertex point : points) relative_.push_back({point.x - first.x, point.y - first.y});
  if (format_ == TiledFormat::xml) {
    text_.print(R"(  <object id="{}" type="{}" x="{}" y="{}"><{} points=")", next_object_++, type, at.x, at.y,
                kind);
    text_.vertices(relative_, " ") << "\"/>";
    add_materials(type == "polygon", materials);
    text_ << "</object>\n";
    return;
  }
  text_.print(
      R"({}{{"id":{},"name":"","type":"{}","x":{},"y":{},"width":0,"height":0,"rotation":0,"visible":true,"{}":)",
      std::exchange(before_object_, ",\n"), next_object_++, type, at.x, at.y, kind);
  (text_ << "[").vertex_objects(relative_) << "]";
  add_materials(type == "polygon", materials);
  text_ << "}";
}

/// Tiled's properties have no lists, so those of a line are text with commas.
void TiledLayers::add_materials(bool is_of_polygon, std::span<const std::uint8_t> materials) {
  if (materials.empty()) return;
  const std::string value = Text().numbers(materials).take();
  const std::string_view name = is_of_polygon ? "material" : "materials";
  const std::string_view type = is_of_polygon ? "int" : "string";
  if (format_ == TiledFormat::xml) {
    text_.print(R"(<properties><property name="{}" type="{}" value="{}"/></properties>)", name, type, value);
  } else {
    text_.print(R"(,"properties":[{{"name":"{}","type":"{}","value":{}}}])", name, type,
                is_of_polygon ? value : json_string(value));
  }
}

void TiledLayers::add_polygons(const Geometry& geometry) {
  add_layer("polygons", "#fbbf24", geometry.polygons(), [&](const Polygon& polygon) {
    add_object("polygon", polygon.points, true,
               {&polygon.material, geometry.options().with_materials ? 1U : 0U});
  });
}

void TiledLayers::add_lists(const Geometry& geometry) {
  const Emit lists = geometry.options().emit;
  if (has(lists, Emit::contours)) {
    add_layer("contours", "#dc2626", geometry.contours(), [&](const Contour& contour) {
      add_object(contour.hole ? "hole" : "solid", contour.points, true, contour.materials);
    });
  }
  if (has(lists, Emit::hulls)) {
    add_layer("hulls", "#7c3aed", geometry.contours(),
              [&](const Contour& contour) { add_object("hull", contour.hull, true); });
  }
  if (has(lists, Emit::polygons)) add_polygons(geometry);
  if (has(lists, Emit::chains)) {
    add_layer("chains", "#047857", geometry.chains(),
              [&](const Chain& chain) { add_object("chain", chain.points, chain.loop, chain.materials); });
  }
}

namespace {

std::string to_map(const Geometry& geometry, TiledFormat format, std::string_view picture) {
  constexpr int grid = 16;  // A map must have one, although it has no tiles.
  const Rect area = geometry.area();
  TiledLayers layers(format, {area.x * units_per_pixel, area.y * units_per_pixel});
  if (!picture.empty()) layers.add_image(picture);
  layers.add_lists(geometry);
  const auto cells = [](int pixels) { return std::max(1, (pixels + grid - 1) / grid); };
  constexpr std::string_view xml_map =
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
      R"(<map version="1.8" orientation="orthogonal" renderorder="right-down" width="{0}" height="{1}" )"
      R"(tilewidth="{2}" tileheight="{2}" infinite="0" nextlayerid="{3}" nextobjectid="{4}">)"
      "\n{5}</map>\n";
  constexpr std::string_view json_map =
      R"({{"type":"map","version":"1.8","orientation":"orthogonal","renderorder":"right-down","width":{0},)"
      R"("height":{1},"tilewidth":{2},"tileheight":{2},"infinite":false,"nextlayerid":{3},"nextobjectid":{4},)"
      "\"tilesets\":[],\"layers\":[\n{5}]}}\n";
  return fmt::format(fmt::runtime(format == TiledFormat::xml ? xml_map : json_map), cells(area.width),
                     cells(area.height), grid, layers.next_layer(), layers.next_object(), layers.take());
}

}  // namespace
}  // namespace isohull::detail

namespace isohull {

using namespace detail;

std::string to_tiled(const Geometry& geometry, std::string_view image_path) {
  return to_map(geometry, TiledFormat::xml,
                image_path.empty() ? "" : fmt::format(R"(<image source="{}"/>)", xml_text(image_path)));
}

std::string to_tiled_with_image(const Geometry& geometry, const Image& image) {
  return to_map(geometry, TiledFormat::xml,
                fmt::format(R"(<image format="png"><data encoding="base64">{}</data></image>)",
                            embedded_png(image, false)));
}

std::string to_tiled_json(const Geometry& geometry, std::string_view image_path) {
  return to_map(geometry, TiledFormat::json, image_path);
}

}  // namespace isohull
