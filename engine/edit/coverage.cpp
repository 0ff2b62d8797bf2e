#include "edit/coverage.hpp"

#include <array>
#include <cassert>
#include <climits>
#include <cmath>
#include <cstring>
#include <numeric>
#include <utility>

#include "edit/stroke.hpp"

namespace isohull::detail {
namespace {

/// Clamping integers, unlike doubles, takes no branch.
std::int64_t whole_up_to(double value, std::int64_t most) {
  return std::min(std::max(static_cast<std::int64_t>(value), std::int64_t{0}), most);
}

constexpr int shades_a_pixel = 128;

/// `depth` is how far inside the brush a sample is, in px.
std::uint8_t shade(double depth) {
  return static_cast<std::uint8_t>(whole_up_to(shades_a_pixel + shades_a_pixel * depth, UINT8_MAX));
}

/// The first sample of a row that lies beyond `x`, or the row's size. `first` is the centre of sample 0.
std::size_t column_after(double x, Point first, std::span<const std::uint8_t> row) {
  return static_cast<std::size_t>(whole_up_to(x - first.x + 1, std::ssize(row)));
}

/// `depth_at(point)` is how far inside the brush a point is, in px, and negative outside it.
template <class Depth>
void shade_row(Point first, std::span<std::uint8_t> out, const Depth& depth_at) {
  for (std::size_t i = 0; i < out.size(); ++i)
    out[i] = shade(depth_at(Point{first.x + static_cast<double>(i), first.y}));
}

/// `CoverRow` fills `out` for a row of samples, the first of which has its centre at `first`.
template <void CoverRow(const Brush& brush, Point first, std::span<std::uint8_t> out)>
void row_by_row(const Brush& brush, const CoverBlock& block) {
  for (std::size_t y = 0; y < block.height; ++y)
    CoverRow(brush, {block.first.x, block.first.y + static_cast<double>(y)}, block.row(y));
}

void capsule_row(const Brush& brush, Point first, std::span<std::uint8_t> out) {
  const Stroke stroke(brush.point(0), brush.point(1));
  const double radius = brush.length(0);
  shade_row(first, out, [&](Point sample) { return radius - stroke.distance(sample); });
}

/// `first` counts from the centre.
void shade_circle_exactly(Point first, double radius, std::span<std::uint8_t> out) {
  shade_row(first, out, [&](Point way) { return radius - std::sqrt(way.x * way.x + way.y * way.y); });
}

/// At most the share by which a few steps in float miss a length.
constexpr double float_error = 0x1p-20;

/// The columns of some rows in which a circle begins and ends, to the precision of float.
struct Chords {
  static constexpr std::size_t most_rows = 64;

  Chords(const CoverBlock& block, Point centre, double radius) {
    assert(block.height <= most_rows);
    const auto squared_radius = static_cast<float>(std::max(radius, 0.0) * radius);
    const auto middle = static_cast<float>(centre.x - block.first.x + 1);
    const auto first_rise = static_cast<float>(block.first.y - centre.y);
    const auto width = static_cast<float>(block.width);
    for (int y = 0; y < static_cast<int>(block.height); ++y) {
      const float rise = first_rise + static_cast<float>(y);
      const float half = std::sqrt(std::max(squared_radius - rise * rise, 0.0F));
      begins[static_cast<std::size_t>(y)] = static_cast<int>(std::min(std::max(middle - half, 0.0F), width));
      ends[static_cast<std::size_t>(y)] = static_cast<int>(std::min(std::max(middle + half, 0.0F), width));
    }
  }

  std::array<int, most_rows> begins;
  std::array<int, most_rows> ends;
};

/// Shades the rim of a circle in groups of samples, because a loop of varying length costs more than the
/// spare ones. It takes many roots side by side in float, and turns to doubles where those could round
/// another way.
class RimShader {
 public:
  static constexpr std::size_t group = 4;

  RimShader(const CoverBlock& block, Point centre, double radius)
      : block_(block), first_{block.first.x - centre.x, block.first.y - centre.y}, radius_(radius) {}

  /// The samples of a group must be in the block.
  void add(int column, int row) {
    columns_[count_] = column;
    rows_[count_] = row;
    if (++count_ == most_groups) flush();
  }

