#include "simplify/floors.hpp"

#include <cstdlib>
#include <optional>

namespace isohull::detail {
namespace {

constexpr std::uint32_t look_ahead = 4;

/// A ramp is this many times as long as it is high, which makes it just under 5 degrees.
constexpr std::int32_t ramp_length_per_rise = 12;

/// Points as they are, or with x and y swapped, which turns walls into floors.
template <bool IsSwapped>
struct PointView {
  const Vertex* first;

  Vertex operator[](std::int64_t index) const {
    return IsSwapped ? Vertex{first[index].y, first[index].x} : first[index];
  }
  PointView operator+(std::uint32_t index) const { return {first + index}; }
};

template <class Points>
std::int32_t length_of(Points points, Span run) {
  return std::abs(points[run.last].x - points[run.first].x);
}

template <class Points>
bool is_long(Points points, Span run) {
  return length_of(points, run) >= int{shortest_floor} * units_per_pixel;
}

template <class Points>
Span run_around(Points points, Span path, std::uint32_t index) {
  Span run{index, index};
  while (run.first > path.first && points[run.first - 1].y == points[index].y) --run.first;
  while (run.last < path.last && points[run.last + 1].y == points[index].y) ++run.last;
  return run;
}

/// Calls `visit(run)`, in order, on the long runs that start in [begin, end).
template <class Points, class Visit>
void visit_long_runs(Points points, Span path, std::uint32_t begin, std::uint32_t end, const Visit& visit) {
  // A long run has at least nine points, so looking at every fourth point finds two neighbours of equal y.
  constexpr std::uint32_t stride = shortest_floor / 2;
  for (std::uint32_t index = begin; index < end + stride && index + stride <= path.last;) {
    const Points some = points + index;
    // Comparing the first and last would be enough. The two others only make a match rare, so that the
    // processor predicts this branch even in noise.
    if (((some[0].y ^ some[1].y) | (some[0].y ^ some[2].y) | (some[0].y ^ some[stride].y)) != 0) {
      index += stride;
      continue;
    }
    const Span run = run_around(points, path, index);
    if (is_long(points, run) && run.first >= begin && run.first < end) visit(run);
    index = std::max(index + stride, run.last + 1);
  }
}

template <class Points>
bool is_floor_of_ring(Points points, Span ring, Span run) {
  const auto rise = [&](std::uint32_t index) { return points[index].y - points[run.first].y; };
  const auto before = [&](std::uint32_t steps) {
    return rise(run.first - steps + (run.first - ring.first < steps ? ring.edges() : 0));
  };
  const auto after = [&](std::uint32_t steps) {
    return rise(run.last + steps - (ring.last - run.last < steps ? ring.edges() : 0));
  };
  int steepest = 0;
  for (std::uint32_t steps = 1; steps <= look_ahead; ++steps) {
    steepest = std::max(steepest, std::max(std::abs(before(steps)), std::abs(after(steps))));
  }
  return steepest > units_per_pixel || (before(1) > 0) == (after(1) > 0);
}

/// What a fragment shows of the outline beyond one end of a run.
template <class Points>
class RunEnd {
 public:
  /// `outward` is 1 for the run's last point and -1 for its first. `visible` points lie beyond it.
  RunEnd(Points end, std::ptrdiff_t outward, std::uint32_t visible)
      : end_(end), outward_(outward), visible_(visible) {}

  bool is_on_seam() const { return visible_ == 0; }
  bool is_hidden() const { return visible_ < look_ahead; }
  /// It must not be on a seam.
  bool leaves_downward() const { return rise(1) > 0; }

  /// The furthest that the outline gets from the run's y, within the look-ahead.
  std::int32_t step_height() const {
    std::int32_t height = 0;
    for (std::uint32_t steps = 1; steps <= std::min(look_ahead, visible_); ++steps)
      height = std::max(height, std::abs(rise(steps)));
    return height;
  }

