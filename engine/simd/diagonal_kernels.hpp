// Vector kernels that choose and check the diagonals of a ring, by the rules of geometry/corners.hpp.
// Products of two coordinates are exact in doubles, and no other product is added to anything, so fused
// multiply-adds change nothing. Included by vector_kernels.cpp only.
#pragma once

#include "geometry/corners.hpp"
#include "simd/extent_kernels.hpp"

namespace isohull::detail {
namespace {

/// A double from this up to twice this holds a whole number in its low bits.
constexpr double whole_number_base = 0x1p52;

using Offsets = OffsetLoader::Offsets;

ISOHULL_ALWAYS_INLINE Offsets operator-(Offsets a, Offsets b) { return {a.x - b.x, a.y - b.y}; }
ISOHULL_ALWAYS_INLINE Reals cross(Offsets a, Offsets b) { return a.x * b.y - a.y * b.x; }
ISOHULL_ALWAYS_INLINE Reals dot(Offsets a, Offsets b) { return a.x * b.x + a.y * b.y; }

inline Reals real_lane_numbers() {
  alignas(64) static constexpr double numbers[] = {0, 1, 2, 3, 4, 5, 6, 7};
  return load<double>(numbers);
}

inline double smallest_lane(Reals lanes) { return -largest_lane(-lanes); }

/// `new_corner`, between a diagonal and an edge that both point away from the corner.
struct NewCorners {
  ISOHULL_ALWAYS_INLINE NewCorners(Reals area, Offsets edge, Offsets diagonal, Reals squared_length,
                                   Reals squared_clearance) {
    const Reals zero(0.0);
    const Reals along = dot(edge, diagonal);
    const Reals squared_edge = dot(edge, edge);
    const Reals squared_chord = squared_edge + squared_length - (along + along);
    const Reals least =
        squared_clearance * xsimd::max(xsimd::max(squared_edge, squared_length), squared_chord);
    is_convex = area > zero;
    is_fat = is_convex & (area * area > least);
    is_not_thin = (xsimd::min(area, along) <= zero) | is_fat;
    is_needle = is_convex & (area * Reals(static_cast<double>(needle_length_per_width)) < along);
  }

  Truths<double> is_convex;
  Truths<double> is_fat;
  Truths<double> is_not_thin;
  Truths<double> is_needle;
};

/// `opens_towards`, `after_cut` and `makes_needle`. The edges lead to the corner's neighbours.
struct CutCorners {
  ISOHULL_ALWAYS_INLINE CutCorners(Offsets back, Offsets forth, Offsets diagonal, Reals squared_length,
                                   Reals squared_clearance) {
    const NewCorners last(cross(diagonal, back), back, diagonal, squared_length, squared_clearance);
    const NewCorners next(cross(forth, diagonal), forth, diagonal, squared_length, squared_clearance);
    was_hollow = cross(forth, back) <= Reals(0.0);
    const Truths<double> opens =
        (last.is_convex & next.is_convex) | (was_hollow & (last.is_convex | next.is_convex));
    is_allowed = opens & last.is_not_thin & next.is_not_thin;
    are_fat = last.is_fat & next.is_fat;
    has_needle = last.is_needle | next.is_needle;
  }

