// Making and checking brushes.
#include <cmath>
#include <utility>

#include "edit/coverage.hpp"
#include "edit/painting.hpp"
#include "tiles/message.hpp"

namespace isohull::detail {
namespace {

constexpr double farthest_coordinate = 8'000'000;

Status invalid(const char* message) { return {ErrorCode::invalid_argument, message}; }

std::int32_t to_units(double pixels) {
  return static_cast<std::int32_t>(std::floor(pixels * units_per_pixel + 0.5));
}

Brush blank(Brush::Shape shape) { return {shape, {}, {}, 0, {}}; }

/// Rounds the points and lengths, stores them in the brush, and checks it.
Result<Brush> complete(Brush brush, std::span<const Point> points,
                       std::initializer_list<double> lengths = {}) {
  std::size_t stored = 0;
  for (const double length : lengths) {
    if (!(length >= 0 && length <= farthest_coordinate))
      return invalid("radius, or any other length, must be a number from 0 to 8,000,000");
    brush.lengths.at(stored++) = to_units(length);
  }
  if (Status status = set_points(brush, points); !status) return status;
  if (Status status = validate(brush); !status) return status;
  return brush;
}

Status refuse_point_count(const ShapeRules& rules, std::size_t count) {
  std::string needed = std::to_string(rules.most_points) + (rules.most_points == 1 ? " point" : " points");
  if (rules.least_points != rules.most_points)
    needed = "from " + std::to_string(rules.least_points) + " to " + needed;
  return {ErrorCode::invalid_argument,
          rules.name + (" needs " + needed) + ", and has " + std::to_string(count)};
}

}  // namespace

Status set_points(Brush& brush, std::span<const Point> points) {
  brush.points.clear();
  brush.points.reserve(points.size());
  for (const Point point : points) {
    if (!(std::abs(point.x) <= farthest_coordinate && std::abs(point.y) <= farthest_coordinate)) {
      return invalid("a brush's coordinates must be numbers within 8,000,000 of 0");
    }
    brush.points.push_back({to_units(point.x), to_units(point.y)});
  }
  return {};
}

Status validate(const Brush& brush) {
  const std::optional<ShapeRules> rules = rules_of(brush.shape);
  if (!rules) return invalid("the brush has an unknown shape");
  for (std::size_t index = 0; index < brush.lengths.size(); ++index) {
    if (brush.lengths[index] < 0) return invalid("radius, or any other length, must not be negative");
    if (index >= rules->lengths && brush.lengths[index] != 0)
      return invalid("the brush has more lengths than its shape takes");
  }
  if (brush.points.size() < rules->least_points || brush.points.size() > rules->most_points)
    return refuse_point_count(*rules, brush.points.size());
  if (brush.shape != Brush::Shape::stamp) return {};
  const bool has_whole_rows =
      brush.stamp_width > 0 && std::ssize(brush.stamp_samples) % brush.stamp_width == 0;
  return has_whole_rows ? Status() : invalid("a stamp needs whole rows, at least 1 px wide");
}

Status validate(const Edit& edit) {
  if (Status status = validate(edit.brush); !status) return status;
  if (edit.operation > Edit::Operation::paint) return invalid("the edit has an unknown operation");
  if (edit.operation == Edit::Operation::paint && !edit.colour) return invalid("paint needs a colour");
  if (edit.power == 0) return invalid("an edit's power must be from 1 to 255");
  for (const auto& [material, strength] : edit.strengths) {
    if (strength == 0) return invalid("a material's strength must be from 1 to 255");
  }
  return {};
}

}  // namespace isohull::detail

namespace isohull {

using namespace detail;

Result<Brush> Brush::circle(Point centre, double radius) {
  return complete(blank(Shape::circle), std::array{centre}, {radius});
}

Result<Brush> Brush::capsule(Point start, Point end, double radius) {
  return complete(blank(Shape::capsule), std::array{start, end}, {radius});
}

Result<Brush> Brush::polygon(std::span<const Point> points) {
  return complete(blank(Shape::polygon), points);
}

Result<Brush> Brush::stamp(const Field& image, Point top_left) {
  if (Status status = check_bytes(image, {}); !status) return status;
  Brush brush = blank(Shape::stamp);
  brush.stamp_width = image.width();
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) brush.stamp_samples.push_back(byte_at(image, x, y));
  }
  return complete(std::move(brush), std::array{top_left});
}

Result<Brush> Brush::rectangle(Rect area) {
  const std::int64_t pixels = std::int64_t{area.width} * area.height;
  if (area.width < 1 || area.height < 1 || std::cmp_greater(pixels, wire::most_patch_samples))
    return invalid("a rectangle must cover from 1 to 16,777,216 pixels");
  Brush brush = blank(Shape::stamp);
  brush.stamp_width = area.width;
  brush.stamp_samples.assign(static_cast<std::size_t>(pixels), UINT8_MAX);
  const Point top_left{static_cast<double>(area.x), static_cast<double>(area.y)};
  return complete(std::move(brush), std::array{top_left});
}

Field Brush::stamp_image() const {
  const auto height = static_cast<int>(std::ssize(stamp_samples) / std::max(stamp_width, 1));
  return {stamp_samples.data(), stamp_width, height};
}

}  // namespace isohull
