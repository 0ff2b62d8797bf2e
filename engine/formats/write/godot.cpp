// A Godot 4 scene in its text format. Godot's y is down and its unit the pixel, so points need no
// scaling.
#include "formats/write/bodies.hpp"
#include "geometry/outlines.hpp"
#include "geometry/predicates.hpp"
#include "isohull/io.hpp"
#include "pixels/sheets.hpp"
#include "text/quoting.hpp"
#include "text/text.hpp"

namespace isohull::detail {
namespace {

/// Without the characters that mean something in a path to a node.
std::string node_name(std::string_view wanted) {
  std::string name = valid_utf8(wanted.empty() ? "shapes" : wanted);
  for (char& letter : name) {
    if (std::string_view(".:@/\"%\\").find(letter) != std::string_view::npos ||
        static_cast<unsigned char>(letter) < ' ')
      letter = '_';
  }
  return name;
}

bool has_collision(const Geometry& geometry) {
  return !geometry.polygons().empty() || !geometry.contours().empty();
}

void write_collision(Text& text, const std::string& parent, const Geometry& geometry) {
  const bool is_solid = has(geometry.options().emit, Emit::polygons);
  std::size_t number = 0;
  const auto write_node = [&](std::span<const Vertex> points) {
    text.print("\n[node name=\"{}{}\" type=\"CollisionPolygon2D\" parent=\"{}\"]\n",
               is_solid ? "Polygon" : "Outline", ++number, parent);
    // Godot sums areas in floats, which makes a small polygon far from its node's origin vanish.
    const Vertex place{pixel_holding(points[0].x), pixel_holding(points[0].y)};
    std::vector<Vertex> relative(points.begin(), points.end());
    for (Vertex& point : relative)
      point = point - Vertex{place.x * units_per_pixel, place.y * units_per_pixel};
    text.print("position = Vector2({}, {})\n", place.x, place.y);
    if (!is_solid) text << "build_mode = 1\n";
    (text << "polygon = PackedVector2Array(").vertices(relative, ", ") << ")\n";
  };
  const bool has_materials = geometry.options().with_materials;
  for (const Polygon& polygon : geometry.polygons()) {
    write_node(polygon.points);
    if (has_materials) text.print("metadata/material = {}\n", polygon.material);
  }
  if (is_solid) return;
  for (const Contour& contour : geometry.contours()) write_node(contour.points);
}

constexpr std::string_view scene_header = "[gd_scene format=3]\n\n";

}  // namespace

std::string godot_scene(std::string_view name, std::span<const NamedBody> bodies) {
  Text text;
  (text << scene_header).print("[node name=\"{}\" type=\"Node2D\"]\n", node_name(name));
  UniqueNames names;
  for (const NamedBody& body : bodies) {
    if (!has_collision(*body.geometry)) continue;
    const std::string node = names.take(node_name(body.name));
    text.print("\n[node name=\"{}\" type=\"StaticBody2D\" parent=\".\"]\n", node);
    // Godot's strings have the escapes of JSON.
    text.print("position = Vector2({}, {})\nmetadata/frame = {}\n", body.position.x, body.position.y,
               json_string(body.name));
    write_collision(text, node, *body.geometry);
  }
  return text.take();
}

}  // namespace isohull::detail

namespace isohull {

using namespace detail;

std::string to_godot(const Geometry& geometry, std::string_view name) {
  Text text;
  (text << scene_header).print("[node name=\"{}\" type=\"StaticBody2D\"]\n", node_name(name));
  write_collision(text, ".", geometry);
  return text.take();
}

}  // namespace isohull
