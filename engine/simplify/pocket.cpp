#include "simplify/pocket.hpp"

#include "geometry/predicates.hpp"

namespace isohull {

bool PocketTest::holds_any(std::span<const Vertex> traced, std::span<Vertex> suspects) {
  const Vertex from = traced.front();
  const Vertex to = traced.back();
  for (const Vertex suspect : suspects) {
    if (turn(from, to, suspect) == 0 && dot(from - suspect, to - suspect) < 0) return true;
  }
  const bool is_wide = std::abs(to.x - from.x) >= std::abs(to.y - from.y);
  return is_wide ? sweep<&Vertex::x>(traced, suspects) : sweep<&Vertex::y>(traced, suspects);
}

/// Casts a ray across the axis from every suspect at once. With the suspects sorted along the axis, each edge
/// meets only those that it passes, so a long chord beside many vertices stays linear.
template <std::int32_t Vertex::*Axis>
bool PocketTest::sweep(std::span<const Vertex> traced, std::span<Vertex> suspects) {
  std::ranges::sort(suspects, {}, Axis);
  inside_.assign(suspects.size(), false);
  Vertex from = traced.back();
  auto passed =
      static_cast<std::size_t>(std::ranges::lower_bound(suspects, from.*Axis, {}, Axis) - suspects.begin());
  for (const Vertex to : traced) {
    for (; passed < suspects.size() && suspects[passed].*Axis < to.*Axis; ++passed) {
      inside_[passed] = inside_[passed] != (turn(from, to, suspects[passed]) > 0);
    }
    for (; passed > 0 && suspects[passed - 1].*Axis >= to.*Axis; --passed) {
      inside_[passed - 1] = inside_[passed - 1] != (turn(to, from, suspects[passed - 1]) > 0);
    }
    from = to;
  }
  return std::ranges::find(inside_, true) != inside_.end();
}

}  // namespace isohull
