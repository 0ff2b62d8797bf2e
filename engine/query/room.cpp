#include "query/room.hpp"

#include <cmath>

#include "edit/stroke.hpp"
#include "isohull/shapes.hpp"
#include "query/world_surface.hpp"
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

bool is_within(Point point, std::span<const Point> convex, double reach) {
  std::size_t left_turns = 0;
  std::size_t right_turns = 0;
  Point from = convex.back();
  for (const Point to : convex) {
    if (Stroke(from, to).distance(point) <= reach) return true;
    const double side = (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x);
    if (side > 0) ++left_turns;
    if (side < 0) ++right_turns;
    from = to;
  }
  return (left_turns == 0) != (right_turns == 0);
}

/// The samples that must be empty for a body to fit.
struct Footprint {
  Range bounds;
  std::vector<Range> runs;  ///< Each is one sample high.

  void add(const RoundedPolygon& part, double reach, Range near) {
    for (std::int64_t y = near.top; y < near.bottom; ++y) {
      const auto covers = [&](std::int64_t x) {
        return is_within({static_cast<double>(x) + 0.5, static_cast<double>(y) + 0.5}, part.points, reach);
      };
      Range run{near.left, y, near.right, y + 1};
      while (!run.is_empty() && !covers(run.left)) ++run.left;
      while (!run.is_empty() && !covers(run.right - 1)) --run.right;
      if (!run.is_empty()) runs.push_back(run);
    }
  }

  void merge_runs() {
    std::ranges::sort(runs, {}, [](const Range& run) { return std::tuple(run.top, run.left, run.right); });
    std::vector<Range> merged;
    for (const Range& run : runs) {
      if (!merged.empty() && merged.back().top == run.top && merged.back().right >= run.left) {
        merged.back() = merged.back() | run;
      } else {
        merged.push_back(run);
      }
    }
    runs = std::move(merged);
  }
};

std::optional<Footprint> footprint_of(std::span<const RoundedPolygon> body, double clearance) {
  Footprint footprint;
  for (const RoundedPolygon& part : body) {
    const double reach = part.radius + clearance;
    const std::optional<Range> near = bounds_of(part, reach);
    if (!near) return std::nullopt;
    footprint.bounds = footprint.bounds | *near;
    if (std::max(footprint.bounds.width(), footprint.bounds.height()) > largest_body) return std::nullopt;
    footprint.add(part, reach, *near);
  }
  footprint.merge_runs();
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
    if (exact && !exact->runs.empty()) return exact;  // A speck between two pixels overlaps neither.
  }
  return footprint_of(body, clearance_of(layout));
}

/// Sets the flags of those samples of a row of one tile that are inside its shapes, which may lag behind its
/// samples.
void flag_inside_shapes(const Layout& layout, const ShapeStore& shapes, TileCoord tile, Range run,
                        std::span<std::uint8_t> flags) {
  const double y = static_cast<double>(run.top) + 0.5;
  std::vector<std::int64_t> ends{run.right};
  if (const Outlines* outlines = shapes.outlines_of(tile)) {
    for (const Span path : outlines->paths) {
      for (std::uint32_t index = path.first; index < path.last; ++index) {
        const Point from = outlines->points[index].pixels();
        const Point to = outlines->points[index + 1].pixels();
        if ((from.y > y) == (to.y > y)) continue;
        const double x = from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y);
        ends.push_back(std::clamp<std::int64_t>(std::llround(x), run.left, run.right));
      }
    }
  }
  std::ranges::sort(ends);
  std::int64_t begin = run.left;
  for (const std::int64_t end : ends) {
    if (end > begin && is_inside_shapes(layout, shapes, {static_cast<double>(begin + end) / 2, y}))
      std::fill_n(flags.begin() + static_cast<std::ptrdiff_t>(begin - run.left), end - begin, 1);
    begin = end;
  }
}

