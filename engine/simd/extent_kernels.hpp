// Vector kernels that find the extremes of vertices. Included by vector_kernels.cpp only.
#pragma once

#include "simd/kernels.hpp"
#include "simd/lanes.hpp"

namespace isohull::detail {
namespace {

constexpr auto real_lanes = static_cast<std::uint32_t>(Reals::size);

/// Loads vertices as offsets from an origin. Placing a coordinate, which is never negative, in the mantissa
/// of 2^52 converts it to a double without a shuffle.
class OffsetLoader {
 public:
  struct Offsets {
    Reals x;
    Reals y;
  };

  explicit OffsetLoader(Vertex origin) : origin_(biased(Words(same_bits<std::uint64_t>(origin)))) {}

  Offsets operator()(const Vertex* points) const { return offsets(load<std::uint64_t>(points)); }
  /// One point in every lane.
  Offsets operator()(Vertex point) const { return offsets(Words(same_bits<std::uint64_t>(point))); }

 private:
  static Offsets biased(Words packed) {
    const Words bias(same_bits<std::uint64_t>(0x1p52));
    return {same_bits<Reals>((packed & Words(0xffffffff)) | bias), same_bits<Reals>((packed >> 32) | bias)};
  }
  Offsets offsets(Words packed) const {
    const Offsets position = biased(packed);
    return {position.x - origin_.x, position.y - origin_.y};
  }

  Offsets origin_;
};

/// Doubles hold whole numbers exactly up to 2^53. Where a product could pass that, exact integers decide, so
/// fused multiply-adds change nothing.
inline std::uint32_t outermost(const Vertex* points, Span span) {
  alignas(64) static constexpr double first_offsets[] = {1, 2, 3, 4, 5, 6, 7, 8};
  constexpr double inexact = 0x1p53;
  const OffsetLoader load_offsets(points[span.first]);
  const OffsetLoader::Offsets axis = load_offsets(points[span.last]);
  const Reals edges(static_cast<double>(span.edges()));

  // For each lane, the largest value that it has seen, and how far from `span.first` it first saw it.
  Reals best(0.0);
  Reals best_offset(0.0);
  Reals offset = load<double>(first_offsets);
  for (std::uint32_t index = span.first + 1; index < span.last; index += real_lanes) {
    const auto [x, y] = load_offsets(points + index);
    const Reals right = axis.y * x;
    const Reals left = axis.x * y;
    // A product that may have been rounded wins outright, and so is noticed below.
    const auto is_exact = xsimd::max(xsimd::abs(right), xsimd::abs(left)) < Reals(inexact / 2);
    const Reals value = xsimd::select(is_exact, right - left, Reals(inexact));
    const auto is_better = (value > best) & (offset < edges);
    best = xsimd::select(is_better, value, best);
    best_offset = xsimd::select(is_better, offset, best_offset);
    offset = offset + Reals(static_cast<double>(real_lanes));
  }
  const double most = largest_lane(best);
  if (most >= inexact) return scalar_kernels.outermost(points, span);
  const Reals negated = Reals(0.0) - xsimd::select(best == Reals(most), best_offset, edges);
  return span.first + static_cast<std::uint32_t>(-largest_lane(negated));
}

inline Box bounds(const Vertex* points, std::size_t count) {
  // x is in the even lanes, and y in the odd.
  if (count < real_lanes) return scalar_kernels.bounds(points, count);
  Ints low = load<std::int32_t>(points + count - real_lanes);
  Ints high = low;
  for (std::size_t i = 0; i + real_lanes < count; i += real_lanes) {
    low = xsimd::min(low, load<std::int32_t>(points + i));
    high = xsimd::max(high, load<std::int32_t>(points + i));
  }
  alignas(64) std::int32_t lows[int_lanes];
  alignas(64) std::int32_t highs[int_lanes];
  low.store_aligned(lows);
  high.store_aligned(highs);
  Box box{{lows[0], lows[1]}, {highs[0], highs[1]}};
  for (std::uint32_t lane = 2; lane < int_lanes; lane += 2) {
    if (lows[lane] < box.low.x) box.low.x = lows[lane];
    if (lows[lane + 1] < box.low.y) box.low.y = lows[lane + 1];
    if (highs[lane] > box.high.x) box.high.x = highs[lane];
    if (highs[lane + 1] > box.high.y) box.high.y = highs[lane + 1];
  }
  return box;
}

}  // namespace
}  // namespace isohull::detail