  void flush() {
    const std::size_t count = std::exchange(count_, 0);
    const auto first_run = static_cast<float>(first_.x);
    const auto first_rise = static_cast<float>(first_.y);
    const double size = radius_ + static_cast<double>(block_.width + block_.height);
    const auto doubt = static_cast<float>(shades_a_pixel * float_error * size);
    const auto at_centre = static_cast<float>(shades_a_pixel * (1 + radius_));
    std::array<std::uint32_t, most_groups> lowest;
    std::array<std::uint32_t, most_groups> highest;
    for (std::size_t index = 0; index < count; ++index) {
      const float rise = first_rise + static_cast<float>(rows_[index]);
      const float first = first_run + static_cast<float>(columns_[index]);
      std::uint32_t low = 0;
      std::uint32_t high = 0;
      for (int lane = 0; lane < int{group}; ++lane) {
        const float run = first + static_cast<float>(lane);
        const float value = at_centre - shades_a_pixel * std::sqrt(run * run + rise * rise);
        low |= to_byte(value - doubt) << CHAR_BIT * lane;
        high |= to_byte(value + doubt) << CHAR_BIT * lane;
      }
      lowest[index] = low;
      highest[index] = high;
    }
    const CoverBlock block = block_;
    for (std::size_t index = 0; index < count; ++index) {
      const auto samples = block.row(static_cast<std::size_t>(rows_[index]))
                               .subspan(static_cast<std::size_t>(columns_[index]), group);
      std::memcpy(samples.data(), &lowest[index], group);
      if (lowest[index] != highest[index])
        shade_circle_exactly({first_.x + columns_[index], first_.y + rows_[index]}, radius_, samples);
    }
  }

 private:
  static constexpr std::size_t most_groups = 256;

  static std::uint32_t to_byte(float value) {
    return static_cast<std::uint32_t>(static_cast<int>(std::min(std::max(value, 0.0F), float{UINT8_MAX})));
  }

  CoverBlock block_;
  Point first_;  ///< From the centre.
  double radius_;
  std::size_t count_ = 0;
  std::array<int, most_groups> columns_;
  std::array<int, most_groups> rows_;
};

/// Only the rim needs shading: from a little over a pixel inside it to as far outside.
void cover_circle(const Brush& brush, const CoverBlock& block) {
  const double radius = brush.length(0);
  const Point centre = brush.point(0);
  if (block.width < RimShader::group) {
    for (std::size_t y = 0; y < block.height; ++y)
      shade_circle_exactly({block.first.x - centre.x, block.first.y + static_cast<double>(y) - centre.y},
                           radius, block.row(y));
    return;
  }
  constexpr double least_rim = 1.01;
  const double rim = least_rim + float_error * radius;
  const auto last_group = static_cast<int>(block.width - RimShader::group);
  RimShader shader(block, centre, radius);
  for (std::size_t top = 0; top < block.height; top += Chords::most_rows) {
    CoverBlock band = block;
    band.first.y += static_cast<double>(top);
    band.values += top * block.stride;
    band.height = std::min(block.height - top, Chords::most_rows);
    const Chords outer(band, centre, radius + rim);
    const Chords inner(band, centre, radius - rim);
    for (std::size_t y = 0; y < band.height; ++y) {
      const auto shade_columns = [&](int begin, int end) {
        for (; begin < end; begin += int{RimShader::group})
          shader.add(std::min(begin, last_group), static_cast<int>(top + y));
      };
      std::fill(band.row(y).begin() + inner.begins[y], band.row(y).begin() + inner.ends[y], UINT8_MAX);
      shade_columns(outer.begins[y], inner.begins[y]);
      shade_columns(inner.ends[y], outer.ends[y]);
    }
  }
  shader.flush();
}

/// An edge of a polygon, in the rows of a block.
class PolygonEdge {
 public:
  PolygonEdge(Point from, Point to) : from_(from), to_(to), stroke_(from, to) {}

  /// Calls `visit(first, row)` on the rows that are within a pixel of it, with the centre of their sample 0.
  template <class Visit>
  void visit_rows(const CoverBlock& block, const Visit& visit) const {
    const auto row_at = [&](double y) {
      return static_cast<std::size_t>(
          whole_up_to(y - block.first.y, static_cast<std::int64_t>(block.height)));
    };
    const std::size_t end = row_at(std::max(from_.y, to_.y) + 2);
    for (std::size_t y = row_at(std::min(from_.y, to_.y) - 1); y < end; ++y)
      visit(Point{block.first.x, block.first.y + static_cast<double>(y)}, block.row(y));
  }

  /// Flips the first sample that lies beyond it, if it crosses the row.
  void mark_crossing(Point first, std::span<std::uint8_t> row) const {
    if ((from_.y > first.y) == (to_.y > first.y)) return;
    const std::size_t column = column_after(x_at(first.y), first, row);
    if (column < row.size()) row[column] ^= UINT8_MAX;
  }

  /// Brings the samples beside it nearer to the shade of an edge. Each must already be on its side of that.
  void soften(Point first, std::span<std::uint8_t> row) const {
    // Only the part of the edge within a pixel of this row can shade it.
    const auto [left, right] = from_.y == to_.y ? std::minmax({from_.x, to_.x})
                                                : std::minmax({x_at(first.y - 1), x_at(first.y + 1)});
    const std::size_t end = column_after(right + 1, first, row);
    for (std::size_t i = column_after(left - 1, first, row); i < end; ++i) {
      const double distance = stroke_.distance({first.x + static_cast<double>(i), first.y});
      const bool is_inside = row[i] >= shades_a_pixel;
      row[i] = is_inside ? std::min(row[i], shade(distance)) : std::max(row[i], shade(-distance));
    }
  }

