// The JSON of PhysicsEditor's exporter for Phaser, which Phaser hands to Matter. Settings that are left out
// take Matter's defaults.
#include <utility>

#include "io/bodies.hpp"
#include "io/quoting.hpp"
#include "io/text.hpp"
#include "isohull/io.hpp"

namespace isohull::detail {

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
      for (const Vertex& vertex : polygon.points)
        text.print(R"({}{{"x":{},"y":{}}})", &vertex == polygon.points.data() ? '[' : ',', vertex.pixels().x,
                   vertex.pixels().y);
      text << "]";
    }
    text << "]}]}";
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
