// The JSON of PhysicsEditor's exporter for Phaser, which Phaser hands to Matter. Settings that are left out
// take Matter's defaults.
#include <utility>

#include "formats/write/bodies.hpp"
#include "geometry/predicates.hpp"
#include "isohull/io.hpp"
#include "text/quoting.hpp"
#include "text/text.hpp"

namespace isohull::detail {
namespace {

/// Phaser puts a sprite's origin at its body's centre of mass, unless that is the middle of the body's box.
/// It then takes the middle of the frame, so a box or a disc that lies elsewhere needs an offset.
void write_sprite_offset(Text& text, const Geometry& geometry) {
  constexpr double phasers_tolerance = 0.0001;
  Box box = bounding_box(geometry.polygons()[0].points);
  double weight = 0;
  Point moment;
  for (const Polygon& polygon : geometry.polygons()) {
    const std::span<const Vertex> points = polygon.points;
    box.include(bounding_box(points));
    for (std::size_t i = 2; i < points.size(); ++i) {
      const auto area = static_cast<double>(turn(points[0], points[i - 1], points[i]));
      for (const Vertex corner : {points[0], points[i - 1], points[i]}) {
        moment = {moment.x + area * corner.pixels().x, moment.y + area * corner.pixels().y};
        weight += area;
      }
    }
  }
  const Point centre{moment.x / weight, moment.y / weight};
  const auto is_midway = [](double value, double low, double high) {
    return std::abs((value - low) / (high - low) - 0.5) < phasers_tolerance;
  };
  const Point low = box.low.pixels();
  const Point high = box.high.pixels();
  if (!is_midway(centre.x, low.x, high.x) || !is_midway(centre.y, low.y, high.y)) return;
  text.print(R"(,"render":{{"sprite":{{"xOffset":{},"yOffset":{}}}}})", centre.x / geometry.width() - 0.5,
             centre.y / geometry.height() - 0.5);
}

}  // namespace

std::string matter_bodies(std::span<const NamedBody> bodies) {
  Text text;
  text << "{";
  std::string_view before_body = "\n";
  for (const NamedBody& body : bodies) {
    const std::span<const Polygon> polygons = body.geometry->polygons();
    if (polygons.empty()) continue;
    text.print(R"({0}{1}:{{"type":"fromPhysicsEditor","label":{1},"fixtures":[{{"label":{1},"vertices":[)",
               std::exchange(before_body, ",\n"), json_string(body.name));
    for (const Polygon& polygon : polygons) {
      text << (&polygon == polygons.data() ? "\n " : ",\n ");
      (text << "[").vertex_objects(polygon.points) << "]";
    }
    text << "]}]";
    write_sprite_offset(text, *body.geometry);
    text << "}";
  }
  return (text << "\n}\n").take();
}

}  // namespace isohull::detail

namespace isohull {

std::string to_matter(const Geometry& geometry, std::string_view name) {
  const detail::NamedBody body{name, &geometry};
  return detail::matter_bodies({&body, 1});
}

}  // namespace isohull
