#include "query/room.hpp"

#include <cmath>

#include "isohull/shapes.hpp"
#include "query/blocked_ground.hpp"
#include "query/points.hpp"
#include "tiles/tolerances.hpp"

namespace isohull::detail {
namespace {

constexpr double farthest_room = 1024;
constexpr std::int64_t largest_body = 4096;

/// How far from the centre of a solid sample a body must stay, to be clear of the shapes.
double clearance_of(const Layout& layout) {
  constexpr double tracing_pixels = 1.25;
  return tracing_pixels + outline_tolerance(layout) + fitting_and_skin(layout);
}

/// The samples near a part, or nothing if it is not a usable one.
std::optional<Range> bounds_of(const RoundedPolygon& part, double reach) {
  constexpr double beyond_any_world = 2.0 * max_field_side;
  if (part.points.empty() || !(part.radius >= 0 && reach <= largest_body)) return std::nullopt;
  Range bounds;
  for (const Point point : part.points) {
    if (!(std::abs(point.x) < beyond_any_world && std::abs(point.y) < beyond_any_world)) return std::nullopt;
    bounds = bounds | Range::at(static_cast<std::int64_t>(std::floor(point.x)),
                                static_cast<std::int64_t>(std::floor(point.y)));
  }
  const auto margin = static_cast<std::int64_t>(std::ceil(reach));
  return bounds.grown(margin, margin);
}

/// The set bits of a plane, as runs.
class RunsByRow {
 public:
  explicit RunsByRow(const BitPlane& plane) : top_(plane.area().top) {
    for (std::int64_t y = top_; y < plane.area().bottom; ++y) {
      row_starts_.push_back(runs_.size());
      plane.for_each_run(y, [&](std::int64_t begin, std::int64_t end) {
        runs_.push_back({begin, y, end, y + 1});
      });
    }
    row_starts_.push_back(runs_.size());
  }

  /// Each is one sample high.
  std::span<const Range> all() const { return runs_; }

  /// The first of them that overlaps a run in a row of the plane, or null.
  const Range* overlap_of(const Range& run) const {
    const auto row = static_cast<std::size_t>(run.top - top_);
    const Range* end = runs_.data() + row_starts_[row + 1];
    const Range* found = std::partition_point(runs_.data() + row_starts_[row], end,
                                              [&](const Range& own) { return own.right <= run.left; });
    return found != end && found->left < run.right ? found : nullptr;
  }

