// GeoJSON (RFC 7946) in pixels. Outer rings already have the positive area that it asks for.
#include <vector>

#include "io/quoting.hpp"
#include "io/text.hpp"
#include "isohull/io.hpp"

namespace isohull {

using namespace detail;

namespace {

class Features {
 public:
  Features(Text& text, const Options& options) : text_(text), is_per_tile_(options.per_tile) {}

  void add_area(std::string_view kind, TileCoord tile, std::span<const std::span<const Vertex>> rings) {
    begin(kind, tile, "Polygon");
    for (const std::span<const Vertex>& ring : rings) {
      text_ << (&ring == rings.data() ? "[" : ",");
      write_line(ring, true);
    }
    text_ << "]}}";
  }

  void add_chain(const Chain& chain) {
    begin("chain", chain.tile, "LineString");
    write_line(chain.points, chain.loop);
    text_ << "}}";
  }

 private:
  void begin(std::string_view kind, TileCoord tile, std::string_view type) {
    text_ << (std::exchange(is_first_, false) ? "\n" : ",\n") << R"({"type":"Feature","properties":{"kind":")"
          << kind << "\"";
    if (is_per_tile_) text_.print(R"(,"column":{},"row":{})", tile.column, tile.row);
    text_ << R"(},"geometry":{"type":")" << type << R"(","coordinates":)";
  }

  void write_line(std::span<const Vertex> points, bool is_closed) {
    (text_ << "[[").vertices(points, "],[");
    if (is_closed) (text_ << "],[").vertices(points.first(1), "");
    text_ << "]]";
  }

  Text& text_;
  bool is_per_tile_;
  bool is_first_ = true;
};

}  // namespace

std::string to_geojson(const Geometry& geometry, std::string_view name) {
  Text text;
  text << R"({"type":"FeatureCollection",)";
  if (!name.empty()) text << R"("name":)" << json_string(name) << ",";
  text << R"("features":[)";
  Features features(text, geometry.options());

  const std::span<const Contour> contours = geometry.contours();
  std::vector<std::vector<std::span<const Vertex>>> solids(contours.size());
  for (std::size_t i = 0; i < contours.size(); ++i)  // A parent comes before its holes.
    solids[contours[i].hole ? static_cast<std::size_t>(contours[i].parent) : i].push_back(contours[i].points);
  for (const auto& rings : solids) {
    if (!rings.empty()) features.add_area("solid", {}, rings);
  }
  for (const Contour& contour : contours) {
    if (!contour.hull.empty()) features.add_area("hull", {}, {&contour.hull, 1});
  }
  for (const Polygon& polygon : geometry.polygons())
    features.add_area("polygon", polygon.tile, {&polygon.points, 1});
  for (const Chain& chain : geometry.chains()) features.add_chain(chain);
  return (text << "]}\n").take();
}

}  // namespace isohull
