// Making and checking brushes.
#include <cmath>
#include <utility>

#include "edit/coverage.hpp"
#include "edit/painting.hpp"
#include "tiles/message.hpp"

namespace isohull::detail {
namespace {

constexpr double farthest = 8'000'000;

Status invalid(const char* message) { return {ErrorCode::invalid_argument, message}; }

std::int32_t to_units(double pixels) {
  return static_cast<std::int32_t>(std::floor(pixels * units_per_pixel + 0.5));
}

Result<Brush> complete(Brush brush, std::span<const Point> points, double radius) {
  if (!(radius >= 0 && radius <= farthest)) return invalid("radius must be a number from 0 to 8,000,000");
  brush.radius = to_units(radius);
  for (const Point point : points) {
    if (!(std::abs(point.x) <= farthest && std::abs(point.y) <= farthest)) {
      return invalid("a brush's coordinates must be numbers within 8,000,000 of 0");
    }
    brush.points.push_back({to_units(point.x), to_units(point.y)});
  }
  if (Status status = validate(brush); !status) return status;
  return brush;
}

Brush blank(Brush::Shape shape) { return {shape, {}, 0, 0, {}}; }

}  // namespace

Status validate(const Brush& brush) {
  if (brush.radius < 0) return invalid("radius must not be negative");
  const std::size_t points = brush.points.size();
  switch (brush.shape) {
    case Brush::Shape::circle:
      return points == 1 ? Status() : invalid("a circle needs 1 point");
    case Brush::Shape::capsule:
      return points == 2 ? Status() : invalid("a capsule needs 2 points");
    case Brush::Shape::polygon:
      return points >= 3 && points <= most_brush_points ? Status()
                                                        : invalid("a polygon needs from 3 to 4096 points");
    case Brush::Shape::stamp:
      if (points == 1 && brush.stamp_width > 0 && std::ssize(brush.stamp_samples) % brush.stamp_width == 0)
        return {};
      return invalid("a stamp needs 1 point, and whole rows at least 1 px wide");
  }
  return invalid("the brush has an unknown shape");
}

Status validate(const Edit& edit) {
  if (Status status = validate(edit.brush); !status) return status;
  return edit.operation > Edit::Operation::fill ? invalid("the edit has an unknown operation") : Status();
}

}  // namespace isohull::detail

namespace isohull {

using namespace detail;

Result<Brush> Brush::circle(Point centre, double radius) {
  return complete(blank(Shape::circle), std::array{centre}, radius);
}

Result<Brush> Brush::capsule(Point from, Point to, double radius) {
  return complete(blank(Shape::capsule), std::array{from, to}, radius);
}

Result<Brush> Brush::polygon(std::span<const Point> points) {
  return complete(blank(Shape::polygon), points, 0);
}

Result<Brush> Brush::stamp(const Field& image, Point top_left) {
  if (Status status = check_bytes(image, {}); !status) return status;
  Brush brush = blank(Shape::stamp);
  brush.stamp_width = image.width();
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) brush.stamp_samples.push_back(byte_at(image, x, y));
  }
  return complete(std::move(brush), std::array{top_left}, 0);
}

Result<Brush> Brush::rectangle(Rect area) {
  const std::int64_t pixels = std::int64_t{area.width} * area.height;
  if (area.width < 1 || area.height < 1 || std::cmp_greater(pixels, wire::most_patch_samples))
    return invalid("a rectangle must cover from 1 to 16,777,216 pixels");
  Brush brush = blank(Shape::stamp);
  brush.stamp_width = area.width;
  brush.stamp_samples.assign(static_cast<std::size_t>(pixels), UINT8_MAX);
  const Point top_left{static_cast<double>(area.x), static_cast<double>(area.y)};
  return complete(std::move(brush), std::array{top_left}, 0);
}

}  // namespace isohull