/// Gives 1 for ground, for unloaded tiles, and for all that lies beside or below the world, where a body
/// would fall.
void flag_blocked(const Layout& layout, const SampleStore& store, const ShapeStore& shapes, Range row,
                  std::span<std::uint8_t> flags) {
  const Range world = layout.samples();
  const auto flags_of = [&](Range run) {
    return flags.subspan(static_cast<std::size_t>(run.left - row.left),
                         static_cast<std::size_t>(run.width()));
  };
  std::ranges::fill(flags, 1);
  if (const Range sky = row & Range{world.left, row.top, world.right, world.top}; !sky.is_empty())
    std::ranges::fill(flags_of(sky), 0);
  layout.tiles_of(row).for_each_tile([&](TileCoord tile) {
    const Tile* content = store.find(tile);
    if (content == nullptr) return;
    const Range square = layout.square_of(tile);
    const Range run = row & square & world;
    TileData::copy_samples(*content, run.left - square.left, run.top - square.top, flags_of(run));
    for (std::uint8_t& sample : flags_of(run)) sample = layout.is_solid(sample) ? 1 : 0;
    flag_inside_shapes(layout, shapes, tile, run, flags_of(run));
  });
}

class BlockedSamples {
 public:
  BlockedSamples(const Layout& layout, const SampleStore& store, const ShapeStore& shapes, Range window)
      : window_(window) {
    std::vector<std::uint8_t> flags(static_cast<std::size_t>(window.width()));
    counts_.reserve(static_cast<std::size_t>((window.width() + 1) * window.height()));
    for (std::int64_t y = window.top; y < window.bottom; ++y) {
      flag_blocked(layout, store, shapes, {window.left, y, window.right, y + 1}, flags);
      counts_.push_back(0);
      for (const std::uint8_t flag : flags)
        counts_.push_back(static_cast<std::uint16_t>(counts_.back() + flag));
    }
  }

  bool has_any(const Range& run, std::int64_t right, std::int64_t down) const {
    const std::int64_t row = (run.top + down - window_.top) * (window_.width() + 1) + right - window_.left;
    return counts_[static_cast<std::size_t>(row + run.left)] !=
           counts_[static_cast<std::size_t>(row + run.right)];
  }

 private:
  Range window_;
  /// For each row, how many lie before each column.
  std::vector<std::uint16_t> counts_;
};

/// On a tie, the highest and then the leftmost.
std::optional<Point> nearest_fit(const BlockedSamples& blocked, std::span<const Range> runs,
                                 double distance) {
  const auto most = static_cast<std::int64_t>(distance);
  auto least_square = static_cast<std::int64_t>(distance * distance) + 1;
  std::optional<Point> best;
  auto obstacle = runs.begin();  // The run that was blocked at one offset mostly is at the next.
  for (std::int64_t down = -most; down <= most; ++down) {
    for (std::int64_t right = -most; right <= most; ++right) {
      const auto is_blocked = [&](const Range& run) { return blocked.has_any(run, right, down); };
      if (right * right + down * down >= least_square || is_blocked(*obstacle)) continue;
      if (const auto found = std::ranges::find_if(runs, is_blocked); found != runs.end()) {
        obstacle = found;
      } else {
        least_square = right * right + down * down;
        best = Point{static_cast<double>(right), static_cast<double>(down)};
      }
    }
  }
  return best;
}

}  // namespace

std::optional<Point> find_nearest_room(const Layout& layout, const SampleStore& store,
                                       const ShapeStore& shapes, std::span<const RoundedPolygon> body,
                                       double max_distance) {
  const std::optional<Footprint> footprint = footprint_in(layout, body);
  if (!footprint || footprint->runs.empty() || !(max_distance >= 0)) return std::nullopt;
  const double limit = std::min(max_distance, farthest_room);
  constexpr double first_distance = 16;
  double distance = std::min(first_distance, limit);
  while (true) {
    const auto margin = static_cast<std::int64_t>(distance);
    const BlockedSamples blocked(layout, store, shapes, footprint->bounds.grown(margin, margin));
    const std::optional<Point> offset = nearest_fit(blocked, footprint->runs, distance);
    if (offset || distance == limit) return offset;
    distance = std::min(2 * distance, limit);
  }
}

}  // namespace isohull::detail
