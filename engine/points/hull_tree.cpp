#include "points/hull_tree.hpp"

namespace isohull::detail {
namespace {

constexpr std::size_t bits_per_level = 3;
constexpr std::size_t runs_per_parent = 1 << bits_per_level;

using Remoteness = RealSegment::Remoteness;

/// Raises `best` to the farthest corner of a hull, if any reaches it.
class HullSearch {
 public:
  HullSearch(const RealSegment& chord, Remoteness& best) : chord_(chord), best_(best) {}

  /// Returns how the farthest corner compares with `best` as it was.
  std::strong_ordering run(std::span<const Point> hull) {
    const Remoteness first = visit(hull.front());
    if (hull.size() > 1) search_between(hull, first, visit(hull.back()));
    return outcome_;
  }

 private:
  Remoteness visit(Point corner) {
    const Remoteness remoteness = chord_.remoteness(corner);
    const std::strong_ordering found = remoteness <=> best_;
    if (std::is_gt(found)) best_ = remoteness;
    if (std::is_gt(found) || std::is_lt(outcome_)) outcome_ = found;
    return remoteness;
  }

  /// The arc's ends have been visited.
  void search_between(std::span<const Point> arc, const Remoteness& first, const Remoteness& last) {
    constexpr std::size_t shortest_worth_ruling_out = 5;
    if (arc.size() < 3) return;
    if (arc.size() >= shortest_worth_ruling_out && chord_.is_arc_nearer(arc, first, last, best_)) return;
    const std::size_t middle = arc.size() / 2;
    const Remoteness between = visit(arc[middle]);
    const bool is_second_half_likelier = last.estimate() > first.estimate();
    if (is_second_half_likelier) search_between(arc.subspan(middle), between, last);
    search_between(arc.first(middle + 1), first, between);
    if (!is_second_half_likelier) search_between(arc.subspan(middle), between, last);
  }

  const RealSegment& chord_;
  Remoteness& best_;
  std::strong_ordering outcome_ = std::strong_ordering::less;
};

}  // namespace

HullTree::HullTree(std::span<const Point> points) : points_(points) {
  for (std::size_t runs = points.size() / runs_per_parent; runs > 0; runs /= runs_per_parent) {
    const std::size_t below = levels_.size();
    Level level;
    for (std::size_t run = 0; run < runs; ++run) {
      const std::span<const Point> first = hull_of(below, run * runs_per_parent);
      const std::span<const Point> last = hull_of(below, (run + 1) * runs_per_parent - 1);
      const std::vector<Point> hull = wrap({first.data(), last.data() + last.size()});
      level.corners.insert(level.corners.end(), hull.begin(), hull.end());
      level.enclosures.emplace_back(hull);
      level.starts.push_back(level.corners.size());
    }
    levels_.push_back(std::move(level));
  }
}

std::span<const Point> HullTree::hull_of(std::size_t level, std::size_t run) const {
  if (level == 0) return points_.subspan(run, 1);
  const Level& runs = levels_[level - 1];
  return std::span(runs.corners).subspan(runs.starts[run], runs.starts[run + 1] - runs.starts[run]);
}

std::strong_ordering HullTree::search_run(const RealSegment& chord, std::size_t level, std::size_t run,
                                          Remoteness& best) const {
  constexpr std::size_t corners_of_box = 4;
  const std::span<const Point> hull = hull_of(level, run);
  if (hull.size() > corners_of_box && chord.is_nearer(levels_[level - 1].enclosures[run], best))
    return std::strong_ordering::less;
  return HullSearch(chord, best).run(hull);
}

/// Covers the span with the longest runs that fit, and then goes down into the first that holds the farthest.
/// The short runs at the span's ends come first: where splits are lopsided, they soon rule out the long ones.
std::size_t HullTree::farthest(const RealSegment& chord, std::size_t begin, std::size_t end) const {
  assert(begin < end && end <= points_.size());
  Remoteness best = chord.remoteness(points_[begin]);
  std::size_t best_level = 0;
  std::size_t best_run = begin++;
  for (std::size_t level = 0; begin < end; ++level, begin /= runs_per_parent, end /= runs_per_parent) {
    const auto visit = [&](std::size_t run) {
      const bool wins_tie = run << (level * bits_per_level) < best_run << (best_level * bits_per_level);
      const std::strong_ordering found = search_run(chord, level, run, best);
      if (std::is_lt(found) || (std::is_eq(found) && !wins_tie)) return;
      best_level = level;
      best_run = run;
    };
    while (begin < end && begin % runs_per_parent != 0) visit(begin++);
    while (begin < end && end % runs_per_parent != 0) visit(--end);
  }
  while (best_level > 0) {
    --best_level;
    best_run *= runs_per_parent;
    while (std::is_lt(search_run(chord, best_level, best_run, best))) ++best_run;
  }
  return best_run;
}

}  // namespace isohull::detail
