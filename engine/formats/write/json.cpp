// One shape a line, so that results can be read and compared with line tools.
#include <array>

#include "isohull/io.hpp"
#include "isohull/option_table.hpp"
#include "text/text.hpp"

namespace isohull {

using namespace detail;

namespace {

void write_points(Text& text, std::string_view key, std::span<const Vertex> points) {
  (text << key << "[[").vertices(points, "],[") << "]]";
}

template <class Number>
void write_numbers(Text& text, std::string_view key, std::span<const Number> numbers) {
  if (!numbers.empty()) (text << ",\"" << key << "\":[").numbers(numbers) << "]";
}

void write_members(Text& text, const Contour& contour, const Options&) {
  write_numbers(text, "materials", contour.materials);
  text << (contour.hole ? R"(,"hole":true,"parent":)" : R"(,"hole":false,"parent":)");
  text << (contour.parent == Contour::no_parent ? "null" : fmt::format_int(contour.parent).c_str());
  if (!contour.hull.empty()) write_points(text, R"(,"hull":)", contour.hull);
}

void write_tile(Text& text, TileCoord tile, const Options& options) {
  if (options.per_tile) ((text << R"(,"tile":[)").number(tile.column) << ",").number(tile.row) << "]";
}

void write_members(Text& text, const Polygon& polygon, const Options& options) {
  constexpr std::array<std::string_view, 3> kinds{R"("surface")", R"("seam")", R"("internal")"};
  for (std::size_t edge = 0; edge < polygon.points.size(); ++edge) {
    text << (edge == 0 ? R"(,"edges":[)" : ",") << kinds[static_cast<std::size_t>(polygon.edges[edge])];
  }
  text << "]";
  if (options.with_materials) (text << R"(,"material":)").number(polygon.material);
  write_tile(text, polygon.tile, options);
}

void write_members(Text& text, const Triangles& triangles, const Options& options) {
  write_numbers(text, "indices", triangles.indices);
  write_tile(text, triangles.tile, options);
}

void write_members(Text& text, const Chain& chain, const Options& options) {
  write_numbers(text, "materials", chain.materials);
  text << (chain.loop ? R"(,"loop":true)" : R"(,"loop":false)");
  (text << R"(,"prev":[)").vertices({&chain.prev, 1}, "") << "]";
  (text << R"(,"next":[)").vertices({&chain.next, 1}, "") << "]";
  write_tile(text, chain.tile, options);
}

template <class Shape>
void write_list(Text& text, std::string_view key, std::span<const Shape> shapes, const Options& options) {
  text << "\"" << key << "\":[";
  for (const Shape& shape : shapes) {
    write_points(text, &shape == shapes.data() ? "\n{\"points\":" : ",\n{\"points\":", shape.points);
    write_members(text, shape, options);
    text << "}";
  }
  text << "],\n";
}

/// A guess on the generous side. Memory that is reserved but never written costs nothing.
template <class Shape>
std::size_t likely_size(std::span<const Shape> shapes) {
  std::size_t size = 0;
  for (const Shape& shape : shapes) size += 128 + 32 * shape.points.size();
  return size;
}

}  // namespace

std::string to_json(const Geometry& geometry) {
  const Options& options = geometry.options();
  Text text;
  text.reserve(likely_size(geometry.contours()) + likely_size(geometry.polygons()) +
               likely_size(geometry.chains()) + 2 * likely_size(geometry.triangles()));
  text.print(R"({{"format":"isohull","version":1,"width":{},"height":{},"hash":"{:016x}",)", geometry.width(),
             geometry.height(), geometry.hash());
  if (const Rect area = geometry.area(); area != Rect{0, 0, geometry.width(), geometry.height()})
    text.print(R"("region":[{},{},{},{}],)", area.x, area.y, area.width, area.height);
  if (options.per_tile) text.print(R"("tile_size":{},)", options.tile);
  if (options.pixels_per_meter > 0) text.print(R"("pixels_per_meter":{},)", options.pixels_per_meter);
  if (options.outline != OutlineStyle::smooth) text.print(R"("outline":"{}",)", name(options.outline));
  text << "\n";
  if (has(options.emit, Emit::contours)) write_list(text, "contours", geometry.contours(), options);
  if (has(options.emit, Emit::polygons)) write_list(text, "polygons", geometry.polygons(), options);
  if (has(options.emit, Emit::chains)) write_list(text, "chains", geometry.chains(), options);
  if (has(options.emit, Emit::triangles)) write_list(text, "triangles", geometry.triangles(), options);
  text.print(R"("dropped":{{"shapes":{},"area":{}}}}})", geometry.dropped().shapes, geometry.dropped().area);
  return (text << "\n").take();
}

}  // namespace isohull
