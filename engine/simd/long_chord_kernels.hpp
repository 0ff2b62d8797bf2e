// Distances from a chord of any length. Included by vector_kernels.cpp only.
//
// They filter in floats. Wherever rounding could change an answer, exact integers decide among the few points
// in doubt, so fused multiply-adds change nothing.
#pragma once

#include "simd/index_lists.hpp"
#include "simd/short_chord_kernels.hpp"

namespace isohull::detail {
namespace {

static_assert(int_lanes * sizeof(Vertex) <= Buffer<Vertex>::padding, "a load may start at the last point");

/// The square root of a computed remoteness is within this share of itself plus the chord's squared length.
/// Adding up the roundings gives 15 * 2^-24; the rest covers those in working out the bound.
constexpr float root_error = 0x1p-19F;

/// Segment::remoteness, a register at a time.
class ChordLanes {
 public:
  ChordLanes(Vertex from, Vertex to) : from_{Ints(from.x), Ints(from.y)} {
    axis_ = {Ints(to.x) - from_.x, Ints(to.y) - from_.y};
    x_ = xsimd::to_float(axis_.x);
    y_ = xsimd::to_float(axis_.y);
    scale_ = xsimd::fma(x_, x_, y_ * y_);
    half_length_ = scale_ * Floats(0.5F);
    if (same_bits<std::uint64_t>(from) == same_bits<std::uint64_t>(to)) [[unlikely]] {
      x_ = Floats(float{units_per_pixel});  // Any axis measures the distance from a point.
      scale_ = x_ * x_;
    }
  }

  /// A remoteness is the squared distance times this.
  float scale() const {
    float first = 0;
    std::memcpy(&first, &scale_, sizeof(first));
    return first;
  }
  const Coordinates& axis() const { return axis_; }

  Coordinates offsets_of(const Vertex* points) const {
    const auto [x, y] = load_coordinates(points);
    return {x - from_.x, y - from_.y};
  }

  Floats remoteness(Coordinates offsets) const {
    const Floats x = xsimd::to_float(offsets.x);
    const Floats y = xsimd::to_float(offsets.y);
    const Floats across = xsimd::fms(x_, y, y_ * x);
    const Floats from_middle = xsimd::fma(x_, x, xsimd::fms(y_, y, half_length_));
    const Floats overshoot = xsimd::max(xsimd::abs(from_middle) - half_length_, Floats(0.0F));
    return xsimd::fma(across, across, overshoot * overshoot);
  }

 private:
  Coordinates from_;
  Coordinates axis_;
  Floats x_;
  Floats y_;
  Floats scale_;
  Floats half_length_;  // half of the squared length
};

/// The remoteness of each of some points.
class RemotenessScan {
 public:
  ISOHULL_ALWAYS_INLINE RemotenessScan(const ChordLanes& chord, const Vertex* points, std::uint32_t count)
      : count_(count) {
    Floats most_by_lane(0.0F);
    Ints offset_bits = chord.axis().x | chord.axis().y;
    const auto scan = [&](std::uint32_t done, Coordinates offsets) {
      const Floats some = chord.remoteness(offsets);
      some.store_aligned(remoteness_ + done);
      most_by_lane = xsimd::max(most_by_lane, some);
      offset_bits = offset_bits | offsets.x | offsets.y;
    };
    std::uint32_t done = 0;
    for (; done + int_lanes < count; done += int_lanes) scan(done, chord.offsets_of(points + done));
    const auto is_inside = lane_numbers() < Ints(static_cast<std::int32_t>(count - done));
    const Coordinates last = chord.offsets_of(points + done);
    scan(done, {xsimd::select(is_inside, last.x, Ints(0)), xsimd::select(is_inside, last.y, Ints(0))});

    most_ = largest_lane(most_by_lane);
    error_ = is_exact(offset_bits, chord.scale()) ? 0 : (square_root(most_) + chord.scale()) * root_error;
  }

  float most() const { return most_; }
  /// How far the square root of any remoteness may be from the truth.
  float error() const { return error_; }

  /// The first and the last point whose remoteness is at least `least`, which must be at most `most()`.
  Span range_from(float least) const {
    std::uint32_t first = 0;
    while (lanes_from(least, first) == 0) first += int_lanes;
    std::uint32_t last = (count_ - 1) / int_lanes * int_lanes;
    std::uint64_t last_lanes = lanes_from(least, last) & low_bits(count_ - last);
    while (last_lanes == 0) last_lanes = lanes_from(least, last -= int_lanes);
    return {first + lowest_bit(lanes_from(least, first)), last + highest_bit(last_lanes)};
  }

  /// Lists `base` plus the place of each such point.
  std::uint32_t* list_from(float least, std::uint32_t base, std::uint32_t* out) const {
    for (std::uint32_t done = 0; done < count_; done += int_lanes) {
      out = append_set_bits<int_lanes>(lanes_from(least, done) & low_bits(count_ - done), base + done, out);
    }
    return out;
  }