  Truths<double> was_hollow;
  Truths<double> is_allowed;
  Truths<double> are_fat;
  Truths<double> has_needle;
};

inline DiagonalKey cheapest_diagonal(const DiagonalSearch& search) {
  const Vertex* const ring = search.ring;
  const OffsetLoader offsets(ring[search.from]);
  const Offsets back = offsets((ring + search.from)[-1]);
  const Offsets forth = offsets(ring[search.from + 1]);
  const Reals squared_clearance(search.clearance * search.clearance);
  const Reals squared_shortest(search.shortest * search.shortest);
  const Reals size(static_cast<double>(search.size));
  const Reals from(static_cast<double>(search.from));
  const Reals least_apart(static_cast<double>(search.least_apart));
  const Reals above(same_bits<double>(search.above));
  const Reals none(same_bits<double>(no_diagonal));
  const Reals one(1.0);
  const Offsets origin{Reals(0.0), Reals(0.0)};

  Reals best = none;
  Reals index = real_lane_numbers();
  for (const Vertex* points = ring; points < ring + search.size; points += real_lanes) {
    const Offsets target = offsets(points);
    const Reals squared_length = dot(target, target);
    const CutCorners near(back, forth, target, squared_length, squared_clearance);
    const CutCorners far(offsets(points - 1) - target, offsets(points + 1) - target, origin - target,
                         squared_length, squared_clearance);
    const Reals cost = squared_length * xsimd::select(near.are_fat, one, Reals(cost_of_another_cut)) *
                       xsimd::select(far.are_fat & far.was_hollow, Reals(cost_of_mending_both), one) *
                       xsimd::select(near.has_needle | far.has_needle, Reals(cost_of_a_needle), one);
    const Words index_bits = same_bits<Words>(index + Reals(whole_number_base)) & Words(diagonal_end_mask);
    const auto key = same_bits<Reals>((same_bits<Words>(cost) & Words(~diagonal_end_mask)) | index_bits);

    const Reals apart = xsimd::max(index - from, from - index);
    const Truths<double> is_asked = (index < size) & (xsimd::min(apart, size - apart) >= least_apart) &
                                    (squared_length > squared_shortest) & (key > above);
    best = xsimd::min(best, xsimd::select(is_asked & near.is_allowed & far.is_allowed, key, none));
    index += Reals(static_cast<double>(real_lanes));
  }
  return same_bits<DiagonalKey>(smallest_lane(best));
}

inline bool is_clear(const EdgeList& edges, Vertex from, Vertex to, double clearance) {
  const OffsetLoader offsets(from);
  const Offsets diagonal = offsets(to);
  const Reals squared_length = dot(diagonal, diagonal);
  const Reals nearest = Reals(clearance * clearance) * squared_length;
  const Reals zero(0.0);
  for (std::uint32_t first = 0; first < edges.count; first += real_lanes) {
    const Offsets start = offsets(edges.starts + first);
    const Offsets end = offsets(edges.ends + first);
    const Reals start_side = cross(diagonal, start);
    const Reals end_side = cross(diagonal, end);
    const Reals from_side = cross(start, end);
    const Reals to_side = from_side + start_side - end_side;
    const Reals along = dot(diagonal, start);
    const Truths<double> crosses = xsimd::max(start_side * end_side, from_side * to_side) < zero;
    const Truths<double> grazes =
        (start_side * start_side <= nearest) & (along > zero) & (along < squared_length);
    if ((lane_bits<double>(crosses | grazes) & low_bits(edges.count - first)) != 0) return false;
  }
  return true;
}

inline DiscTouches grow_disc(GrowingDisc disc, const Vertex* points, const Span* runs, std::size_t count) {
  const OffsetLoader offsets(disc.start);
  const Offsets direction{Reals(static_cast<double>(disc.direction.x)),
                          Reals(static_cast<double>(disc.direction.y))};
  const Reals tiny(GrowingDisc::tiny);
  const Reals never(HUGE_VAL);
  Reals first = never;
  Reals second = never;
  Reals first_point(0.0);
  for (const Span* run = runs; run != runs + count; ++run) {
    const Reals end(static_cast<double>(run->last));
    Reals index = real_lane_numbers() + Reals(static_cast<double>(run->first));
    for (std::uint32_t point = run->first; point < run->last; point += real_lanes) {
      const Offsets offset = offsets(points + point);
      const Reals any_size = (dot(offset, offset) + tiny) / xsimd::max(dot(offset, direction), tiny * tiny);
      const Reals size = xsimd::select(index < end, any_size, never);
      second = xsimd::min(second, xsimd::max(size, first));
      first_point = xsimd::select(size < first, index, first_point);
      first = xsimd::min(first, size);
      index += Reals(static_cast<double>(real_lanes));
    }
  }
  const double least = smallest_lane(first);
  const Truths<double> has_least = first == Reals(least);
  const double point = largest_lane(xsimd::select(has_least, first_point, Reals(0.0)));
  const bool is_tie = count_bits(lane_bits<double>(has_least)) > 1;
  return {least, is_tie ? least : smallest_lane(xsimd::select(has_least, second, first)),
          static_cast<std::uint32_t>(point)};
}

}  // namespace
}  // namespace isohull::detail
