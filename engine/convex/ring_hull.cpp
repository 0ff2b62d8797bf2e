#include "convex/ring_hull.hpp"

#include <array>

namespace isohull::detail {
namespace {

constexpr std::size_t short_ring = 64;

std::int64_t rightwards(Vertex v) { return std::int64_t{v.x} * (std::int64_t{1} << 32) - v.y; }

void append_by_deque(std::span<const Vertex> ring, Buffer<Vertex>& out) {
  // The hull so far runs from `front` to `back`, which both hold its latest vertex.
  std::array<Vertex, 2 * short_ring + 1> deque;
  Vertex* front = &deque[short_ring];
  Vertex* back = front + 3;
  std::size_t third = 2;
  while (turn(ring[0], ring[third - 1], ring[third]) == 0) ++third;
  const bool turns_left = turn(ring[0], ring[third - 1], ring[third]) > 0;
  *front = *back = ring[third];
  front[1] = ring[turns_left ? 0 : third - 1];
  front[2] = ring[turns_left ? third - 1 : 0];
  for (const Vertex vertex : ring.subspan(third + 1)) {
    if (turn(front[0], front[1], vertex) >= 0 && turn(back[-1], back[0], vertex) >= 0) continue;
    while (turn(front[0], front[1], vertex) <= 0) ++front;
    while (turn(back[-1], back[0], vertex) <= 0) --back;
    *--front = *++back = vertex;
  }
  Vertex* const rightmost = std::ranges::max_element(front, back, {}, rightwards);
  out.end_at(std::rotate_copy(front, rightmost, back, out.room(static_cast<std::size_t>(back - front))));
}

}  // namespace

void RingHull::append(const Kernels& kernels, std::span<const Vertex> ring, Buffer<Vertex>& out) {
  if (ring.size() <= short_ring) return append_by_deque(ring, out);
  append_by_scans(kernels, ring, out);
}

void RingHull::append_by_scans(const Kernels& kernels, std::span<const Vertex> ring, Buffer<Vertex>& out) {
  const auto [leftmost, rightmost] = std::ranges::minmax_element(ring, {}, rightwards);
  const auto size = static_cast<std::uint32_t>(ring.size());
  rotated_.resize(size + 1);
  *std::rotate_copy(ring.begin(), rightmost, ring.end(), rotated_.begin()) = *rightmost;

  ends_.clear();
  ends_.push_back(size);
  ends_.push_back(
      static_cast<std::uint32_t>(leftmost - rightmost + (leftmost < rightmost ? std::ssize(ring) : 0)));
  for (std::uint32_t first = 0; !ends_.empty();) {
    const Span span{first, ends_.back()};
    const std::uint32_t beyond = span.edges() > 1 ? kernels.outermost(rotated_.data(), span) : first;
    if (beyond != first) {
      ends_.push_back(beyond);
    } else {
      out.push_back(rotated_[first]);
      first = span.last;
      ends_.pop_back();
    }
  }
}

}  // namespace isohull::detail
