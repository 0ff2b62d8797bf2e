// Vector kernels over vertices. Included by vector_kernels.cpp only.
//
// They compute in doubles, which hold whole numbers exactly up to 2^53. Where a value passes that and the
// rounding could change the answer, exact integers decide. Fused multiply-adds therefore change nothing.
#pragma once

#include "simd/kernels.hpp"
#include "simd/lanes.hpp"

namespace isohull {
namespace {

constexpr auto real_lanes = static_cast<std::uint32_t>(Reals::size);
alignas(64) constexpr double lane_numbers[8] = {0, 1, 2, 3, 4, 5, 6, 7};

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

/// Segment::remoteness, a register at a time.
class ChordLanes {
 public:
  /// Longer chords make products too large for the error bound.
  static bool can_measure(Vertex from, Vertex to) {
    constexpr std::uint32_t limit = 1 << 24;
    return ((static_cast<std::uint32_t>(to.x - from.x) + limit) |
            (static_cast<std::uint32_t>(to.y - from.y) + limit)) < 2 * limit;
  }

  ChordLanes(Vertex from, Vertex to) : load_(from), axis_(load_(to)) {
    half_length_ = xsimd::fma(axis_.x, axis_.x, axis_.y * axis_.y) * Reals(0.5);
    axis_.x = xsimd::select(half_length_ == Reals(0.0), Reals(1.0), axis_.x);
  }

  Reals remoteness(const Vertex* points) const {
    const auto [x, y] = load_(points);
    const Reals across = xsimd::fms(axis_.x, y, axis_.y * x);
    const Reals from_middle = xsimd::fma(axis_.x, x, xsimd::fms(axis_.y, y, half_length_));
    const Reals overshoot = xsimd::max(xsimd::abs(from_middle) - half_length_, Reals(0.0));
    return xsimd::fma(across, across, overshoot * overshoot);
  }

  /// The remoteness of a point at this distance.
  Reals remoteness_at(double distance) const { return half_length_ * Reals(2 * distance * distance); }

  /// The lanes that hold an end of the chord.
  std::uint64_t ends_among(const Vertex* points) const {
    const auto [x, y] = load_(points);
    const Reals zero(0.0);
    return lane_bits<double>(((x == zero) & (y == zero)) | ((x == axis_.x) & (y == axis_.y)));
  }

 private:
  OffsetLoader load_;
  OffsetLoader::Offsets axis_;
  Reals half_length_;  // half of the squared length
};

/// The largest value that each lane has seen, where it first saw it, and its second largest.
struct Leaders {
  Reals best;
  Reals offset;
  Reals runner_up;

