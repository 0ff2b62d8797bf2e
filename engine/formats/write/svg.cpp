// Each kind of shape is a group with an id, so that an editor can show it alone.
#include <array>

#include "formats/write/previews.hpp"
#include "geometry/areas.hpp"
#include "text/text.hpp"

namespace isohull {

using namespace detail;

namespace {

void write_backdrop(Text& text, std::string_view encoded, Rect area) {
  if (encoded.empty()) return;
  text.print(R"(<image x="{}" y="{}" width="{}" height="{}" preserveAspectRatio="none" opacity="0.55" )",
             area.x, area.y, area.width, area.height);
  text << R"(image-rendering="optimizeSpeed" style="image-rendering:pixelated" )";
  text << R"(xlink:href="data:image/png;base64,)" << encoded << "\"/>\n";
}

void write_shape(Text& text, std::span<const Vertex> points, bool is_closed,
                 std::string_view attributes = "") {
  text << (is_closed ? "<polygon" : "<polyline") << attributes << " points=\"";
  text.vertices(points, " ") << "\"/>\n";
}

void write_seams(Text& text, const Geometry& geometry, double pen) {
  const int tile = geometry.options().tile;
  text.print(R"(<path id="seams" stroke="#64748b" stroke-width="{}" stroke-dasharray="{}" d=")", pen,
             4 * pen);
  const Rect area = geometry.area();
  const auto first_seam = [tile](int start) { return start + tile - (start % tile + tile) % tile; };
  for (int x = first_seam(area.x); x < area.x + area.width; x += tile)
    text.print("M{},{}v{}", x + 0.5, area.y, area.height);
  for (int y = first_seam(area.y); y < area.y + area.height; y += tile)
    text.print("M{},{}h{}", area.x, y + 0.5, area.width);
  text << "\"/>\n";
}

std::string paint_of_material(std::string_view attribute, std::uint8_t material) {
  const auto [red, green, blue] = colour_of_material(material);
  return fmt::format(R"( {}="#{:02x}{:02x}{:02x}" data-material="{}")", attribute, red, green, blue,
                     material);
}

void write_triangles(Text& text, std::span<const Triangles> all, double pen) {
  text.print(R"(<g id="triangles" fill="#94a3b8" fill-opacity="0.3" stroke="#475569" stroke-width="{}">)"
             "\n",
             pen / 2);
  for (const Triangles& triangles : all)
    for_each_triangle(triangles, [&](std::span<const Vertex> corners) { write_shape(text, corners, true); });
  text << "</g>\n";
}

void write_materials(Text& text, const Geometry& geometry, double pen) {
  text.print("<g id=\"materials\" stroke-width=\"{}\">\n", 3 * pen);
  const auto write_run = [&](std::span<const Vertex> line, std::uint8_t material) {
    write_shape(text, line, false, paint_of_material("stroke", material));
  };
  for (const Contour& contour : geometry.contours()) for_each_run_of_material(contour, write_run);
  for (const Chain& chain : geometry.chains()) for_each_run_of_material(chain, write_run);
  text << "</g>\n";
}

void write_polygons(Text& text, const Geometry& geometry, double pen) {
  const std::span<const Polygon> polygons = geometry.polygons();
  constexpr std::array fills{R"( fill="#fbbf24")", R"( fill="#34d399")", R"( fill="#60a5fa")",
                             R"( fill="#f472b6")", R"( fill="#a78bfa")"};
  text.print("<g id=\"polygons\" fill-opacity=\"0.4\" stroke=\"#1e293b\" stroke-width=\"{}\">\n", pen / 2);
  for (std::size_t i = 0; i < polygons.size(); ++i) {
    const std::string fill = geometry.options().with_materials
                                 ? paint_of_material("fill", polygons[i].material)
                                 : fills[i % fills.size()];
    write_shape(text, polygons[i].points, true, fill);
  }
  text << "</g>\n";
}

void write_contours(Text& text, std::span<const Contour> contours, double pen) {
  text.print("<g id=\"hulls\" stroke=\"#7c3aed\" stroke-width=\"{}\" stroke-dasharray=\"{}\">\n", pen,
             6 * pen);
  for (const Contour& contour : contours) {
    if (!contour.hull.empty()) write_shape(text, contour.hull, true);
  }
  text.print("</g>\n<g id=\"contours\" stroke=\"#dc2626\" stroke-width=\"{}\">\n", 1.5 * pen);
  for (const Contour& contour : contours) {
    write_shape(text, contour.points, true, contour.hole ? R"( stroke="#2563eb")" : "");
  }
  text << "</g>\n";
}

void write_chains(Text& text, std::span<const Chain> chains, double pen) {
  text.print("<g id=\"chains\" stroke=\"#047857\" stroke-width=\"{}\">\n", 1.5 * pen);
  for (const Chain& chain : chains) {
    write_shape(text, chain.points, chain.loop);
    if (chain.loop) continue;
    const Point start = chain.points[0].pixels();
    text.print("<circle cx=\"{}\" cy=\"{}\" r=\"{}\" fill=\"#fff\"/>\n", start.x, start.y, 2.5 * pen);
  }
  text << "</g>\n";
}

}  // namespace

std::string detail::draw_svg(const Geometry& geometry, std::string_view png, int wanted_side,
                             std::string_view extra) {
  const Rect area = widened(geometry.area(), overhang_of(geometry));
  const int width = std::max(area.width, 1);
  const int height = std::max(area.height, 1);
  const int zoom = std::max(1, wanted_side / std::max(width, height));
  const double pen = 1.0 / zoom;
  Text text;
  text << R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" )";
  text.print(R"(width="{}" height="{}" viewBox="{} {} {} {}" fill="none" stroke-linejoin="round">)",
             width * zoom, height * zoom, area.x, area.y, width, height);
  text.print("\n<rect x=\"{}\" y=\"{}\" width=\"{}\" height=\"{}\" fill=\"#f1f5f9\"/>\n", area.x, area.y,
             width, height);
  write_backdrop(text, png, geometry.area());
  if (has(geometry.options().emit, Emit::triangles)) write_triangles(text, geometry.triangles(), pen);
  if (has(geometry.options().emit, Emit::polygons)) write_polygons(text, geometry, pen);
  if (geometry.options().per_tile) write_seams(text, geometry, pen);
  if (has(geometry.options().emit, Emit::contours)) write_contours(text, geometry.contours(), pen);
  if (has(geometry.options().emit, Emit::chains)) write_chains(text, geometry.chains(), pen);
  if (geometry.options().with_materials) write_materials(text, geometry, pen);
  return (text << extra << "</svg>\n").take();
}

}  // namespace isohull
