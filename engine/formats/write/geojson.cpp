// GeoJSON (RFC 7946) in pixels, or on a map. Outer rings have the positive area that it asks for.
#include <algorithm>
#include <optional>
#include <vector>

#include "formats/write/shape_parts.hpp"
#include "formats/write/simple_features.hpp"
#include "isohull/io.hpp"
#include "text/quoting.hpp"
#include "text/text.hpp"

namespace isohull {

using namespace detail;

namespace {

class Features {
 public:
  Features(Text& text, const Options& options, const Georeference* place)
      : text_(text), is_per_tile_(options.per_tile), place_(place) {}

  void add_area(std::string_view kind, TileCoord tile, std::span<const std::span<const Vertex>> rings,
                std::optional<std::uint8_t> material = std::nullopt) {
    begin(kind, tile, "Polygon", material);
    for (const std::span<const Vertex>& ring : rings) {
      text_ << (&ring == rings.data() ? "[" : ",");
      write_line(ring, true);
    }
    text_ << "]}}";
  }

  void add_line(std::string_view kind, TileCoord tile, std::span<const Vertex> points, bool is_closed,
                std::optional<std::uint8_t> material = std::nullopt) {
    begin(kind, tile, "LineString", material);
    write_line(points, is_closed);
    text_ << "}}";
  }

  template <class Shape>
  void add_runs_of_material(const Shape& shape, TileCoord tile) {
    for_each_run_of_material(shape, [&](std::span<const Vertex> line, std::uint8_t material) {
      add_line("surface", tile, line, false, material);
    });
  }

 private:
  void begin(std::string_view kind, TileCoord tile, std::string_view type,
             std::optional<std::uint8_t> material) {
    text_ << (std::exchange(is_first_, false) ? "\n" : ",\n") << R"({"type":"Feature","properties":{"kind":")"
          << kind << "\"";
    if (is_per_tile_) text_.print(R"(,"column":{},"row":{})", tile.column, tile.row);
    if (material) text_.print(R"(,"material":{})", *material);
    text_ << R"(},"geometry":{"type":")" << type << R"(","coordinates":)";
  }

  void write_line(std::span<const Vertex> points, bool is_closed) {
    if (place_ != nullptr) {
      write_line_on_map(points, is_closed);
      return;
    }
    (text_ << "[[").vertices(points, "],[");
    if (is_closed) (text_ << "],[").vertices(points.first(1), "");
    text_ << "]]";
  }

  /// A map whose y points up mirrors the picture, so the order is reversed to keep the solid on the same
  /// side.
  void write_line_on_map(std::span<const Vertex> points, bool is_closed) {
    std::vector<Vertex> line(points.begin(), points.end());
    if (is_closed) line.push_back(points.front());
    if (place_->right.x * place_->down.y < place_->right.y * place_->down.x) std::ranges::reverse(line);
    for (const Vertex& vertex : line) {
      const Point point = place_->to_map(vertex.pixels());
      text_.print("{}[{},{}]", &vertex == line.data() ? '[' : ',', point.x, point.y);
    }
    text_ << "]";
  }

  Text& text_;
  bool is_per_tile_;
  const Georeference* place_;
  bool is_first_ = true;
};

std::string to_collection(const Geometry& geometry, std::string_view name, const Georeference* place) {
  Text text;
  text << R"({"type":"FeatureCollection",)";
  if (!name.empty()) text << R"("name":)" << json_string(name) << ",";
  // RFC 7946 allows only longitude and latitude. Readers still take the member that came before it.
  constexpr int longitude_and_latitude = 4326;
  if (place != nullptr && place->epsg != 0 && place->epsg != longitude_and_latitude)
    text.print(R"("crs":{{"type":"name","properties":{{"name":"urn:ogc:def:crs:EPSG::{}"}}}},)", place->epsg);
  text << R"("features":[)";
  Features features(text, geometry.options(), place);

  const std::span<const Contour> contours = geometry.contours();
  std::vector<std::vector<std::span<const Vertex>>> solids(contours.size());
  for (std::size_t i = 0; i < contours.size(); ++i)  // A parent comes before its holes.
    solids[contours[i].hole ? static_cast<std::size_t>(contours[i].parent) : i].push_back(contours[i].points);
  for (const auto& rings : solids) {
    if (rings.empty()) continue;
    const std::vector<SimplePolygon> parts = parted_where_rings_touch(rings);
    if (parts.empty()) features.add_area("solid", {}, rings);
    for (const SimplePolygon& part : parts)
      features.add_area("solid", {}, std::vector<std::span<const Vertex>>(part.begin(), part.end()));
  }
  for (const Contour& contour : contours) {
    if (!contour.hull.empty()) features.add_area("hull", {}, {&contour.hull, 1});
  }
  for (const Polygon& polygon : geometry.polygons()) {
    const auto material = geometry.options().with_materials ? std::optional(polygon.material) : std::nullopt;
    features.add_area("polygon", polygon.tile, {&polygon.points, 1}, material);
  }
  for (const Chain& chain : geometry.chains())
    features.add_line("chain", chain.tile, chain.points, chain.loop);
  for (const Triangles& triangles : geometry.triangles()) {
    for_each_triangle(triangles, [&](std::span<const Vertex> corners) {
      features.add_area("triangle", triangles.tile, {&corners, 1});
    });
  }
  for (const Contour& contour : contours) features.add_runs_of_material(contour, {});
  if (contours.empty()) {
    for (const Chain& chain : geometry.chains()) features.add_runs_of_material(chain, chain.tile);
  }
  return (text << "]}\n").take();
}

}  // namespace

std::string to_geojson(const Geometry& geometry, std::string_view name) {
  return to_collection(geometry, name, nullptr);
}

std::string to_geojson(const Geometry& geometry, std::string_view name, const Georeference& place) {
  return to_collection(geometry, name, &place);
}

}  // namespace isohull
