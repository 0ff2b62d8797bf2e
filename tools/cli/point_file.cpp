#include "point_file.hpp"

#include <fmt/format.h>

#include <map>

#include "isohull/io.hpp"
#include "json_input.hpp"
#include "paths.hpp"
#include "process.hpp"

namespace isohull::cli {
namespace {

using nlohmann::json;

/// `refuse(index, problem)` throws. The index is that of the point, if one is at fault.
template <class Refuse>
std::vector<Point> points_in(const json& list, const Refuse& refuse) {
  if (!list.is_array()) refuse(std::nullopt, " must be a list of points");
  std::vector<Point> points;
  for (const json& point : list) {
    if (const std::size_t index = points.size(); !is_point(point))
      refuse(index,
             fmt::format(R"(: point {} is not [x, y] or {{"x": x, "y": y}} with finite numbers)", index));
    points.push_back(to_point(point));
  }
  return points;
}

}  // namespace

PointFile::PointFile(const std::string& path) : path_(path) {
  const std::string text = *read_whole_file(path_of(path));
  try {
    parse(with_plain_line_ends(text));
  } catch (const StatusError& error) {
    throw StatusError(in_input(path, error.status()));
  }
}

void PointFile::parse(const std::string& text) {
  if (text.empty()) refuse_input("the file is empty");
  document_ = parse_json(text);
  if (document_.contains("points")) return read_object(text);
  if (document_.contains("type")) {
    is_geojson_ = true;
    read_geojson(document_, json::json_pointer());
    if (lines_.empty()) refuse_input("the GeoJSON holds no coordinates");
    return;
  }
  if (!document_.is_array() || document_.empty())
    refuse_input(R"(line 1: expected an object with the key "points", a list of points, or GeoJSON)");
  const auto refuse = [](std::optional<std::size_t>, const std::string& problem) {
    refuse_input("the list" + problem);
  };
  lines_.push_back({points_in(document_, refuse)});
  hole_counts_.push_back(0);
}

void PointFile::read_object(const std::string& text) {
  const auto refuse = [&](const std::string& key, std::optional<std::size_t> element,
                          const std::string& problem) {
    refuse_input(fmt::format(R"(line {}: "{}"{})", line_of(text, key, element), key, problem));
  };
  lines_.push_back(
      {points_in(document_["points"], [&](std::optional<std::size_t> index, const std::string& problem) {
        refuse("points", index, problem);
      })});
  if (document_.contains("holes")) {
    if (!document_["holes"].is_array()) refuse("holes", {}, " must be a list of lists of points");
    for (const json& hole : document_["holes"]) {
      const auto refuse_hole = [&, index = lines_.size() - 1](std::optional<std::size_t>,
                                                              const std::string& problem) {
        refuse("holes", index, fmt::format(": hole {}{}", index, problem));
      };
      lines_.push_back({points_in(hole, refuse_hole), true});
    }
    lines_[0].closed = lines_.size() > 1;
  }
  hole_counts_.push_back(lines_.size() - 1);
  if (document_.contains("closed")) {
    if (!document_["closed"].is_boolean()) refuse("closed", {}, " must be true or false");
    lines_[0].closed = document_["closed"];
  }
  for (const auto& member : document_.items()) {
    if (member.key() == "closed" || !member.value().is_boolean()) continue;
    // Most likely a misspelt "closed". Other data may travel along unremarked.
    say("note: {}: line {}: \"{}\" is ignored\n", path_, line_of(text, member.key()), member.key());
    break;
  }
}

void PointFile::read_geojson(const json& object, const json::json_pointer& place) {
  if (object.is_null()) return;
  if (!object.contains("type") || !object["type"].is_string())
    refuse_input(fmt::format(R"(GeoJSON at "{}" has no "type")", place.to_string()));
  const std::string type = object["type"];
  static const std::map<std::string, std::string> contents{{"FeatureCollection", "features"},
                                                           {"GeometryCollection", "geometries"},
                                                           {"Feature", "geometry"},
                                                           {"Point", "coordinates"},
                                                           {"MultiPoint", "coordinates"},
                                                           {"LineString", "coordinates"},
                                                           {"MultiLineString", "coordinates"},
                                                           {"Polygon", "coordinates"},
                                                           {"MultiPolygon", "coordinates"}};
  if (!contents.contains(type))
    refuse_input(
        fmt::format(R"("{}" is "{}", which is not a type of GeoJSON)", (place / "type").to_string(), type));
  const std::string& key = contents.at(type);
  if (!object.contains(key) || (key != "geometry" && !object[key].is_array()))
    refuse_input(fmt::format(R"(the GeoJSON {} at "{}" needs its "{}")", type, place.to_string(), key));
  if (key == "coordinates") return read_coordinates(type, place / key);
  if (key == "geometry") return read_geojson(object[key], place / key);
  for (std::size_t index = 0; index < object[key].size(); ++index)
    read_geojson(object[key][index], place / key / index);
}

void PointFile::read_coordinates(const std::string& type, const json::json_pointer& place) {
  const json& list = document_[place];
  const auto refuse = [](const json::json_pointer& at, const std::string& problem) {
    refuse_input(fmt::format(R"("{}"{})", at.to_string(), problem));
  };
  const auto add_line = [&](const json::json_pointer& at, bool is_ring) {
    std::vector<Point> points = points_in(
        document_[at], [&](std::optional<std::size_t>, const std::string& problem) { refuse(at, problem); });
    if (is_ring && points.size() > 1 && points.back() == points[0]) points.pop_back();
    lines_.push_back({std::move(points), is_ring});
    places_.push_back(at);
  };
  if (!list.is_array()) refuse(place, " must be a list");
  if (list.empty()) return;
  if (type == "MultiPolygon" || type == "MultiLineString") {
    for (std::size_t index = 0; index < list.size(); ++index)
      read_coordinates(type == "MultiPolygon" ? "Polygon" : "LineString", place / index);
  } else if (type == "Polygon") {
    for (std::size_t index = 0; index < list.size(); ++index) add_line(place / index, true);
    hole_counts_.push_back(list.size() - 1);
  } else if (type == "LineString" || type == "MultiPoint") {
    add_line(place, false);
    hole_counts_.push_back(0);
  } else {
    if (!is_point(list)) refuse(place, " must be [x, y]");
    lines_.push_back({{to_point(list)}});
    places_.push_back(place);
    hole_counts_.push_back(0);
  }
}

std::string PointFile::to_geojson(std::span<const FreeLine> lines) const {
  if (!is_geojson_)
    throw StatusError(in_input(
        path_, {ErrorCode::unsupported, "only GeoJSON is written back as GeoJSON; write a .json file"}));
  json copy = document_;
  for (std::size_t index = 0; index < lines.size(); ++index) {
    // A point keeps its height, and whatever else follows its x and y.
    const json& given = document_[places_[index]];
    if (is_point(given)) continue;
    std::map<std::pair<double, double>, const json*> as_given;
    for (const json& point : given) as_given.emplace(std::pair(to_point(point).x, to_point(point).y), &point);
    json& list = copy[places_[index]] = json::array();
    for (const Point point : lines[index].points) list.push_back(*as_given.at({point.x, point.y}));
    if (lines[index].closed && !list.empty()) list.push_back(json(list[0]));
  }
  return copy.dump() + "\n";
}

}  // namespace isohull::cli
