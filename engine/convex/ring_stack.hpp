// The rings that are being cut, one after another. Each has a copy of its last vertex before it and of its
// first after it, so that loops and kernels find any vertex's neighbours beside it.
#pragma once

#include "convex/cut_rules.hpp"
#include "convex/mesh.hpp"

namespace isohull::detail {

/// A vertex, and the edge that leaves it.
struct alignas(4) RingSide {
  EdgeKind kind = EdgeKind::internal;
  std::uint8_t material = 0;
  bool needs_cut = false;
};

/// Its place in the stack.
struct StackedRing {
  std::uint32_t first;
  std::uint32_t size;

  std::uint32_t wrapped(std::uint32_t index) const { return index < size ? index : index - size; }
  /// How many edges lead from one vertex to another.
  std::uint32_t steps(std::uint32_t from, std::uint32_t to) const { return wrapped(to + size - from); }
};

class RingStack {
 public:
  /// Valid until the next ring is added.
  const Vertex* points(StackedRing ring) const { return points_.data() + ring.first; }
  const RingSide* sides(StackedRing ring) const { return sides_.data() + ring.first; }
  Corner corner(StackedRing ring, std::uint32_t index) const {
    const Vertex* const at = points(ring) + index;
    return {at[-1], at[0], at[1]};
  }

  /// Of the face that it started with.
  const Box& box() const { return box_; }

  /// Empties the stack, and adds the face of that half-edge.
  StackedRing start_with(const Mesh& mesh, HalfEdge first, const CutRules& rules);
  /// Adds the part of a ring from one vertex on to another. A diagonal closes it, by way of `bend` if there
  /// is one.
  StackedRing add_part(StackedRing ring, std::uint32_t from, std::uint32_t to, std::optional<Vertex> bend,
                       const CutRules& rules);
  /// Adds a copy of a ring, with one more vertex in an edge.
  StackedRing add_with_vertex(StackedRing ring, std::uint32_t edge, Vertex point, const CutRules& rules);

  /// Removes the rings that were added after that one.
  void keep_up_to(StackedRing ring) { set_end(ring.first + ring.size + 1); }
  /// Moves a ring down to an earlier place, over whatever is there.
  StackedRing move_to(StackedRing ring, std::uint32_t first);

 private:
  void set_end(std::size_t end) {
    points_.resize(end);
    sides_.resize(end);
  }
  StackedRing add_room(std::uint32_t size);
  void copy(StackedRing ring, std::uint32_t from, std::uint32_t count, std::uint32_t place);
  void close(StackedRing ring);
  void judge_corner(StackedRing ring, std::uint32_t index, const CutRules& rules) {
    sides_[ring.first + index].needs_cut = rules.needs_cut(corner(ring, index));
  }

  Buffer<Vertex> points_;
  Buffer<RingSide> sides_;
  Box box_{};
};

}  // namespace isohull::detail
