// Distances from a chord of up to about 100 px, in exact integers. Included by vector_kernels.cpp only.
//
// Nearly all chords are that short, and nearly all have their points beside them, not beyond an end. The
// distance is then one dot product with the chord's normal. The rest are for long_chord_kernels.hpp.
#pragma once

#include "simd/kernels.hpp"
#include "simd/pair_lanes.hpp"

namespace isohull::detail {
namespace {

/// The square of 112 px, which leaves room within `pair_limit` for points 60 px to the side.
constexpr std::uint32_t longest_short_chord = (112 * units_per_pixel) * (112 * units_per_pixel);

/// The point with the highest score among some, the first on a tie.
struct TopScore {
  std::int64_t score;
  std::uint32_t place;
};

/// `score(offsets)` must give 0 for an offset of 0, which stands in for points past the end.
template <class Score>
ISOHULL_ALWAYS_INLINE TopScore find_top_score(const PairLoader& load_offsets, const Vertex* points,
                                              std::uint32_t count, const Score& score) {
  // From the last points to the first, so that only the first step is partial. Places are negated.
  std::uint32_t start = (count - 1) / pair_lanes * pair_lanes;
  Pairs place = Pairs(-static_cast<std::int32_t>(start)) - Pairs::load_aligned(pair_order);
  const PairTruths is_inside = place > Pairs(-static_cast<std::int32_t>(count));
  Pairs best = score(load_offsets(points + start) & same_bits<Pairs>(is_inside));
  Pairs best_place = place;
  while (start > 0) {
    start -= pair_lanes;
    place = place + Pairs(std::int32_t{pair_lanes});
    const Pairs scores = score(load_offsets(points + start));
    best_place = xsimd::select(best > scores, best_place, place);
    best = xsimd::max(best, scores);
  }
  const Pairs top = spread_largest(best);
  const Pairs last_of_all(-static_cast<std::int32_t>(count));
  const Pairs top_place = spread_largest(xsimd::select(best == top, best_place, last_of_all));
  return {first_lane(top), static_cast<std::uint32_t>(-first_lane(top_place))};
}

/// One span's points, and the ends of its chord.
struct SpanPoints {
  const Vertex* all;
  std::uint32_t begin;
  std::uint32_t count;
  const Vertex& from;
  const Vertex& to;
};

/// Measures spans against one tolerance, if they are short enough.
class ShortChordGauge {
 public:
  explicit ShortChordGauge(std::int64_t tolerance) {
    const std::int64_t clamped = tolerance < pair_limit ? tolerance : pair_limit;
    squared_tolerance_ = tolerance == always_split ? -1 : clamped * clamped;
  }

  /// Returns whether it could. If not, `found` means nothing.
  ISOHULL_ALWAYS_INLINE bool measure(const SpanPoints& span, Deviation& found) const {
    const PairLoader load_offsets(span.from);
    const Pairs axis = load_offsets.in_every_lane(span.to);
    const Pairs squared_lengths = dot_products(axis, axis);
    const std::int64_t squared_length = static_cast<std::uint32_t>(first_lane(squared_lengths));
    if (squared_length > longest_short_chord) return false;
    if (squared_length == 0) return measure_from_point(span, found);

    const Pairs normal = perpendicular(axis);
    Pairs most_along = squared_lengths;
    const TopScore top = find_top_score(load_offsets, span.all + span.begin, span.count, [&](Pairs offsets) {
      most_along = unsigned_max(most_along, dot_products(offsets, axis));
      return xsimd::abs(dot_products(offsets, normal));
    });
    const std::int64_t remoteness = top.score * top.score;
    const float depth = static_cast<float>(top.score) / square_root(static_cast<float>(squared_length));
    found = {span.begin + top.place, depth * depth_margin, remoteness > squared_tolerance_ * squared_length};

    const bool are_all_beside = pair_bits(most_along == squared_lengths) == low_bits(pair_lanes);
    const bool is_none_clamped = remoteness < (pair_limit * pair_limit - squared_length) * squared_length;
    return are_all_beside && is_none_clamped;
  }

 private:
  bool measure_from_point(const SpanPoints& span, Deviation& found) const {
    const Pairs clamped(std::int32_t{pair_limit * pair_limit});
    Pairs most = clamped - Pairs(1);
    const TopScore top =
        find_top_score(PairLoader(span.from), span.all + span.begin, span.count, [&](Pairs offsets) {
          most = unsigned_max(most, dot_products(offsets, offsets));
          return dot_products(offsets, offsets);
        });
    const float depth = square_root(static_cast<float>(top.score));
    found = {span.begin + top.place, depth * depth_margin, top.score > squared_tolerance_};
    return pair_bits(most == clamped - Pairs(1)) == low_bits(pair_lanes);
  }

  std::int64_t squared_tolerance_;
};

/// Appends the vertices in the rectangle that holds all within reach. Returns null if the chord is too long.
inline Suspect* find_suspects_of_short_chord(const Vertex* vertices, const Probe& probe, Suspect* out) {
  constexpr std::uint32_t longest_reach = 8 * units_per_pixel;  // So that no clamped offset is in reach.
  const PairLoader load_offsets(probe.from);
  const Pairs axis = load_offsets.in_every_lane(probe.to);
  const Pairs squared_lengths = dot_products(axis, axis);
  const auto squared_length = static_cast<std::uint32_t>(first_lane(squared_lengths));
  if (squared_length == 0 || squared_length > longest_short_chord || probe.reach > longest_reach)
    return nullptr;

  const Pairs normal = perpendicular(axis);
  const float length = square_root(static_cast<float>(squared_length));
  const Pairs margin(static_cast<std::int32_t>(static_cast<float>(probe.reach) * length * depth_margin) + 1);
  const std::uint32_t end = probe.end;
  for (std::uint32_t start = probe.begin; start < end; start += pair_lanes) {
    const Pairs offsets = load_offsets(vertices + start);
    const Pairs along = dot_products(offsets, axis);
    const Pairs beyond_ends = xsimd::max(Pairs(0) - along, along - squared_lengths);
    const Pairs outside = xsimd::max(xsimd::abs(dot_products(offsets, normal)), beyond_ends);
    const PairTruths is_inside =
        Pairs(static_cast<std::int32_t>(end - start)) > Pairs::load_aligned(pair_order);
    const PairTruths is_an_end = (offsets == Pairs(0)) | (offsets == axis);
    std::uint64_t lanes = pair_bits((margin > outside) & is_inside) & ~pair_bits(is_an_end);
    for (; lanes != 0; lanes &= lanes - 1) {
      *out++ = {vertices[start + static_cast<std::uint32_t>(pair_order[lowest_bit(lanes)])], probe.chord};
    }
  }
  return out;
}

}  // namespace
}  // namespace isohull::detail
