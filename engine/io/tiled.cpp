// A map for the Tiled editor, in its TMX format: an object layer for each list of shapes.
#include <vector>

#include "io/image.hpp"
#include "io/quoting.hpp"
#include "io/text.hpp"
#include "isohull/io.hpp"

namespace isohull {

using namespace detail;

namespace {

/// A map must have a grid, although it has no tiles.
constexpr int grid = 16;

class Layers {
 public:
  explicit Layers(Rect area) : origin_{area.x * units_per_pixel, area.y * units_per_pixel} {}

  void add_image(std::string_view element) {
    text_.print(" <imagelayer id=\"{}\" name=\"image\">\n  {}\n </imagelayer>\n", next_layer_++, element);
  }

  template <class Shape, class Add>
  void add_layer(std::string_view name, std::string_view colour, std::span<const Shape> shapes,
                 const Add& add) {
    text_.print(" <objectgroup id=\"{}\" name=\"{}\" color=\"{}\">\n", next_layer_++, name, colour);
    for (const Shape& shape : shapes) add(shape);
    text_ << " </objectgroup>\n";
  }

  /// An object stands at its first point, and its points are relative to that.
  void add_object(std::string_view type, std::span<const Vertex> points, bool is_closed) {
    if (points.empty()) return;
    const Vertex first = points[0];
    const Point at = Vertex{first.x - origin_.x, first.y - origin_.y}.pixels();
    relative_.clear();
    for (const Vertex point : points) relative_.push_back({point.x - first.x, point.y - first.y});
    text_.print(R"(  <object id="{}" type="{}" x="{}" y="{}"><{} points=")", next_object_++, type, at.x, at.y,
                is_closed ? "polygon" : "polyline");
    text_.vertices(relative_, " ") << "\"/></object>\n";
  }

  std::string to_map(Rect area) {
    const auto cells = [](int pixels) { return std::max(1, (pixels + grid - 1) / grid); };
    return fmt::format(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
        R"(<map version="1.8" orientation="orthogonal" renderorder="right-down" width="{0}" height="{1}" )"
        R"(tilewidth="{2}" tileheight="{2}" infinite="0" nextlayerid="{3}" nextobjectid="{4}">)"
        "\n{5}</map>\n",
        cells(area.width), cells(area.height), grid, next_layer_, next_object_, text_.take());
  }

 private:
  Vertex origin_;
  Text text_;
  std::vector<Vertex> relative_;
  int next_layer_ = 1;
  std::size_t next_object_ = 1;
};

std::string to_map(const Geometry& geometry, std::string_view image_element) {
  Layers layers(geometry.area());
  const Emit lists = geometry.options().emit;
  if (!image_element.empty()) layers.add_image(image_element);
  if (has(lists, Emit::contours)) {
    layers.add_layer("contours", "#dc2626", geometry.contours(), [&](const Contour& contour) {
      layers.add_object(contour.hole ? "hole" : "solid", contour.points, true);
    });
  }
  if (has(lists, Emit::hulls)) {
    layers.add_layer("hulls", "#7c3aed", geometry.contours(),
                     [&](const Contour& contour) { layers.add_object("hull", contour.hull, true); });
  }
  if (has(lists, Emit::polygons)) {
    layers.add_layer("polygons", "#fbbf24", geometry.polygons(),
                     [&](const Polygon& polygon) { layers.add_object("polygon", polygon.points, true); });
  }
  if (has(lists, Emit::chains)) {
    layers.add_layer("chains", "#047857", geometry.chains(),
                     [&](const Chain& chain) { layers.add_object("chain", chain.points, chain.loop); });
  }
  return layers.to_map(geometry.area());
}

}  // namespace

std::string to_tiled(const Geometry& geometry, std::string_view image_path) {
  return to_map(geometry,
                image_path.empty() ? "" : fmt::format(R"(<image source="{}"/>)", xml_text(image_path)));
}

std::string to_tiled_with_image(const Geometry& geometry, const Image& image) {
  return to_map(geometry, fmt::format(R"(<image format="png"><data encoding="base64">{}</data></image>)",
                                      embedded_png(image, false)));
}

}  // namespace isohull
