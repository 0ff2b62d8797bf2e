// The commands that read points from JSON.
#include <fmt/ranges.h>

#include "isohull/point_file.hpp"
#include "output.hpp"
#include "paths.hpp"
#include "running.hpp"

namespace isohull::cli {
namespace {

PointFile read_points(const std::string& file) {
  PointFile input = *PointFile::read(path_of(file));
  say_notes(file, input.notes());
  return input;
}

std::string to_text(Point point) { return fmt::format("[{},{}]", point.x, point.y); }

std::string to_text(std::span<const Point> points) {
  std::string text;
  for (const Point point : points) text.append(text.empty() ? "" : ",").append(to_text(point));
  return fmt::format("[{}]", text);
}

/// One shape is an object by itself, and several are a list of those.
std::string shapes_json(std::span<const FreeLine> lines, std::span<const std::size_t> hole_counts) {
  std::vector<std::string> shapes;
  for (const std::size_t hole_count : hole_counts) {
    std::vector<std::string> holes;
    for (const FreeLine& hole : lines.subspan(1, hole_count)) holes.push_back(to_text(hole.points));
    shapes.push_back(
        fmt::format(R"({{"points":{},"closed":{}{}}})", to_text(lines[0].points), lines[0].closed,
                    holes.empty() ? "" : fmt::format(R"(,"holes":[{}])", fmt::join(holes, ","))));
    lines = lines.subspan(1 + hole_count);
  }
  return shapes.size() == 1 ? shapes[0] + "\n"
                            : fmt::format("{{\"shapes\":[\n{}]}}\n", fmt::join(shapes, ",\n"));
}

}  // namespace

Status SimplifyCommand::run() const {
  const PointFile input = read_points(file);
  std::vector<FreeLine> lines(input.lines().begin(), input.lines().end());
  for (FreeLine& line : lines) line.closed |= is_closed;
  const Result<std::vector<FreeLine>> kept = simplify_lines(lines, options);
  if (!kept) return in_input(file, kept.status());
  if (options.any_start && std::ranges::none_of(lines, &FreeLine::closed))
    say("note: --any-start is for rings; add --closed, or \"closed\": true\n");
  return write_outputs(outputs, [&](const std::string& path) {
    return format_of(path) == ".geojson" ? *input.to_geojson(*kept) : shapes_json(*kept, input.hole_counts());
  });
}

Status HullCommand::run() const {
  const PointFile input = read_points(file);
  std::vector<Point> points;
  for (const FreeLine& line : input.lines())
    points.insert(points.end(), line.points.begin(), line.points.end());
  const Result<ConvexPolygon> polygon = make_polygon(points, options);
  if (!polygon) return in_input(file, polygon.status());
  return write_outputs(outputs, [&](const std::string&) {
    return fmt::format("{{\"points\":{},\"normals\":{},\"centroid\":{},\"area\":{}}}\n",
                       to_text(polygon->points), to_text(polygon->normals), to_text(polygon->centroid),
                       polygon->area);
  });
}

Status DecomposeCommand::run() const {
  const PointFile input = read_points(file);
  std::vector<std::string> pieces;
  Dropped dropped;
  std::span<const FreeLine> lines = input.lines();
  for (std::size_t shape = 0; shape < input.hole_counts().size(); ++shape) {
    std::vector<std::vector<Point>> holes;
    for (const FreeLine& hole : lines.subspan(1, input.hole_counts()[shape])) holes.push_back(hole.points);
    const Result<Decomposition> cut = decompose(lines[0].points, holes, options);
    const bool is_alone = input.hole_counts().size() == 1;
    if (!cut) {
      const std::string which = is_alone ? "" : fmt::format("shape {}: ", shape);
      return in_input(file, {cut.status().code(), which + cut.status().message()});
    }
    for (const std::vector<Point>& polygon : cut->polygons)
      pieces.push_back(fmt::format(R"({{"points":{}{}}})", to_text(polygon),
                                   is_alone ? "" : fmt::format(R"(,"shape":{})", shape)));
    dropped = {dropped.shapes + cut->dropped.shapes, dropped.area + cut->dropped.area};
    lines = lines.subspan(1 + holes.size());
  }
  return write_outputs(outputs, [&](const std::string&) {
    return fmt::format("{{\"polygons\":[\n{}],\n\"dropped\":{{\"shapes\":{},\"area\":{}}}}}\n",
                       fmt::join(pieces, ",\n"), dropped.shapes, dropped.area);
  });
}

}  // namespace isohull::cli
