// The commands that read a list of points from JSON.
#include <fmt/format.h>

#include "json_input.hpp"
#include "output.hpp"
#include "paths.hpp"

namespace isohull::cli {
namespace {

struct PointFile {
  std::vector<Point> points;
  bool closed = false;
};

PointFile parse_points(const std::string& path, const std::string& text) {
  const auto refuse = [&](const std::string& key, std::optional<std::size_t> element,
                          const std::string& problem) {
    refuse_input(fmt::format(R"(line {}: "{}"{})", line_of(text, key, element), key, problem));
  };
  if (text.empty()) refuse_input("the file is empty");
  const nlohmann::json document = parse_json(text);
  if (!document.contains("points")) refuse_input(R"(line 1: expected an object with the key "points")");

  PointFile content;
  if (!document["points"].is_array()) refuse("points", {}, " must be a list of [x, y] pairs");
  for (const nlohmann::json& pair : document["points"]) {
    if (const std::size_t index = content.points.size(); !is_point(pair))
      refuse("points", index, fmt::format(": point {} is not a pair of finite numbers", index));
    content.points.push_back({pair[0], pair[1]});
  }
  if (document.contains("closed")) {
    if (!document["closed"].is_boolean()) refuse("closed", {}, " must be true or false");
    content.closed = document["closed"];
  }
  for (const auto& member : document.items()) {
    if (member.key() == "points" || member.key() == "closed" || !member.value().is_boolean()) continue;
    // Most likely a misspelt "closed". Other data may travel along unremarked.
    say("note: {}: line {}: \"{}\" is ignored\n", path, line_of(text, member.key()), member.key());
    break;
  }
  return content;
}

Result<PointFile> read_points(const std::string& path) {
  const Result<std::string> text = read_whole_file(path);
  if (!text) return text.status();
  try {
    return parse_points(path, with_plain_line_ends(*text));
  } catch (const StatusError& error) {
    return in_input(path, error.status());
  }
}

std::string to_text(Point point) { return fmt::format("[{},{}]", point.x, point.y); }

std::string to_text(std::span<const Point> points) {
  std::string text;
  for (const Point point : points) text.append(text.empty() ? "" : ",").append(to_text(point));
  return fmt::format("[{}]", text);
}

}  // namespace

Status SimplifyCommand::run() const {
  const Result<PointFile> input = read_points(file);
  if (!input) return input.status();
  const Result<std::vector<Point>> kept = simplify(input->points, input->closed, epsilon);
  if (!kept) return in_input(file, kept.status());
  return write_outputs(outputs, [&](const std::string&) {
    return fmt::format("{{\"points\":{},\"closed\":{}}}\n", to_text(*kept), input->closed);
  });
}

Status HullCommand::run() const {
  const Result<PointFile> input = read_points(file);
  if (!input) return input.status();
  const Result<ConvexPolygon> polygon = make_polygon(input->points, options);
  if (!polygon) return in_input(file, polygon.status());
  return write_outputs(outputs, [&](const std::string&) {
    return fmt::format("{{\"points\":{},\"normals\":{},\"centroid\":{},\"area\":{}}}\n",
                       to_text(polygon->points), to_text(polygon->normals), to_text(polygon->centroid),
                       polygon->area);
  });
}

}  // namespace isohull::cli
