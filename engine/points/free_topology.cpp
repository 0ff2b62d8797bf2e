#include "points/free_topology.hpp"

#include <array>
#include <map>

#include "points/crossings.hpp"

namespace isohull::detail {
namespace {

/// A k-d tree, held as the order of its points.
class PointTree {
 public:
  explicit PointTree(std::vector<Point> points) : points_(std::move(points)) { arrange(points_, &Point::x); }

  template <class Test>
  bool any_in(const BoxOf<Point>& box, const Test& test) const {
    return any_in(points_, &Point::x, box, test);
  }

 private:
  using Axis = double Point::*;
  static Axis other(Axis axis) { return axis == &Point::x ? &Point::y : &Point::x; }

  static void arrange(std::span<Point> points, Axis axis) {
    if (points.size() < 2) return;
    const std::size_t middle = points.size() / 2;
    std::ranges::nth_element(points, points.begin() + static_cast<std::ptrdiff_t>(middle), {}, axis);
    arrange(points.first(middle), other(axis));
    arrange(points.subspan(middle + 1), other(axis));
  }

  template <class Test>
  static bool any_in(std::span<const Point> points, Axis axis, const BoxOf<Point>& box, const Test& test) {
    if (points.empty()) return false;
    const std::size_t middle = points.size() / 2;
    const Point point = points[middle];
    if (point.x >= box.low.x && point.x <= box.high.x && point.y >= box.low.y && point.y <= box.high.y &&
        test(point))
      return true;
    return (box.low.*axis <= point.*axis && any_in(points.first(middle), other(axis), box, test)) ||
           (box.high.*axis >= point.*axis && any_in(points.subspan(middle + 1), other(axis), box, test));
  }

  std::vector<Point> points_;
};

/// Whether the point is on the chord from the stretch's first point to its last, or between that and the
/// stretch.
bool is_passed_over(std::span<const Point> stretch, Point point) {
  const auto [left, right] = std::minmax(stretch.front(), stretch.back(), LeftFirst());
  if (LeftFirst()(left, point) && LeftFirst()(point, right) && orientation(left, right, point) == 0)
    return true;
  bool is_inside = false;
  Point from = stretch.back();
  for (const Point to : stretch) {
    if ((from.y > point.y) != (to.y > point.y) && (orientation(from, to, point) > 0) == (to.y > from.y))
      is_inside = !is_inside;
    from = to;
  }
  return is_inside;
}

struct FreeChord {
  FreePath* path;
  std::size_t first;
  std::size_t last;
  BoxOf<Point> box;

  std::span<const Point> stretch() const { return path->points().subspan(first, last - first + 1); }
};

class FreeUntangler {
 public:
  FreeUntangler(std::span<FreePath> paths, std::vector<Point> obstacles, double epsilon)
      : epsilon_(epsilon), new_points_(std::move(obstacles)) {
    for (FreePath& path : paths) {
      new_points_.push_back(path.points()[0]);
      add_chords(path, 0, path.last());
    }
  }

  /// Returns whether any chord was split.
  bool run_round() {
    all_points_.insert(all_points_.end(), new_points_.begin(), new_points_.end());
    const PointTree all(all_points_);
    const PointTree recent(std::exchange(new_points_, {}));
    std::vector<FreeChord> offenders;
    std::vector<FreeChord> cleared;
    const auto judge = [&](std::span<const FreeChord> chords, const PointTree& points) {
      for (const FreeChord& chord : chords) {
        std::vector<FreeChord>& verdict = offends(chord, points) ? offenders : cleared;
        verdict.push_back(chord);
      }
    };
    judge(old_chords_, recent);
    judge(std::exchange(new_chords_, {}), all);
    old_chords_ = std::move(cleared);
    for (const FreeChord& chord : offenders) {
      --chords_between_[ends_of(chord.stretch())];
      chord.path->keep(chord.path->farthest(chord.first, chord.last));
      chord.path->refine(chord.first, chord.last, epsilon_);
      add_chords(*chord.path, chord.first, chord.last);
    }
    return !offenders.empty();
  }

 private:
  using Ends = std::array<double, 4>;

  static Ends ends_of(std::span<const Point> stretch) {
    const auto [left, right] = std::minmax(stretch.front(), stretch.back(), LeftFirst());
    return {left.x, left.y, right.x, right.y};
  }

  void add_chords(FreePath& path, std::size_t first, std::size_t last) {
    while (first < last) {
      FreeChord chord{&path, first, path.next_kept(first), {}};
      chord.box = bounding_box(chord.stretch());
      ++chords_between_[ends_of(chord.stretch())];
      if (chord.last - chord.first > 1) new_chords_.push_back(chord);
      new_points_.push_back(chord.stretch().back());
      first = chord.last;
    }
  }

  bool offends(const FreeChord& chord, const PointTree& points) const {
    const std::span<const Point> stretch = chord.stretch();
    if (stretch.front() == stretch.back() || chords_between_.at(ends_of(stretch)) > 1) return true;
    const RealSegment segment(stretch.front(), stretch.back());
    return points.any_in(chord.box, [&](Point point) {
      return point != stretch.front() && point != stretch.back() && segment.is_within(point, epsilon_) &&
             is_passed_over(stretch, point);
    });
  }

  double epsilon_;
  std::vector<Point> all_points_;
  std::vector<Point> new_points_;
  /// Those that leave out some points. The old ones have been judged against all but the new points.
  std::vector<FreeChord> old_chords_;
  std::vector<FreeChord> new_chords_;
  std::map<Ends, int> chords_between_;
};

}  // namespace

void restore_topology(std::span<FreePath> paths, std::vector<Point> obstacles, double epsilon) {
  FreeUntangler untangler(paths, std::move(obstacles), epsilon);
  while (untangler.run_round()) continue;
}

}  // namespace isohull::detail
