#include "formats/maps/objects.hpp"

#include <fmt/format.h>

#include <numbers>

#include "formats/maps/document.hpp"
#include "isohull/debris.hpp"
#include "isohull/tile_map.hpp"
#include "platform/file.hpp"

namespace isohull::detail {
namespace {

using DrawnRing = std::vector<Point>;

/// XML has them as "x,y x,y".
DrawnRing points_in_text(const Members& object, std::string_view text) {
  constexpr std::string_view separators = ", \t\r\n";
  const auto skip_separators = [&] {
    text.remove_prefix(std::min(text.find_first_not_of(separators), text.size()));
  };
  const auto take_number = [&] {
    const std::string_view word = text.substr(0, text.find_first_of(separators));
    const std::optional<double> number = number_in_text(word);
    if (!number) object.refuse("its points must be pairs of numbers");
    text.remove_prefix(word.size());
    skip_separators();
    return *number;
  };
  DrawnRing points;
  for (skip_separators(); !text.empty();) points.push_back({take_number(), take_number()});
  return points;
}

DrawnRing points_of_object(const Members& object, const std::string& key) {
  if (object.any(key).is_string()) return points_in_text(object, object.text(key));
  DrawnRing points;
  for (const nlohmann::json& listed : object.list(key)) {
    const std::optional<Point> point = point_of(listed);
    if (!point) object.refuse("its points must be pairs of numbers");
    points.push_back(*point);
  }
  return points;
}

/// A box whose corners are quarters of an ellipse.
DrawnRing rounded_box(Point size, Point radii) {
  constexpr double quarter_turn = std::numbers::pi / 2;
  const double radius = std::min<double>(std::max(std::abs(radii.x), std::abs(radii.y)), max_field_side);
  const int steps =
      std::max(2, static_cast<int>(std::ceil(quarter_turn * std::sqrt(radius / deepest_chord / 8))));
  DrawnRing ring;
  for (int quarter = 0; quarter < 4; ++quarter) {
    const Point centre{quarter == 0 || quarter == 3 ? size.x - radii.x : radii.x,
                       quarter < 2 ? size.y - radii.y : radii.y};
    for (int step = 0; step <= steps; ++step) {
      const Point direction = direction_of(quarter_turn * (quarter * steps + step) / steps);
      ring.push_back({centre.x + radii.x * direction.x, centre.y + radii.y * direction.y});
    }
  }
  return ring;
}

bool is_curved(const Members& object) {
  return object.flag("ellipse", false) || object.flag("capsule", false);
}

DrawnRing ring_of_object(const Members& object) {
  if (object.has("polygon")) return points_of_object(object, "polygon");
  if (object.has("polyline")) return points_of_object(object, "polyline");
  const Point size{object.number("width", 0), object.number("height", 0)};
  if (!is_curved(object)) return drawn_box(size.x, size.y)[0];
  const double least_radius = std::min(size.x, size.y) / 2;
  return rounded_box(size, object.flag("capsule", false) ? Point{least_radius, least_radius}
                                                         : Point{size.x / 2, size.y / 2});
}

/// A ring that lies wholly so near one edge was meant to be thin, and stays as it is.
void snap_to_tile_edges(DrawnRing& ring, double Point::*axis, double side) {
  constexpr double largest_share_of_side = 0.125;
  const double reach = std::min(1.0, side * largest_share_of_side);
  for (const double edge : {0.0, side}) {
    const auto is_near = [&](Point point) { return std::abs(point.*axis - edge) < reach; };
    if (std::ranges::all_of(ring, is_near)) continue;
    for (Point& point : ring) {
      if (is_near(point)) point.*axis = edge;
    }
  }
}

/// All that the ring goes round, either way, even if it crosses itself.
DrawnShape filled_ring(const DrawnRing& ring) {
  VertexRing vertices;
  for (const Point point : ring) vertices.push_back(nearest_map_vertex(point));
  SolidEdges edges;
  add_ring_edges(vertices, edges);
  SolidEdges filled = limited_union(edges, 1);
  const SolidEdges backwards = limited_union(turned_round(edges), 1);
  filled.insert(filled.end(), backwards.begin(), backwards.end());
  return drawn_shape_of(rings_along(std::move(filled)));
}

}  // namespace

void read_property_list(const nlohmann::json& list, MapProperties& out) {
  const auto as_text = [](const nlohmann::json& value) {
    return value.is_string() ? value.get<std::string>() : json_text(value);
  };
  if (list.is_object()) {
    for (const auto& item : list.items()) out[item.key()] = as_text(item.value());
    return;
  }
  for (const nlohmann::json& listed : list) {
    const Members property(listed, "a property");
    out[property.text("name")] = property.has("value") ? as_text(property.any("value")) : "";
  }
}

void read_properties(const Members& holder, MapProperties& out) {
  for (const char* key : {"type", "class"}) {
    if (const std::string name = holder.text(key); !name.empty()) out["class"] = name;
  }
  if (holder.has("properties")) read_property_list(holder.any("properties"), out);
}

MapObject ObjectTemplates::resolve(const nlohmann::json& object, const std::filesystem::path& file) {
  const Members own(object, "an object");
  MapObject resolved{nlohmann::json::object()};
  if (const std::string named = own.text("template"); !named.empty()) {
    resolved.template_file = path_beside(file, named);
    const auto [known, is_new] = documents_.try_emplace(one_name_for(resolved.template_file));
    if (is_new) {
      files_.push_back(resolved.template_file);
      known->second = read_tiled_document(resolved.template_file);
    }
    const Members document(known->second, "the template " + name_of(resolved.template_file));
    read_properties(document.object("object"), resolved.properties);
    resolved.members = document.any("object");
    if (resolved.members.contains("gid") && !own.has("gid"))
      resolved.template_tileset = &document.any("tileset");
  }
  resolved.members.update(object);
  read_properties(own, resolved.properties);
  return resolved;
}

bool may_have_area(const Members& object) {
  if (object.flag("point", false) || object.has("text")) return false;
  if (!object.has("polyline")) return true;
  const DrawnRing line = points_of_object(object, "polyline");
  return line.size() > 3 && line.front() == line.back();
}

Placing placing_of(const Members& object) {
  constexpr double full_turn = 360;
  const double turns = std::fmod(object.number("rotation", 0), full_turn) / full_turn;
  const Point right = direction_of(turns * 2 * std::numbers::pi);
  return {{object.number("x", 0), object.number("y", 0)}, right, {-right.y, right.x}};
}

DrawnShape shape_of_object(const Members& object, Point offset, std::optional<Point> tile_size) {
  if (!may_have_area(object)) return {};
  DrawnRing ring = ring_of_object(object);
  const Placing placing = Placing{offset}.after(placing_of(object));
  for (Point& point : ring) point = placing(point);
  if (tile_size && !is_curved(object)) {
    snap_to_tile_edges(ring, &Point::x, tile_size->x);
    snap_to_tile_edges(ring, &Point::y, tile_size->y);
  }
  return filled_ring(ring);
}

}  // namespace isohull::detail
