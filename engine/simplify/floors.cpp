#include "simplify/floors.hpp"

#include <cstdlib>

namespace isohull::detail {
namespace {

constexpr std::uint32_t look_ahead = 4;

bool long_run_is_floor(const Vertex* points, Span path, bool is_ring, Span run) {
  if (!is_ring && (run.first - path.first < look_ahead || path.last - run.last < look_ahead)) return true;
  const auto rise = [&](std::uint32_t index) { return points[index].y - points[run.first].y; };
  const auto before = [&](std::uint32_t steps) {
    return rise(run.first - steps + (run.first - path.first < steps ? path.edges() : 0));
  };
  const auto after = [&](std::uint32_t steps) {
    return rise(run.last + steps - (path.last - run.last < steps ? path.edges() : 0));
  };
  int steepest = 0;
  for (std::uint32_t steps = 1; steps <= look_ahead; ++steps) {
    steepest = std::max(steepest, std::max(std::abs(before(steps)), std::abs(after(steps))));
  }
  return steepest > units_per_pixel || (before(1) > 0) == (after(1) > 0);
}

Span run_around(const Vertex* points, Span path, std::uint32_t index) {
  Span run{index, index};
  while (run.first > path.first && points[run.first - 1].y == points[index].y) --run.first;
  while (run.last < path.last && points[run.last + 1].y == points[index].y) ++run.last;
  return run;
}

}  // namespace

void find_floors(const Outlines& outlines, Span path, std::uint32_t begin, std::uint32_t end,
                 Buffer<Span>& floors) {
  const Vertex* points = outlines.points.data();
  const bool is_ring = outlines.is_ring(path);
  const auto is_long = [&](Span run) {
    return std::abs(points[run.last].x - points[run.first].x) >= int{shortest_floor} * units_per_pixel;
  };
  const auto add = [&](Span run) {
    if (run.first >= begin && run.first < end) floors.push_back(run);
  };
  const auto add_if_short = [&](Span run) {
    if (run.edges() > 0 && !is_long(run)) add(run);
  };

  if (!is_ring) add_if_short(run_around(points, path, path.first));
  // A long run has at least nine points, so it holds two in a row of every fourth point.
  constexpr std::uint32_t stride = shortest_floor / 2;
  for (std::uint32_t index = begin; index < end + stride && index + stride <= path.last;) {
    const Vertex* some = points + index;
    // The points between only make this branch rare: in noise, two points of equal y are too common to
    // predict.
    if (((some[0].y ^ some[1].y) | (some[0].y ^ some[2].y) | (some[0].y ^ some[stride].y)) != 0) {
      index += stride;
      continue;
    }
    const Span run = run_around(points, path, index);
    if (is_long(run) && long_run_is_floor(points, path, is_ring, run)) add(run);
    index = std::max(index + stride, run.last + 1);
  }
  if (is_ring) return;
  if (const Span run = run_around(points, path, path.last); run.first != path.first) add_if_short(run);
}

}  // namespace isohull::detail
