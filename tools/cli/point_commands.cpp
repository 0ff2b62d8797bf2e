// The commands that read a list of points from JSON.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "command.hpp"
#include "io/file.hpp"

namespace isohull::cli {
namespace {

struct PointFile {
  std::vector<Point> points;
  bool closed = false;
};

Status malformed(const std::string& problem) { return {ErrorCode::corrupt, problem}; }

Status take_members(const nlohmann::json& document, PointFile& content) {
  const auto points = document.find("points");
  if (points == document.end() || !points->is_array()) {
    return malformed(R"(expected an object whose "points" is a list of [x, y] pairs)");
  }
  for (const nlohmann::json& pair : *points) {
    if (!pair.is_array() || pair.size() != 2 || !pair[0].is_number() || !pair[1].is_number()) {
      return malformed(fmt::format("point {} is not a pair of finite numbers", content.points.size()));
    }
    content.points.push_back({pair[0].get<double>(), pair[1].get<double>()});
  }
  if (const auto closed = document.find("closed"); closed != document.end()) {
    if (!closed->is_boolean()) return malformed(R"("closed" must be true or false)");
    content.closed = closed->get<bool>();
  }
  return {};
}

Status parse(const std::string& text, PointFile& content) {
  if (text.empty()) return malformed("the file is empty");
  try {
    return take_members(nlohmann::json::parse(text, nullptr, true, /*ignore_comments=*/true), content);
  } catch (const nlohmann::json::exception& error) {
    const std::string_view message = error.what();  // It starts with the exception's id in brackets.
    return malformed(
        fmt::format("not UTF-8 JSON with finite numbers: {}", message.substr(message.find(' ') + 1)));
  }
}

Result<PointFile> read_points(const std::string& path) {
  const Result<std::string> text = read_whole(path);
  if (!text) return text.status();
  PointFile content;
  if (const Status status = parse(*text, content); !status) return in_file(path, status);
  return content;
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
  if (!kept) return in_file(file, kept.status());
  return write_outputs(outputs, [&](const std::string&) {
    return fmt::format("{{\"points\":{},\"closed\":{}}}\n", to_text(*kept), input->closed);
  });
}

Status HullCommand::run() const {
  const Result<PointFile> input = read_points(file);
  if (!input) return input.status();
  const Result<ConvexPolygon> polygon = make_polygon(input->points, options);
  if (!polygon) return in_file(file, polygon.status());
  return write_outputs(outputs, [&](const std::string&) {
    return fmt::format("{{\"points\":{},\"normals\":{},\"centroid\":{},\"area\":{}}}\n",
                       to_text(polygon->points), to_text(polygon->normals), to_text(polygon->centroid),
                       polygon->area);
  });
}

}  // namespace isohull::cli
