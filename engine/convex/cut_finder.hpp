// Chooses the cut that takes one corner of a ring away. There are three kinds:
//
//   a diagonal to the vertex that geometry/corners.hpp makes cheapest
//   the same by way of a new vertex, the hub, where it would be one of a fan of slivers
//   for Box2D, a cut to a new vertex in the edge opposite, the foot, where that is far shorter than a
//   diagonal
#pragma once

#include "convex/ring_stack.hpp"

namespace isohull::detail {

/// A ring up to this size is cut along diagonals, or else all of it by way of triangles.
inline constexpr std::uint32_t small_ring = 24;
/// A ring larger than this is too costly to try twice, and for cuts that take off only a little.
inline constexpr std::uint32_t huge_ring = 256;

struct Cut {
  /// The ring that was asked about, or a copy with a new vertex.
  StackedRing ring;
  std::uint32_t from;
  std::uint32_t to;
  std::optional<Vertex> hub{};
  /// Twice the area that the new vertex's rounding has lost.
  std::int64_t twice_loss = 0;
};

/// For one face, and the rings that it is cut into.
class CutFinder {
 public:
  CutFinder(RingStack& stack, StackedRing face, const CutRules& rules);

  /// Call it before asking about a ring or its parts. Parts of a face that is too wide for vector kernels may
  /// be narrow enough.
  void turn_to(StackedRing ring);

  /// Each part gets at least `least_apart` of the ring's edges. It may add a ring to the stack.
  std::optional<Cut> find(StackedRing ring, std::uint32_t corner, std::uint32_t least_apart);
  /// A diagonal, however thin the pieces beside it must be.
  std::optional<Cut> find_any(StackedRing ring, std::uint32_t corner);

  bool is_clear(StackedRing ring, Vertex from, Vertex to, double clearance);

  /// Whether the face has taken more than n log n steps, because its cuts are too lopsided.
  bool is_exhausted() const { return steps_left_ < 0; }

 private:
  /// Fills in the search's ring, and raises its `above`.
  std::optional<Cut> find_diagonal(DiagonalSearch& search, StackedRing ring);
  std::optional<Cut> find_steep_diagonal(const DiagonalSearch& search, StackedRing ring);
  std::optional<Cut> find_foot(const DiagonalSearch& search, StackedRing ring, double longest);
  std::optional<Vertex> find_hub(const Cut& cut);
  bool starts_fan(const Cut& cut) const;
  bool has_needle(const Cut& cut) const;

  RingStack& stack_;
  const CutRules& rules_;
  const Kernels* kernels_;
  std::int64_t steps_left_;
  std::uint32_t new_vertices_left_;
};

}  // namespace isohull::detail