 private:
  std::int64_t top_;
  std::vector<Range> runs_;
  std::vector<std::size_t> row_starts_;
};

/// Sets the samples whose centres are within `reach` of a convex part. In each row they end on a circle round
/// a corner, or on an edge that is moved out by `reach`.
void draw_part(const RoundedPolygon& part, double reach, Range near, BitPlane& plane) {
  struct Ends {
    double left = HUGE_VAL;
    double right = -HUGE_VAL;
  };
  std::vector<Ends> rows(static_cast<std::size_t>(near.height()));
  const auto extend_rows = [&](double high, double low, const auto& ends_at) {
    const std::int64_t last = std::min(pixel_of(low - 0.5), near.bottom - 1);
    for (std::int64_t y = std::max(-pixel_of(0.5 - high), near.top); y <= last; ++y) {
      const Ends more = ends_at(static_cast<double>(y) + 0.5);
      Ends& ends = rows[static_cast<std::size_t>(y - near.top)];
      ends = {std::min(ends.left, more.left), std::max(ends.right, more.right)};
    }
  };
  Point from = part.points.back();
  for (const Point to : part.points) {
    extend_rows(to.y - reach, to.y + reach, [&](double y) {
      const double half = std::sqrt(std::max(reach * reach - (y - to.y) * (y - to.y), 0.0));
      return Ends{to.x - half, to.x + half};
    });
    const Point edge = to - std::exchange(from, to);
    if (edge.y * edge.y == 0) continue;
    const Point aside = reach * unit({edge.y, -edge.x});
    const double slope = edge.x / edge.y;
    for (const Point end : {to + aside, to - aside}) {
      const Point start = end - edge;
      extend_rows(std::min(start.y, end.y), std::max(start.y, end.y), [&](double y) {
        const double x = end.x + (y - end.y) * slope;
        return Ends{x, x};
      });
    }
  }
  for (std::int64_t y = near.top; y < near.bottom; ++y) {
    const auto [left, right] = rows[static_cast<std::size_t>(y - near.top)];
    plane.set(near & Range{-pixel_of(0.5 - left), y, pixel_of(right - 0.5) + 1, y + 1});
  }
}

/// The samples that must be empty for a body to fit.
struct Footprint {
  Range bounds;
  RunsByRow runs;
};

/// Nothing if the body is not a usable one, or covers no sample.
std::optional<Footprint> footprint_of(std::span<const RoundedPolygon> body, double clearance) {
  Range bounds;
  std::vector<Range> near_parts;
  for (const RoundedPolygon& part : body) {
    const std::optional<Range> near = bounds_of(part, part.radius + clearance);
    if (!near) return std::nullopt;
    bounds = bounds | near_parts.emplace_back(*near);
  }
  if (bounds.is_empty() || std::max(bounds.width(), bounds.height()) > largest_body) return std::nullopt;
  BitPlane plane;
  plane.reset(bounds);
  for (std::size_t part = 0; part < body.size(); ++part)
    draw_part(body[part], body[part].radius + clearance, near_parts[part], plane);
  Footprint footprint{bounds, RunsByRow(plane)};
  if (footprint.runs.all().empty()) return std::nullopt;
  return footprint;
}

/// The result holds the centre of each square that the part overlaps. An unusable part gives no points.
RoundedPolygon grown_by_square(const RoundedPolygon& part, double half_side) {
  std::vector<Point> corners;
  for (const Point point : part.points) {
    for (const double right : {-half_side, half_side}) {
      for (const double down : {-half_side, half_side}) corners.push_back({point.x + right, point.y + down});
    }
  }
  Result<std::vector<Point>> hull = convex_hull(corners);
  return {hull ? *std::move(hull) : std::vector<Point>(), part.radius};
}

/// Where the shapes are exactly the solid pixels, a body needs only those that it overlaps. A pixel may be
/// as large as the body, so with any clearance it would not fit the tunnel that it stands in.
std::optional<Footprint> footprint_in(const Layout& layout, std::span<const RoundedPolygon> body) {
  constexpr double finest_exact_scale = 50;
  constexpr double resting_depth_meters = 0.005;
  constexpr double rounding = 0x1p-20;
  const Options& options = layout.options().shapes;
  if (options.outline == OutlineStyle::blocky && options.pixels_per_meter < finest_exact_scale) {
    const double half_side = 0.5 - resting_depth_meters * options.pixels_per_meter - rounding;
    std::vector<RoundedPolygon> grown;
    grown.reserve(body.size());
    for (const RoundedPolygon& part : body) grown.push_back(grown_by_square(part, half_side));
    std::optional<Footprint> exact = footprint_of(grown, 0);
    if (exact) return exact;  // A speck between two pixels overlaps neither.
  }
  return footprint_of(body, clearance_of(layout));
}

/// Sets each sample that a part overlaps.
void draw_obstacles(std::span<const RoundedPolygon> parts, BitPlane& plane) {
  constexpr double half_diagonal = 0.71;
  for (const RoundedPolygon& part : parts) {
    const double reach = part.radius + half_diagonal;
    const Range near = bounds_of(part, reach).value_or(Range()) & plane.area();
    if (!near.is_empty()) draw_part(part, reach, near, plane);
  }
}

/// Slides a body along rows of offsets, past one obstacle after another.
class Slide {
 public:
  /// `way` is -1 for the left, and 1 for the right.
  Slide(const RunsByRow& blocked, const RunsByRow& forbidden_moves, std::span<const Range> body, int way)
      : blocked_(blocked), forbidden_moves_(forbidden_moves), body_(body), way_(way) {}