  /// Whether the next level is a tread like this one: the outline stays within 1 px of the run's y for over
  /// `run_length`, and then goes on the same way. That holds on a straight slope, whose treads differ in
  /// length by a pixel at most.
  bool leads_to_tread(std::int32_t run_length) const {
    const bool heads_right = beyond(0).x > end_[-outward_].x;
    for (std::uint32_t steps = 1; steps <= visible_; ++steps) {
      if (rise(steps) == 0 || (rise(steps) > 0) != leaves_downward()) return false;
      const std::int32_t rightward = beyond(steps).x - beyond(0).x;
      if (std::abs(rise(steps)) > units_per_pixel) return (heads_right ? rightward : -rightward) > run_length;
    }
    return false;
  }

  /// How many of the run's edges, each a pixel long, a ramp to the next level would replace.
  std::uint32_t ramp_edges() const {
    return static_cast<std::uint32_t>(ramp_length_per_rise * step_height() / units_per_pixel);
  }

 private:
  Vertex beyond(std::uint32_t steps) const { return end_[outward_ * steps]; }
  std::int32_t rise(std::uint32_t steps) const { return beyond(steps).y - end_[0].y; }

  Points end_;
  std::int64_t outward_;
  std::uint32_t visible_;
};

/// The part of a fragment's run that must stay level, if any. The run must be long, or end on a seam.
template <class Points>
std::optional<Span> level_part(Points points, Span fragment, Span run) {
  const RunEnd start(points + run.first, -1, run.first - fragment.first);
  const RunEnd finish(points + run.last, 1, fragment.last - run.last);
  const bool has_drop = std::max(start.step_height(), finish.step_height()) > units_per_pixel;
  const bool turns_back =
      !start.is_on_seam() && !finish.is_on_seam() && start.leaves_downward() == finish.leaves_downward();
  if (is_long(points, run) && (has_drop || turns_back)) return run;
  if (!start.is_hidden() && !finish.is_hidden()) return std::nullopt;

  const std::int32_t length = length_of(points, run);
  if (start.leads_to_tread(length) || finish.leads_to_tread(length)) return std::nullopt;
  if (has_drop) return run;
  if (start.ramp_edges() + finish.ramp_edges() >= run.edges()) return std::nullopt;
  return Span{run.first + start.ramp_edges(), run.last - finish.ramp_edges()};
}

template <class Points>
void find_in_ring(Points points, Span ring, std::uint32_t begin, std::uint32_t end, Buffer<Span>& floors) {
  visit_long_runs(points, ring, begin, end, [&](Span run) {
    if (is_floor_of_ring(points, ring, run)) floors.push_back(run);
  });
}

template <class Points>
void find_in_fragment(Points points, Span fragment, Buffer<Span>& floors) {
  const auto consider = [&](Span run) {
    if (const std::optional<Span> level = level_part(points, fragment, run)) floors.push_back(*level);
  };
  const auto consider_if_short = [&](Span run) {
    if (run.edges() > 0 && !is_long(points, run)) consider(run);
  };
  consider_if_short(run_around(points, fragment, fragment.first));
  visit_long_runs(points, fragment, fragment.first, fragment.last, consider);
  const Span last_run = run_around(points, fragment, fragment.last);
  if (last_run.first != fragment.first) consider_if_short(last_run);
}

template <bool IsSwapped>
void find_in_path(const Outlines& outlines, Span path, Buffer<Span>& floors) {
  const PointView<IsSwapped> points{outlines.points.data()};
  if (!outlines.is_ring(path)) {
    find_in_fragment(points, path, floors);
  } else if (path.edges() > 2 * shortest_floor) {
    find_in_ring(points, path, path.first, path.last, floors);
  }
}

}  // namespace

void find_ring_floors(const Outlines& outlines, Span ring, std::uint32_t begin, std::uint32_t end,
                      Buffer<Span>& floors) {
  find_in_ring(PointView<false>{outlines.points.data()}, ring, begin, end, floors);
}

void find_floors(const Outlines& outlines, Span path, Buffer<Span>& floors) {
  find_in_path<false>(outlines, path, floors);
}

void find_walls(const Outlines& outlines, Span path, Buffer<Span>& walls) {
  find_in_path<true>(outlines, path, walls);
}

}  // namespace isohull::detail