  std::uint32_t first_offset_of(double value) const {
    const Reals negated = xsimd::select(best == Reals(value), Reals(0.0) - offset, Reals(-0x1p32));
    return static_cast<std::uint32_t>(-largest_lane(negated));
  }
  bool has_several_above(Reals value) const {
    const std::uint64_t lanes = lane_bits<double>(best >= value);
    return ((lanes & (lanes - 1)) | lane_bits<double>(runner_up >= value)) != 0;
  }
};

/// Applies `measure` to `count` points. Values below 0 are ignored.
template <class Measure>
Leaders find_leaders(const Vertex* points, std::uint32_t count, const Measure& measure) {
  const Reals none(-1.0);
  Reals offset = load<double>(lane_numbers);
  Leaders leaders{none, offset, none};
  const auto consider = [&](Reals value) {
    leaders.offset = xsimd::select(value > leaders.best, offset, leaders.offset);
    leaders.runner_up = xsimd::max(leaders.runner_up, xsimd::min(leaders.best, value));
    leaders.best = xsimd::max(leaders.best, value);
  };
  std::uint32_t done = 0;
  for (; done + real_lanes < count; done += real_lanes) {
    consider(measure(points + done));
    offset = offset + Reals(static_cast<double>(real_lanes));
  }
  consider(xsimd::select(offset < Reals(static_cast<double>(count)), measure(points + done), none));
  return leaders;
}

/// Compares exactly the points whose remoteness is at least `close`.
inline std::uint32_t settle_near_tie(const Vertex* points, std::uint32_t begin, std::uint32_t end,
                                     Vertex from, Vertex to, double close) {
  const ChordLanes chord(from, to);
  std::uint32_t farthest = end;
  for (std::uint32_t start = begin; start < end; start += real_lanes) {
    std::uint64_t lanes = lane_bits<double>(chord.remoteness(points + start) >= Reals(close));
    for (; lanes != 0; lanes &= lanes - 1) {
      const std::uint32_t index = start + lowest_bit(lanes);
      if (index >= end) break;
      if (farthest == end || is_farther(from, to, points[index], points[farthest])) farthest = index;
    }
  }
  return farthest;
}

inline Farthest farthest_from_chord(const Vertex* points, std::uint32_t begin, std::uint32_t end, Vertex from,
                                    Vertex to) {
  if (!ChordLanes::can_measure(from, to)) {
    return scalar_kernels.farthest_from_chord(points, begin, end, from, to);
  }
  const ChordLanes chord(from, to);
  const Leaders leaders =
      find_leaders(points + begin, end - begin, [&](const Vertex* some) { return chord.remoteness(some); });
  const double most = largest_lane(leaders.best);
  const double close = most * (1 - remoteness_error);
  // One rare branch, where two would each be unpredictable and slow to resolve.
  if (leaders.has_several_above(
          xsimd::select(Reals(most) < Reals(exact_remoteness), Reals(exact_remoteness), Reals(close)))) {
    return {most, settle_near_tie(points, begin, end, from, to, close)};
  }
  return {most, begin + leaders.first_offset_of(most)};
}

[[gnu::flatten]] inline void farthest_in_spans(const Vertex* points, const Span* spans, std::size_t count,
                                               Farthest* found) {
  for (std::size_t i = 0; i < count; ++i) {
    const Span span = spans[i];
    found[i] = farthest_from_chord(points, span.first + 1, span.last, points[span.first], points[span.last]);
  }
}

inline Suspect* find_suspects(const Vertex* vertices, const Probe* probes, std::size_t count, Suspect* out) {
  for (const Probe* probe = probes; probe != probes + count; ++probe) {
    const ChordLanes chord(probe->from, probe->to);
    const Reals limit = chord.remoteness_at(probe->reach);
    const std::uint32_t end = probe->end;
    for (std::uint32_t start = probe->begin; start < end; start += real_lanes) {
      const std::uint32_t valid = end - start < real_lanes ? end - start : real_lanes;
      std::uint64_t lanes = lane_bits<double>(chord.remoteness(vertices + start) <= limit) &
                            ~chord.ends_among(vertices + start) & ((1U << valid) - 1);
      for (; lanes != 0; lanes &= lanes - 1) *out++ = {vertices[start + lowest_bit(lanes)], probe->chord};
    }
  }
  return out;
}

inline std::uint32_t outermost(const Vertex* points, Span span) {
  const OffsetLoader load_offsets(points[span.first]);
  const OffsetLoader::Offsets axis = load_offsets(points[span.last]);
  const Reals exact_product(0x1p52);
  const Leaders leaders = find_leaders(points + span.first + 1, span.last - span.first - 1, [&](auto* some) {
    const auto [x, y] = load_offsets(some);
    const Reals right = axis.y * x;
    const Reals left = axis.x * y;
    // A product that may have been rounded wins outright, and so is noticed below.
    return xsimd::select(xsimd::max(xsimd::abs(right), xsimd::abs(left)) < exact_product, right - left,
                         Reals(exact_remoteness));
  });
  const double most = largest_lane(leaders.best);
  if (most >= exact_remoteness) return scalar_kernels.outermost(points, span);
  return most > 0 ? span.first + 1 + leaders.first_offset_of(most) : span.first;
}

inline Box bounds(const Vertex* points, std::size_t count) {
  using Pairs = Lanes<std::int32_t>;  // x in the even lanes, y in the odd
  if (count < real_lanes) return scalar_kernels.bounds(points, count);
  Pairs low = load<std::int32_t>(points + count - real_lanes);
  Pairs high = low;
  for (std::size_t i = 0; i + real_lanes < count; i += real_lanes) {
    low = xsimd::min(low, load<std::int32_t>(points + i));
    high = xsimd::max(high, load<std::int32_t>(points + i));
  }
  const Pairs extremes[2] = {low, high};
  Vertex corners[2 * real_lanes];
  std::memcpy(corners, extremes, sizeof(corners));
  return scalar_kernels.bounds(corners, std::size_t{2} * real_lanes);
}

}  // namespace
}  // namespace isohull
