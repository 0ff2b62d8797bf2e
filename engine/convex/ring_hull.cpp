#include "convex/ring_hull.hpp"

namespace isohull {

void RingHull::append(const Kernels& kernels, std::span<const Vertex> ring, Buffer<Vertex>& out) {
  const auto rightwards = [](Vertex v) { return std::int64_t{v.x} * (std::int64_t{1} << 32) - v.y; };
  const auto [leftmost, rightmost] = std::ranges::minmax_element(ring, {}, rightwards);
  const auto size = static_cast<std::uint32_t>(ring.size());
  rotated_.resize(size + 1);
  *std::rotate_copy(ring.begin(), rightmost, ring.end(), rotated_.begin()) = *rightmost;

  ends_.clear();
  ends_.push_back(size);
  ends_.push_back(static_cast<std::uint32_t>(leftmost - rightmost + (leftmost < rightmost ? size : 0)));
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

}  // namespace isohull
