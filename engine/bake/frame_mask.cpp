// Each edge of a mesh marks where it crosses each row, and sums along the rows then tell what is inside. So
// time follows the rectangle and the heights of the edges, however the polygons overlap.
#include <cmath>
#include <numeric>

#include "bake/frames.hpp"

namespace isohull::detail {
namespace {

Rect area_in_sheet(const FramePlace& frame) {
  const auto [x, y, width, height] = frame.rect;
  return frame.is_rotated ? Rect{x, y, height, width} : frame.rect;
}

/// The first pixel from `start` whose centre is not before the place, or else `count`.
int first_centre_from(double place, int start, int count) {
  const double index = std::ceil(place - start - 0.5);
  return index > 0 ? static_cast<int>(std::min<double>(index, count)) : 0;
}

}  // namespace

FrameMask::FrameMask(const FramePlace& frame) : area_(area_in_sheet(frame)), walk_(frame, area_.width) {
  if (frame.mesh.empty()) return;
  walk_.start -= std::ptrdiff_t{area_.y} * area_.width + area_.x;
  windings_.resize(static_cast<std::size_t>(pixels_in(area_)));
  for (const std::vector<Point>& polygon : frame.mesh) {
    const auto after = [&](std::size_t index) { return polygon[(index + 1) % polygon.size()]; };
    double twice_area = 0;
    for (std::size_t index = 0; index < polygon.size(); ++index)
      twice_area += polygon[index].x * after(index).y - polygon[index].y * after(index).x;
    for (std::size_t index = 0; index < polygon.size(); ++index)
      add_edge(polygon[index], after(index), twice_area > 0 ? 1 : -1);
  }
  for (auto row = windings_.begin(); row != windings_.end(); row += area_.width)
    std::partial_sum(row, row + area_.width, row);
}

/// Always from the top, so that two polygons round the edge between them alike.
void FrameMask::add_edge(Point from, Point to, int weight) {
  if (from.y > to.y) return add_edge(to, from, -weight);
  const int end = first_centre_from(to.y, area_.y, area_.height);
  for (int row = first_centre_from(from.y, area_.y, area_.height); row < end; ++row) {
    const double x = from.x + (to.x - from.x) * (area_.y + row + 0.5 - from.y) / (to.y - from.y);
    const int column = first_centre_from(x, area_.x, area_.width);
    if (column < area_.width)
      windings_[static_cast<std::size_t>(std::ptrdiff_t{row} * area_.width + column)] += weight;
  }
}

}  // namespace isohull::detail
