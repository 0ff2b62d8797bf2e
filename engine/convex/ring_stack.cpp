#include "convex/ring_stack.hpp"

#include <cstring>

namespace isohull::detail {
namespace {

/// Most parts are short, and copying whole blocks takes no branch for them.
constexpr std::uint32_t vertices_per_copy = 8;
static_assert(vertices_per_copy * sizeof(Vertex) <= Buffer<Vertex>::padding);

template <class T>
void copy_blocks(const T* from, std::uint32_t count, T* to) {
  std::uint32_t done = 0;
  do {
    std::array<T, vertices_per_copy> block;  // NOLINT(*-member-init): the next line fills it.
    std::memcpy(block.data(), from + done, sizeof(block));
    std::memcpy(to + done, block.data(), sizeof(block));
    done += vertices_per_copy;
  } while (done < count);
}

}  // namespace

StackedRing RingStack::start_with(const Mesh& mesh, HalfEdge first, const CutRules& rules) {
  set_end(1);
  Corner corner = mesh.corner(first);
  Box box{corner.at, corner.at};
  HalfEdge edge = first;
  do {
    set_end(points_.size() + 1);
    points_.back() = corner.at;
    RingSide& side = sides_.back();
    side.kind = mesh.kind(edge);
    side.material = mesh.material(edge);
    side.needs_cut = rules.needs_cut(corner);
    box.include(corner.at);
    edge = mesh.next(edge);
    corner = {corner.at, corner.after, mesh.target(edge)};
  } while (edge != first);
  box_ = box;
  const StackedRing ring{1, static_cast<std::uint32_t>(points_.size() - 1)};
  keep_up_to(ring);
  close(ring);
  return ring;
}

StackedRing RingStack::add_part(StackedRing ring, std::uint32_t from, std::uint32_t to,
                                std::optional<Vertex> bend, const CutRules& rules) {
  const std::uint32_t last = ring.steps(from, to);
  const StackedRing part = add_room(last + (bend ? 2 : 1));
  copy(ring, from, last + 1, part.first);
  sides_[part.first + last] = {};
  if (bend) {
    points_[part.first + last + 1] = *bend;
    sides_[part.first + last + 1] = {};
  }
  close(part);
  judge_corner(part, 0, rules);
  judge_corner(part, last, rules);
  if (bend) judge_corner(part, last + 1, rules);
  return part;
}

StackedRing RingStack::add_with_vertex(StackedRing ring, std::uint32_t edge, Vertex point,
                                       const CutRules& rules) {
  const StackedRing longer = add_part(ring, ring.wrapped(edge + 1), edge, point, rules);
  for (const std::uint32_t index : {ring.size - 1, ring.size}) {
    sides_[longer.first + index].kind = sides(ring)[edge].kind;
    sides_[longer.first + index].material = sides(ring)[edge].material;
  }
  return longer;
}

StackedRing RingStack::move_to(StackedRing ring, std::uint32_t first) {
  assert(first <= ring.first);
  const std::size_t count = ring.size + 2;
  std::memmove(&points_[first - 1], &points_[ring.first - 1], count * sizeof(Vertex));
  std::memmove(&sides_[first - 1], &sides_[ring.first - 1], count * sizeof(RingSide));
  return {first, ring.size};
}

StackedRing RingStack::add_room(std::uint32_t size) {
  const StackedRing ring{static_cast<std::uint32_t>(points_.size() + 1), size};
  keep_up_to(ring);
  return ring;
}

/// It may write up to a block too much, which must be at the stack's end.
void RingStack::copy(StackedRing ring, std::uint32_t from, std::uint32_t count, std::uint32_t place) {
  const std::uint32_t before_wrap = std::min(count, ring.size - from);
  const auto copy_list = [&](auto* list) {
    copy_blocks(list + ring.first + from, before_wrap, list + place);
    copy_blocks(list + ring.first, count - before_wrap, list + place + before_wrap);
  };
  copy_list(points_.data());
  copy_list(sides_.data());
}

void RingStack::close(StackedRing ring) {
  points_[ring.first - 1] = points_[ring.first + ring.size - 1];
  points_[ring.first + ring.size] = points_[ring.first];
}

}  // namespace isohull::detail
