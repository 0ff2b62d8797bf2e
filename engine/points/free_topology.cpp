#include "points/free_topology.hpp"

#include <array>
#include <functional>
#include <limits>
#include <map>

#include "fit/pair_tree.hpp"

namespace isohull::detail {
namespace {

bool overlap(const BoxOf<Point>& a, const BoxOf<Point>& b) {
  return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y;
}

/// A growing set of boxes, as trees that are each over twice as large as the next: Bentley and Saxe (1980).
/// So a round that adds little costs little.
class BoxForest {
 public:
  using Tree = PairTree<Point>;

  /// Each entry holds a box's low and high corner. Earlier ones for which `is_wanted` is false may be
  /// forgotten.
  template <class IsWanted>
  void add(std::vector<Tree::Entry> boxes, const IsWanted& is_wanted) {
    if (boxes.empty()) return;
    for (; !trees_.empty() && trees_.back().entries().size() <= 2 * boxes.size(); trees_.pop_back())
      std::ranges::copy_if(trees_.back().entries(), std::back_inserter(boxes), is_wanted);
    trees_.emplace_back(std::move(boxes));
  }

  /// Whether `test(entry)` is true for any that overlaps the box.
  template <class Test>
  bool any_in(const BoxOf<Point>& box, const Test& test) const {
    const auto may_hold = [&](const Tree::Bounds& bounds) {
      return overlap(box, {bounds.first.low, bounds.second.high});
    };
    const auto passes = [&](const Tree::Entry& entry) {
      return overlap(box, {entry.first, entry.second}) && test(entry);
    };
    return std::ranges::any_of(trees_, [&](const Tree& tree) { return tree.any(may_hold, passes); });
  }

 private:
  std::vector<Tree> trees_;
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

/// The strip along a chord that holds its stretch, widened for all rounding. It answers for points in the
/// stretch's box. If products overflow, it rules nothing out.
class ChordStrip {
 public:
  ChordStrip(std::span<const Point> stretch, const BoxOf<Point>& box)
      : from_(stretch.front()), axis_{stretch.back().x - from_.x, stretch.back().y - from_.y} {
    for (const Point point : stretch) {
      least_ = std::min(least_, offset_of(point));
      most_ = std::max(most_, offset_of(point));
    }
    constexpr double roundings = 16 * std::numeric_limits<double>::epsilon();
    const double largest =
        std::abs(axis_.x) * (box.high.y - box.low.y) + std::abs(axis_.y) * (box.high.x - box.low.x);
    const double error = roundings * largest + std::numeric_limits<double>::min();
    least_ -= error;
    most_ += error;
  }

  bool rules_out(Point point) const { return offset_of(point) < least_ || offset_of(point) > most_; }

 private:
  double offset_of(Point point) const {
    return axis_.x * (point.y - from_.y) - axis_.y * (point.x - from_.x);
  }

  Point from_;
  Point axis_;
  double least_ = 0;
  double most_ = 0;
};

struct FreeChord {
  FreePath* path;
  std::size_t first;
  std::size_t last;
  ChordStrip strip;
  bool offends = false;

  std::span<const Point> stretch() const { return path->points().subspan(first, last - first + 1); }
  /// The point must be in the stretch's box.
  bool passes_over(Point point) const {
    if (strip.rules_out(point)) return false;
    const std::span<const Point> points = stretch();
    return point != points.front() && point != points.back() && is_passed_over(points, point);
  }
};

/// A round judges the new chords against all points, and the old chords against the new points. It costs
/// nothing for the rest, because a spiral takes a round for each of its turns.
class FreeUntangler {
 public:
  FreeUntangler(std::span<FreePath> paths, const PointSet& junctions, std::span<const Point> obstacles,
                double epsilon)
      : junctions_(junctions), epsilon_(epsilon) {
    for (const Point point : obstacles) add_point(point);
    for (FreePath& path : paths) {
      add_point(path.points()[0]);
      add_chords(path, 0, path.last());
      add_point(path.points().back());
    }
  }

