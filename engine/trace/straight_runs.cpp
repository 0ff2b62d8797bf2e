#include "trace/straight_runs.hpp"

#include <cstddef>
#include <cstdlib>

#include "geometry/predicates.hpp"

namespace isohull::detail {

Vertex* shorten_straight_runs(Vertex* first, Vertex* end) {
  constexpr std::ptrdiff_t kept_at_each_end = 4;
  constexpr std::ptrdiff_t stride = 4;
  // No step moves over a pixel along an axis, so only a straight run gets this far.
  constexpr std::int32_t reach = stride * units_per_pixel;
  const auto is_straight = [](Vertex move) {
    return (move.x == 0 && std::abs(move.y) == reach) || (move.y == 0 && std::abs(move.x) == reach);
  };

  Vertex* out = first;
  Vertex* uncopied = first;
  for (Vertex* run = first; end - run > stride;) {
    const Vertex move = run[stride] - run[0];
    Vertex* last = run + stride;
    if (is_straight(move)) {
      while (end - last > stride && last[stride] - last[0] == move) last += stride;
    }
    if (last - run > 2 * kept_at_each_end) {
      Vertex* const gap = run + kept_at_each_end + 1;
      out = out == uncopied ? gap : std::copy(uncopied, gap, out);
      uncopied = last - kept_at_each_end;
    }
    run = last;
  }
  return out == uncopied ? end : std::copy(uncopied, end, out);
}

}  // namespace isohull::detail