 private:
  /// The points of a black-and-white mask lie on half pixels, and often tie. In a small span of those nothing
  /// is rounded: in units of half a pixel, no product reaches 2^24.
  bool is_exact(Ints offset_bits, float scale) const {
    constexpr float largest_scale = 0x1p36F;
    constexpr float largest_remoteness = 0x1p52F;
    const auto is_on_half_pixels = (offset_bits & Ints(units_per_pixel / 2 - 1)) == Ints(0);
    return lane_bits<std::int32_t>(is_on_half_pixels) == low_bits(int_lanes) &&
           scale + most_ * (largest_scale / largest_remoteness) < largest_scale;
  }

  std::uint64_t lanes_from(float least, std::uint32_t start) const {
    return lane_bits<float>(Floats::load_aligned(remoteness_ + start) >= Floats(least));
  }

  alignas(64) float remoteness_[longest_scan];
  std::uint32_t count_;
  float most_;
  float error_;
};

/// Looks at one point in eight, and gives the part of the span that may hold the farthest. No point is more
/// than four steps from one of those, and a step stays on one cell.
inline Span promising_part(const ChordLanes& chord, const SpanPoints& span) {
  constexpr std::uint32_t steps = 4;
  constexpr std::uint32_t spacing = 2 * steps;
  constexpr float longest_step = 1.415F * units_per_pixel;
  const std::uint32_t last = span.begin + span.count - 1;
  Vertex waypoints[longest_scan / spacing + int_lanes];
  const std::uint32_t count = (span.count + spacing - 1) / spacing;
  for (std::size_t i = 0; i + 1 < count; ++i) waypoints[i] = span.all[span.begin + steps + spacing * i];
  waypoints[count - 1] = span.all[(span.begin + spacing * (count - 1) + last + 1) / 2];

  const RemotenessScan scan(chord, waypoints, count);
  // Both roots that are compared may be off by the error, and as much again covers the rounding here.
  const float slack = steps * longest_step * square_root(chord.scale()) + 4 * scan.error();
  const float least_root = square_root(scan.most()) - slack;
  const Span range = scan.range_from(least_root > 0 ? least_root * least_root : 0);
  const std::uint32_t range_last = span.begin + spacing * range.last + spacing - 1;
  return {span.begin + spacing * range.first, range_last < last ? range_last : last};
}

ISOHULL_NEVER_INLINE inline Deviation measure_any_span(const SpanPoints& span, bool has_long_edges,
                                                       std::int64_t tolerance) {
  constexpr std::uint32_t worth_skipping = 160;
  const ChordLanes chord(span.from, span.to);
  Span part{span.begin, span.begin + span.count - 1};
  if (span.count >= worth_skipping && !has_long_edges) part = promising_part(chord, span);
  const RemotenessScan scan(chord, span.all + part.first, part.last - part.first + 1);

  // A root that is within twice the error of the largest has its square within this.
  const float doubt = 4 * scan.error() * (square_root(scan.most()) + scan.error());
  const Span contenders = scan.range_from(scan.most() - doubt);
  const auto limit = static_cast<double>(tolerance);
  const double excess = scan.most() - limit * fabs(limit) * chord.scale();
  const bool is_winner_in_doubt = excess > 0 && doubt > 0 && contenders.first != contenders.last;
  if (fabs(excess) < doubt || is_winner_in_doubt) {
    std::uint32_t candidates[longest_scan + list_slack];
    const std::uint32_t* end = scan.list_from(scan.most() - doubt, part.first, candidates);
    return measure_exactly(span.all, candidates, static_cast<std::size_t>(end - candidates), span.from,
                           span.to, tolerance);
  }
  const float depth = square_root((scan.most() + doubt) / chord.scale()) * (1 + root_error);
  return {part.first + contenders.first, depth, excess > 0};
}

ISOHULL_NEVER_INLINE inline Suspect* find_suspects_of_any_chord(const Vertex* vertices, const Probe& probe,
                                                                Suspect* out) {
  const ChordLanes chord(probe.from, probe.to);
  const float exact_root = static_cast<float>(probe.reach) * square_root(chord.scale());
  const float root = exact_root + (exact_root + chord.scale()) * 2 * root_error;
  const Floats limit(root * root);
  const Ints zero(0);
  const std::uint32_t end = probe.end;
  for (std::uint32_t start = probe.begin; start < end; start += int_lanes) {
    const Coordinates offsets = chord.offsets_of(vertices + start);
    const auto is_an_end = ((offsets.x | offsets.y) == zero) |
                           (((offsets.x ^ chord.axis().x) | (offsets.y ^ chord.axis().y)) == zero);
    std::uint64_t lanes = lane_bits<float>(chord.remoteness(offsets) <= limit) &
                          ~lane_bits<std::int32_t>(is_an_end) & low_bits(end - start);
    for (; lanes != 0; lanes &= lanes - 1) *out++ = {vertices[start + lowest_bit(lanes)], probe.chord};
  }
  return out;
}

}  // namespace
}  // namespace isohull::detail