  /// The nearest offset to that side at which the body fits, if its squared length is at most `most_square`.
  std::optional<std::int64_t> first_fit(std::int64_t down, std::int64_t most_square) {
    std::int64_t right = 0;
    for (std::size_t clear_runs = 0; right * right + down * down <= most_square;) {
      if (clear_runs == body_.size()) {
        const Range* shadow = forbidden_moves_.overlap_of(Range::at(right, down));
        if (shadow == nullptr) return right;
        right = way_ > 0 ? shadow->right : shadow->left - 1;
        clear_runs = 0;
        continue;
      }
      const Range& run = body_[next_];
      const Range* obstacle =
          blocked_.overlap_of({run.left + right, run.top + down, run.right + right, run.bottom + down});
      if (obstacle != nullptr) {
        right = way_ > 0 ? obstacle->right - run.left : obstacle->left - run.right;
        clear_runs = 0;
      } else {
        next_ = next_ + 1 == body_.size() ? 0 : next_ + 1;
        ++clear_runs;
      }
    }
    return std::nullopt;
  }

 private:
  const RunsByRow& blocked_;
  const RunsByRow& forbidden_moves_;
  std::span<const Range> body_;
  int way_;
  /// The run that was blocked at one offset mostly is at the next.
  std::size_t next_ = 0;
};

/// On a tie, the highest and then the leftmost.
std::optional<Point> nearest_fit(const RunsByRow& blocked, const RunsByRow& forbidden_moves,
                                 std::span<const Range> body, double distance) {
  auto most_square = static_cast<std::int64_t>(distance * distance);
  std::optional<Point> best;
  const auto offer = [&](std::optional<std::int64_t> right, std::int64_t down) {
    if (!right) return;
    const std::int64_t square = *right * *right + down * down;
    const Point offset{static_cast<double>(*right), static_cast<double>(down)};
    if (!best || square < most_square || std::pair(offset.y, offset.x) < std::pair(best->y, best->x))
      best = offset;
    most_square = square;
  };
  std::array upwards{Slide(blocked, forbidden_moves, body, -1), Slide(blocked, forbidden_moves, body, 1)};
  std::array downwards = upwards;
  for (std::int64_t rows = 0; rows * rows <= most_square; ++rows) {
    for (Slide& slide : upwards) offer(slide.first_fit(-rows, most_square), -rows);
    for (Slide& slide : downwards) offer(slide.first_fit(rows, most_square), rows);
  }
  return best;
}

}  // namespace

std::optional<Point> find_nearest_room(const Layout& layout, const SampleStore& store,
                                       const ShapeStore& shapes, std::span<const RoundedPolygon> body,
                                       double max_distance,
                                       const std::function<RoomObstacles(Range)>& obstacles_in) {
  const std::optional<Footprint> footprint = footprint_in(layout, body);
  if (!footprint || !(max_distance >= 0)) return std::nullopt;
  const double limit = std::min(max_distance, farthest_room);
  // The search widens step by step. Round a large body, a narrow window would cost nearly as much as a wide
  // one.
  constexpr std::int64_t least_distance = 16;
  constexpr std::int64_t share_of_body = 8;
  const Range bounds = footprint->bounds;
  const std::int64_t first_distance =
      std::max(least_distance, std::min(bounds.width(), bounds.height()) / share_of_body);
  double distance = std::min(static_cast<double>(first_distance), limit);
  while (true) {
    const auto margin = static_cast<std::int64_t>(std::ceil(distance));
    const Range window = bounds.grown(margin, margin);
    const RoomObstacles obstacles = obstacles_in ? obstacles_in(window) : RoomObstacles();
    BitPlane blocked = blocked_samples(layout, store, shapes, window);
    draw_obstacles(obstacles.parts, blocked);
    const std::optional<Point> offset =
        nearest_fit(RunsByRow(blocked), RunsByRow(moves_through(obstacles.walls, body, margin)),
                    footprint->runs.all(), distance);
    if (offset || distance == limit) return offset;
    distance = std::min(2 * distance, limit);
  }
}

}  // namespace isohull::detail