  /// Returns whether any chord was split.
  bool run_round() {
    for (const Entry& point : new_points_) judge_old_chords(point.first);
    points_.add(std::exchange(new_points_, {}), [](const Entry&) { return true; });
    judge_new_chords();
    if (offenders_.empty()) return false;

    const auto is_innocent = [this](const Entry& entry) { return !chords_[entry.number].offends; };
    std::erase_if(new_chords_, std::not_fn(is_innocent));
    old_chords_.add(std::exchange(new_chords_, {}), is_innocent);
    for (const std::size_t number : offenders_) {
      if (!may_have_twin(chords_[number])) continue;
      const auto place = chords_between_.find(ends_of(chords_[number].stretch()));
      if (place != chords_between_.end() && place->second == number) chords_between_.erase(place);
    }
    for (const std::size_t number : std::exchange(offenders_, {})) {
      const FreeChord chord = chords_[number];
      chord.path->keep(chord.path->farthest(chord.first, chord.last));
      chord.path->refine(chord.first, chord.last, epsilon_);
      add_chords(*chord.path, chord.first, chord.last);
    }
    return true;
  }

 private:
  using Entry = BoxForest::Tree::Entry;
  using Ends = std::array<double, 4>;

  static Ends ends_of(std::span<const Point> stretch) {
    const auto [left, right] = std::minmax(stretch.front(), stretch.back(), LeftFirst());
    return {left.x, left.y, right.x, right.y};
  }

  void add_point(Point point) { new_points_.push_back({point, point, 0}); }

  /// Adds the chords between two kept points, and the kept points between those.
  void add_chords(FreePath& path, std::size_t first, std::size_t last) {
    while (first < last) {
      const std::size_t number = chords_.size();
      const std::size_t next = path.next_kept(first);
      const std::span<const Point> stretch = path.points().subspan(first, next - first + 1);
      const BoxOf<Point> box = bounding_box(stretch);
      chords_.push_back({&path, first, next, ChordStrip(stretch, box)});
      if (stretch.size() > 2) new_chords_.push_back({box.low, box.high, number});
      if (may_have_twin(chords_.back())) check_for_twin(number);
      first = next;
      if (first < last) add_point(stretch.back());
    }
  }

  /// Two chords can share both their ends only if one of those is where paths meet, or a ring meets itself.
  bool may_have_twin(const FreeChord& chord) const {
    return chord.first == 0 || chord.last == chord.path->last() ||
           junctions_.contains(chord.stretch().front()) || junctions_.contains(chord.stretch().back());
  }

  /// Two chords between the same points would lie on each other, so both offend.
  void check_for_twin(std::size_t number) {
    const auto [place, is_new] = chords_between_.try_emplace(ends_of(chords_[number].stretch()), number);
    if (is_new) return;
    blame(number);
    blame(place->second);
    if (!chords_[number].offends) place->second = number;
  }

  /// A chord that leaves out no point cannot be split, and is never to blame.
  void blame(std::size_t number) {
    FreeChord& chord = chords_[number];
    if (chord.offends || chord.last - chord.first == 1) return;
    chord.offends = true;
    offenders_.push_back(number);
  }

  void judge_old_chords(Point point) {
    old_chords_.any_in({point, point}, [&](const Entry& entry) {
      const FreeChord& chord = chords_[entry.number];
      if (!chord.offends && chord.passes_over(point)) blame(entry.number);
      return false;
    });
  }

  void judge_new_chords() {
    for (const Entry& entry : new_chords_) {
      const FreeChord& chord = chords_[entry.number];
      const auto is_in_the_way = [&](const Entry& point) { return chord.passes_over(point.first); };
      const bool is_closed = chord.stretch().front() == chord.stretch().back();
      if (is_closed || points_.any_in({entry.first, entry.second}, is_in_the_way)) blame(entry.number);
    }
  }

  const PointSet& junctions_;
  double epsilon_;
  /// All that there have been. Entries and the lists below hold their numbers.
  std::vector<FreeChord> chords_;
  std::vector<std::size_t> offenders_;
  std::map<Ends, std::size_t> chords_between_;
  BoxForest points_;
  std::vector<Entry> new_points_;
  /// Those that leave out some points. The old ones have been judged against all but the new points.
  BoxForest old_chords_;
  std::vector<Entry> new_chords_;
};

}  // namespace

void restore_topology(std::span<FreePath> paths, const PointSet& junctions, std::span<const Point> obstacles,
                      double epsilon) {
  FreeUntangler untangler(paths, junctions, obstacles, epsilon);
  while (untangler.run_round()) continue;
}

}  // namespace isohull::detail
