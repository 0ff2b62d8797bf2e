#include "simplify/pocket.hpp"

#include "geometry/predicates.hpp"
#include "geometry/sorting.hpp"

namespace isohull::detail {
namespace {

/// Whether the point is in the pocket: a ray from it along x then crosses an odd number of edges.
bool is_inside(std::span<const Vertex> traced, Vertex point) {
  unsigned crossings = 0;
  Vertex from = traced.back() - point;
  for (const Vertex vertex : traced) {
    const Vertex to = vertex - point;
    // The edge is crossed if its ends lie on different sides of the ray's line, and it meets that line on the
    // ray's side of the point. Both tests are sign bits, so that nothing branches.
    crossings += static_cast<unsigned>(((from.y ^ to.y) >> 31) & ((cross(from, to) ^ to.y) >> 63) & 1);
    from = to;
  }
  return crossings % 2 == 1;
}

}  // namespace

bool PocketTest::holds_any(std::span<const Vertex> traced, std::span<Suspect> suspects) {
  const Vertex from = traced.front();
  const Vertex to = traced.back();
  constexpr std::size_t few = 8;
  for (const auto& [vertex, chord] : suspects) {
    if (turn(from, to, vertex) == 0 && dot(from - vertex, to - vertex) < 0) return true;
    if (suspects.size() <= few && is_inside(traced, vertex)) return true;
  }
  if (suspects.size() <= few) return false;
  const bool is_wide = std::abs(to.x - from.x) >= std::abs(to.y - from.y);
  return is_wide ? sweep<&Vertex::x>(traced, suspects) : sweep<&Vertex::y>(traced, suspects);
}

/// The test of `is_inside` for many suspects at once, with rays at right angles to `Axis`. The suspects are
/// sorted along that axis, so each edge is tested only against those that it passes. That keeps a long chord
/// beside many vertices from taking quadratic time.
template <std::int32_t Vertex::*Axis>
bool PocketTest::sweep(std::span<const Vertex> traced, std::span<Suspect> suspects) {
  const auto along = [](const Suspect& suspect) { return suspect.vertex.*Axis; };
  sort_items(suspects, {}, along);
  inside_.assign(suspects.size(), false);
  Vertex from = traced.back();
  auto passed =
      static_cast<std::size_t>(std::ranges::lower_bound(suspects, from.*Axis, {}, along) - suspects.begin());
  for (const Vertex to : traced) {
    for (; passed < suspects.size() && along(suspects[passed]) < to.*Axis; ++passed) {
      inside_[passed] = inside_[passed] != (turn(from, to, suspects[passed].vertex) > 0);
    }
    for (; passed > 0 && along(suspects[passed - 1]) >= to.*Axis; --passed) {
      inside_[passed - 1] = inside_[passed - 1] != (turn(to, from, suspects[passed - 1].vertex) > 0);
    }
    from = to;
  }
  return std::ranges::find(inside_, true) != inside_.end();
}

}  // namespace isohull::detail