 private:
  double x_at(double y) const {
    return from_.x + (to_.x - from_.x) * std::clamp((y - from_.y) / (to_.y - from_.y), 0.0, 1.0);
  }

  Point from_;
  Point to_;
  Stroke stroke_;
};

void cover_polygon(const Brush& brush, const CoverBlock& block) {
  const auto along_edges = [&](auto step) {
    Point from = brush.points.back().pixels();
    for (const Vertex to : brush.points) {
      const PolygonEdge edge(std::exchange(from, to.pixels()), to.pixels());
      edge.visit_rows(block, [&](Point first, std::span<std::uint8_t> row) { (edge.*step)(first, row); });
    }
  };
  along_edges(&PolygonEdge::mark_crossing);
  for (std::size_t y = 0; y < block.height; ++y) {
    std::uint8_t side = 0;
    for (std::uint8_t& value : block.row(y)) {
      side ^= value;
      value = side;
    }
  }
  along_edges(&PolygonEdge::soften);
}

/// A stamp that starts between pixels blends each sample with those above it and to its left.
void stamp_row(const Brush& brush, Point first, std::span<std::uint8_t> out) {
  const Vertex corner = brush.points[0];
  const Range image{0, 0, brush.stamp_width, std::ssize(brush.stamp_samples) / brush.stamp_width};
  const auto at = [&](std::int64_t column, std::int64_t row) -> int {
    return image.contains(Range::at(column, row))
               ? brush.stamp_samples[static_cast<std::size_t>(row * image.right + column)]
               : 0;
  };
  const auto blend = [](int here, int before, std::int32_t place) {
    return here * (256 - (place & 255)) + before * (place & 255);
  };
  const std::int64_t row = static_cast<std::int64_t>(std::floor(first.y)) - (corner.y >> 8);
  std::int64_t column = static_cast<std::int64_t>(std::floor(first.x)) - (corner.x >> 8);
  for (std::uint8_t& value : out) {
    const int lower = blend(at(column, row), at(column - 1, row), corner.x);
    const int upper = blend(at(column, row - 1), at(column - 1, row - 1), corner.x);
    value = static_cast<std::uint8_t>((blend(lower, upper, corner.y) + 0x8000) >> 16);
    ++column;
  }
}

}  // namespace

std::optional<ShapeRules> rules_of(Brush::Shape shape) {
  constexpr std::size_t most_polygon_points = 4096;
  switch (shape) {
    case Brush::Shape::circle:
      return ShapeRules{
          .name = "a circle", .least_points = 1, .most_points = 1, .lengths = 1, .cover = cover_circle};
    case Brush::Shape::capsule:
      return ShapeRules{.name = "a capsule",
                        .least_points = 2,
                        .most_points = 2,
                        .lengths = 1,
                        .cover = row_by_row<capsule_row>};
    case Brush::Shape::polygon:
      return ShapeRules{.name = "a polygon",
                        .least_points = 3,
                        .most_points = most_polygon_points,
                        .lengths = 0,
                        .cover = cover_polygon};
    case Brush::Shape::stamp:
      return ShapeRules{.name = "a stamp",
                        .least_points = 1,
                        .most_points = 1,
                        .lengths = 0,
                        .cover = row_by_row<stamp_row>};
  }
  return std::nullopt;
}

Coverage::Coverage(const Brush& brush) : brush_(brush), rules_(rules_of(brush.shape).value()) {
  for (const Vertex point : brush.points) reach_ = reach_ | Range::at(point.x >> 8, point.y >> 8);
  if (brush.shape == Brush::Shape::stamp) {
    reach_.right += brush.stamp_width;
    reach_.bottom += std::ssize(brush.stamp_samples) / brush.stamp_width;
  } else {
    const std::int64_t lengths = std::accumulate(brush.lengths.begin(), brush.lengths.end(), std::int64_t{0});
    const std::int64_t margin = lengths / units_per_pixel + 2;
    reach_ = reach_.grown(margin, margin);
  }
}

bool Coverage::may_touch(Range area) const {
  if (brush_.shape != Brush::Shape::circle && brush_.shape != Brush::Shape::capsule) return true;
  const Point middle = centre_of((area.left + area.right) / 2, (area.top + area.bottom) / 2);
  return Stroke(brush_.points.front().pixels(), brush_.points.back().pixels()).distance(middle) <
         brush_.length(0) + static_cast<double>(area.width() + area.height()) / 2 + 3;
}

void Coverage::fill(Range area, std::uint8_t* values, std::size_t stride) const {
  rules_.cover(brush_, {centre_of(area.left, area.top), static_cast<std::size_t>(area.width()),
                        static_cast<std::size_t>(area.height()), values, stride});
}

}  // namespace isohull::detail
