#include "isohull/point_file.hpp"

#include <fmt/format.h>

#include <map>

#include "isohull/io.hpp"
#include "platform/file.hpp"
#include "text/json_file.hpp"

namespace isohull::detail {
namespace {

using nlohmann::json;

/// `refuse(index, problem)` throws. The index is that of the point, if one is at fault.
template <class Refuse>
std::vector<Point> points_in(const json& list, const Refuse& refuse) {
  if (!list.is_array()) refuse(std::nullopt, " must be a list of points");
  std::vector<Point> points;
  for (const json& listed : list) {
    const std::optional<Point> point = point_of(listed);
    if (const std::size_t index = points.size(); !point)
      refuse(index,
             fmt::format(R"(: point {} is not [x, y] or {{"x": x, "y": y}} with finite numbers)", index));
    points.push_back(point.value());
  }
  return points;
}

[[noreturn]] void refuse_input(std::string problem) { fail(ErrorCode::corrupt, std::move(problem)); }

/// Reads a file's text, and keeps what it found.
class PointReader {
 public:
  void parse(const std::string& text);
  std::string to_geojson(std::span<const FreeLine> lines) const;

  const std::vector<FreeLine>& lines() const { return lines_; }
  const std::vector<std::size_t>& hole_counts() const { return hole_counts_; }
  const std::vector<std::string>& notes() const { return notes_; }

 private:
  void read_object(const std::string& text);
  void read_geojson(const json& object, const json::json_pointer& place);
  void read_coordinates(const std::string& type, const json::json_pointer& place);

  json document_;
  std::vector<FreeLine> lines_;
  std::vector<std::size_t> hole_counts_;
  std::vector<std::string> notes_;
  bool is_geojson_ = false;
  /// In GeoJSON, where each line's list is.
  std::vector<json::json_pointer> places_;
};

void PointReader::parse(const std::string& text) {
  document_ = parse_json_file(text);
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

void PointReader::read_object(const std::string& text) {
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
  for (const auto& [key, value] : document_.get_ref<const json::object_t&>()) {
    if (key == "closed" || !value.is_boolean()) continue;
    // Most likely a misspelt "closed". Other data may travel along unremarked.
    notes_.push_back(fmt::format(R"(line {}: "{}" is ignored)", line_of(text, key), key));
    break;
  }
}

void PointReader::read_geojson(const json& object, const json::json_pointer& place) {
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

void PointReader::read_coordinates(const std::string& type, const json::json_pointer& place) {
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
    if (!point_of(list)) refuse(place, " must be [x, y]");
    lines_.push_back({{point_of(list).value()}});
    places_.push_back(place);
    hole_counts_.push_back(0);
  }
}

std::string PointReader::to_geojson(std::span<const FreeLine> lines) const {
  if (!is_geojson_)
    fail(ErrorCode::unsupported, "only GeoJSON is written back as GeoJSON; write a .json file");
  if (lines.size() != lines_.size())
    fail(ErrorCode::invalid_argument, "there must be one line for each of the file's");
  json copy = document_;
  for (std::size_t index = 0; index < lines.size(); ++index) {
    // A point keeps its height, and whatever else follows its x and y.
    const json& given = document_[places_[index]];
    if (point_of(given)) continue;
    std::map<std::pair<double, double>, const json*> as_given;
    for (const json& listed : given) {
      const Point point = point_of(listed).value();
      as_given.emplace(std::pair(point.x, point.y), &listed);
    }
    json& list = copy[places_[index]] = json::array();
    for (const Point point : lines[index].points) {
      const auto found = as_given.find({point.x, point.y});
      if (found == as_given.end())
        fail(ErrorCode::invalid_argument, fmt::format("line {} has a point that the file's lacks", index));
      list.push_back(*found->second);
    }
    if (lines[index].closed && !list.empty()) list.push_back(json(list[0]));
  }
  return json_text(copy) + "\n";
}

}  // namespace
}  // namespace isohull::detail

namespace isohull {

using namespace detail;

struct PointFile::Data {
  std::filesystem::path path;
  PointReader content;
};

Result<PointFile> PointFile::read(const std::filesystem::path& path) {
  return guarded([&] {
    const std::string text = require(read_whole_file(path));
    auto data = std::make_shared<Data>();
    data->path = path;
    naming_file(path, [&] { data->content.parse(text); });
    return PointFile(std::move(data));
  });
}

std::span<const FreeLine> PointFile::lines() const { return data_->content.lines(); }
std::span<const std::size_t> PointFile::hole_counts() const { return data_->content.hole_counts(); }
std::span<const std::string> PointFile::notes() const { return data_->content.notes(); }

Result<std::string> PointFile::to_geojson(std::span<const FreeLine> lines) const {
  Result<std::string> text = guarded([&] { return data_->content.to_geojson(lines); });
  if (!text) return in_file(data_->path, text.status());
  return text;
}

}  // namespace isohull
