#include "formats/tile_map/cell_grids.hpp"

#include <numeric>

#include "geometry/failure.hpp"

namespace isohull::detail {
namespace {

bool has_pixel(Rect area, int x, int y) {
  return x >= area.x && y >= area.y && x < area.x + area.width && y < area.y + area.height;
}

std::uint8_t material_in_level(const LevelGrids& level, int x, int y) {
  if (!has_pixel(level.area, x, y)) return 0;
  for (const CellGrid& grid : level.layers) {
    if (const std::uint8_t material = grid.at(x, y); material != 0) return material;
  }
  return 0;
}

}  // namespace

std::uint8_t CellGrid::at(int x, int y) const {
  if (!has_pixel(area, x, y)) return 0;
  const int cell = (y - area.y) / cell_side * (area.width / cell_side) + (x - area.x) / cell_side;
  return materials[static_cast<std::size_t>(cell)];
}

CellMaterials::CellMaterials(std::span<const LevelGrids> levels, Vertex origin, double grow,
                             std::uint64_t most_steps)
    : levels_(levels),
      origin_(origin),
      depth_(std::max(grow, 0.0) * units_per_pixel + half_pixel),
      steps_left_(most_steps) {
  int pixels = 0;
  for (const LevelGrids& level : levels) {
    for (const CellGrid& grid : level.layers)
      pixels = std::gcd(std::gcd(pixels, grid.cell_side), std::gcd(grid.area.x, grid.area.y));
  }
  grain_ = std::int64_t{pixels == 0 ? INT32_MAX : pixels} * units_per_pixel;
}

std::uint8_t CellMaterials::at(Vertex place) {
  const int x = pixel_holding(place.x + origin_.x);
  const int y = pixel_holding(place.y + origin_.y);
  for (std::size_t tried = 0; tried < levels_.size(); ++tried) {
    if (const std::uint8_t material = material_in_level(levels_[latest_level_], x, y); material != 0)
      return material;
    latest_level_ = (latest_level_ + 1) % levels_.size();
  }
  return 0;
}

void CellMaterials::append_ring(const VertexRing& ring, Outlines& out) {
  const std::size_t first = out.points.size();
  for (std::size_t index = 0; index < ring.size(); ++index)
    append_edge(ring[index], ring[(index + 1) % ring.size()], out);
  const std::uint8_t first_material = out.materials[first];
  out.points.push_back(ring[0]);
  out.materials.push_back(first_material);
  out.end_path();
}

/// It takes the edge a cell at a time. Beside a grown corner there is no cell, and the material goes on.
void CellMaterials::append_edge(Vertex from, Vertex to, Outlines& out) {
  const Vertex step = to - from;
  const std::int32_t Vertex::*const axis = std::abs(step.x) >= std::abs(step.y) ? &Vertex::x : &Vertex::y;
  const std::int64_t length = std::abs(step.*axis);
  const auto steps = static_cast<std::uint64_t>(length / grain_);
  if (steps > steps_left_)
    fail(ErrorCode::too_large,
         "its outline is too long to be given materials; --max-pixels raises the limit");
  steps_left_ -= steps;
  const auto point_at = [&](std::int64_t along) {
    return from + Vertex{static_cast<std::int32_t>(step.x * along / length),
                         static_cast<std::int32_t>(step.y * along / length)};
  };
  const Vertex inwards = scaled({-step.y, step.x}, depth_ / distance(from, to));
  const std::int64_t start = std::int64_t{from.*axis + origin_.*axis} * (step.*axis > 0 ? 1 : -1);
  out.points.push_back(from);
  out.materials.push_back(0);
  std::int64_t begin = 0;
  for (std::int64_t end = grain_ - (start % grain_ + grain_) % grain_; begin < length; end += grain_) {
    const std::uint8_t material = at(point_at((begin + std::min(end, length)) / 2) + inwards);
    if (out.materials.back() == 0) out.materials.back() = material;
    if (material != 0 && material != out.materials.back()) {
      out.points.push_back(point_at(begin));
      out.materials.push_back(material);
    }
    begin = end;
  }
}

}  // namespace isohull::detail
