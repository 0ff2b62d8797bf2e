// The public simplify() and simplify_lines().
#include "geometry/failure.hpp"
#include "geometry/sorting.hpp"
#include "isohull/shapes.hpp"
#include "points/crossings.hpp"
#include "points/free_topology.hpp"

namespace isohull::detail {
namespace {

bool is_higher(Point a, Point b) { return std::pair(a.y, a.x) < std::pair(b.y, b.x); }

/// Turns the ring so that its list of points is the least of all its rotations: Shiloach (1981).
void start_at_least_rotation(std::vector<Point>& ring) {
  const std::size_t size = ring.size();
  std::size_t best = 0;
  std::size_t rival = 1;
  for (std::size_t matched = 0; std::max({best, rival, matched}) < size;) {
    const Point ours = ring[(best + matched) % size];
    const Point theirs = ring[(rival + matched) % size];
    ++matched;
    if (ours == theirs) continue;
    std::size_t& loser = is_higher(ours, theirs) ? rival : best;
    loser += std::exchange(matched, 0);
    if (best == rival) ++rival;
  }
  std::rotate(ring.begin(), ring.begin() + static_cast<std::ptrdiff_t>(std::min(best, rival)), ring.end());
}

FreePath ring_from(std::span<const Point> ring, std::size_t start) {
  std::vector<Point> points(ring.size());
  std::ranges::rotate_copy(ring, ring.begin() + static_cast<std::ptrdiff_t>(start), points.begin());
  points.push_back(ring[start]);
  return FreePath(std::move(points));
}

void keep_pinned(FreePath& path, const PointSet& pinned) {
  for (std::size_t index = 0; index <= path.last() && !pinned.empty(); ++index) {
    if (pinned.contains(path.points()[index])) path.keep(index);
  }
}

/// The ring is opened at a far corner, found from its shape alone. Even that point goes if it is not needed.
FreePath simplify_from_any_start(std::vector<Point> ring, double epsilon, const PointSet& pinned) {
  start_at_least_rotation(ring);
  FreePath path = ring_from(ring, ring_from(ring, 0).farthest(0, ring.size()));
  keep_pinned(path, pinned);
  path.refine_ring(epsilon);

  const std::size_t second = path.next_kept(0);
  FreePath without = ring_from(path.points().first(ring.size()), second);
  std::size_t count = 0;
  std::size_t last_kept = 0;
  for (std::size_t index = second; index < ring.size(); index = path.next_kept(index), ++count) {
    last_kept = index - second;
    without.keep(last_kept);
  }
  const bool is_needed = count < 3 || pinned.contains(path.points()[0]) ||
                         !without.is_within(last_kept, without.last(), epsilon);
  return is_needed ? std::move(path) : std::move(without);
}

/// The line must have two points.
FreePath simplify_alone(const FreeLine& line, const SimplifyOptions& options, const PointSet& pinned) {
  if (line.closed && options.any_start) return simplify_from_any_start(line.points, options.epsilon, pinned);
  FreePath path = line.closed ? ring_from(line.points, 0) : FreePath(line.points);
  keep_pinned(path, pinned);
  if (line.closed) {
    path.refine_ring(options.epsilon);
  } else {
    path.refine(0, path.last(), options.epsilon);
  }
  return path;
}

/// Gives the points that occur more than once.
PointSet check_lines_are_apart(std::span<const FreeLine> lines) {
  std::vector<FreeEdge> edges;
  std::vector<Point> points;
  for (const FreeLine& line : lines) {
    append_edges(line.points, line.closed, edges);
    points.insert(points.end(), line.points.begin(), line.points.end());
  }
  if (const std::optional<Point> place = sweep_edges(std::move(edges)).meeting)
    fail(ErrorCode::invalid_argument, "the lines already cross or touch at " + to_text(*place));
  sort_items(points, LeftFirst());
  PointSet shared;
  for (std::size_t index = 1; index < points.size(); ++index) {
    if (points[index] == points[index - 1]) shared.insert(points[index]);
  }
  return shared;
}

std::vector<FreeLine> simplify_together(std::vector<FreeLine> lines, const SimplifyOptions& options) {
  if (!(options.epsilon >= 0)) fail(ErrorCode::invalid_argument, "epsilon must be a number of at least 0");
  for (FreeLine& line : lines) {
    require(require_finite(line.points));
    if (options.keep_topology || (options.any_start && line.closed)) remove_repeats(line.points, line.closed);
  }
  const PointSet pinned = options.keep_topology ? check_lines_are_apart(lines) : PointSet();
  std::vector<FreePath> paths;
  std::vector<Point> lone_points;
  for (const FreeLine& line : lines) {
    if (line.points.size() == 1) lone_points.push_back(line.points[0]);
    if (line.points.size() > 1) paths.push_back(simplify_alone(line, options, pinned));
  }
  if (options.keep_topology) restore_topology(paths, pinned, lone_points, options.epsilon);

  auto path = paths.begin();
  for (FreeLine& line : lines) {
    if (line.points.size() < 2) continue;
    line.points = (path++)->kept_points();
    if (line.closed) line.points.pop_back();
    if (line.closed && options.any_start) start_at_least_rotation(line.points);
  }
  return lines;
}

}  // namespace
}  // namespace isohull::detail

namespace isohull {

using namespace detail;

Result<std::vector<Point>> simplify(std::span<const Point> points, bool closed, double epsilon) {
  return guarded([&] {
    std::vector<FreeLine> lines;
    lines.push_back({{points.begin(), points.end()}, closed});
    return std::move(simplify_together(std::move(lines), {.epsilon = epsilon})[0].points);
  });
}

Result<std::vector<FreeLine>> simplify_lines(std::span<const FreeLine> lines,
                                             const SimplifyOptions& options) {
  return guarded([&] { return simplify_together({lines.begin(), lines.end()}, options); });
}

}  // namespace isohull
