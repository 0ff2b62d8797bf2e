// What a diagonal does to the corners at its ends, and the cost by which diagonals are chosen.
#pragma once

#include <optional>

#include "geometry/predicates.hpp"

namespace isohull::detail {

/// A vertex of a ring, with the solid on its left.
struct Corner {
  Vertex before;
  Vertex at;
  Vertex after;

  bool is_convex() const { return turn(before, at, after) > 0; }
  /// Whether the way to `target` starts inside the solid.
  bool opens_towards(Vertex target) const {
    const bool is_left_of_next = turn(at, after, target) > 0;
    const bool is_left_of_last = turn(before, at, target) > 0;
    return is_convex() ? is_left_of_next && is_left_of_last : is_left_of_next || is_left_of_last;
  }
  /// The direction that halves its angle, 1,024 units long.
  Vertex inward() const;
};

/// One of the two corners that a diagonal makes of one.
enum class NewCorner {
  fat,    ///< The triangle with its two neighbours is higher than the clearance.
  blunt,  ///< It needs another cut.
  thin,   ///< Any piece that has it is too thin.
};

inline NewCorner new_corner(Vertex before, Vertex at, Vertex after, double clearance) {
  const auto area = static_cast<double>(turn(before, at, after));
  const std::int64_t longest = std::max(std::max(squared_distance(before, at), squared_distance(at, after)),
                                        squared_distance(before, after));
  if (area <= 0) return NewCorner::blunt;
  if (area * area > clearance * clearance * static_cast<double>(longest)) return NewCorner::fat;
  return dot(before - at, after - at) > 0 ? NewCorner::thin : NewCorner::blunt;
}

/// The worse of the two.
inline NewCorner after_cut(const Corner& corner, Vertex target, double clearance) {
  return std::max(new_corner(corner.before, corner.at, target, clearance),
                  new_corner(target, corner.at, corner.after, clearance));
}

/// A corner under about 14 degrees is a needle.
inline constexpr std::int64_t needle_length_per_width = 4;

inline bool is_needle(Vertex before, Vertex at, Vertex after) {
  const std::int64_t area = turn(before, at, after);
  return area > 0 &&
         area < (dot(before - at, after - at) + needle_length_per_width - 1) / needle_length_per_width;
}

inline bool makes_needle(const Corner& corner, Vertex target) {
  return is_needle(corner.before, corner.at, target) || is_needle(target, corner.at, corner.after);
}

// A diagonal costs its squared length, times each of these that applies.

/// Its first corner needs another cut.
inline constexpr double cost_of_another_cut = 256;
/// It also mends a hollow corner at its far end.
inline constexpr double cost_of_mending_both = 0.125;
inline constexpr double cost_of_a_needle = 8;

/// Nothing if the diagonal leaves either corner on the wrong side, or makes a thin one. Other edges may still
/// be in its way.
inline std::optional<double> cost_of_diagonal(const Corner& from, const Corner& to, double clearance) {
  if (!from.opens_towards(to.at) || !to.opens_towards(from.at)) return std::nullopt;
  const NewCorner near = after_cut(from, to.at, clearance);
  const NewCorner far = after_cut(to, from.at, clearance);
  if (near == NewCorner::thin || far == NewCorner::thin) return std::nullopt;
  const bool mends_far = far == NewCorner::fat && !to.is_convex();
  const bool has_needle = makes_needle(from, to.at) || makes_needle(to, from.at);
  return static_cast<double>(squared_distance(from.at, to.at)) * (has_needle ? cost_of_a_needle : 1) *
         (near == NewCorner::fat ? 1 : cost_of_another_cut) * (mends_far ? cost_of_mending_both : 1);
}

/// Whether the two segments cross at a point that is an end of neither.
inline bool cross_properly(Vertex from, Vertex to, Vertex start, Vertex end) {
  const auto are_opposite = [](std::int64_t a, std::int64_t b) {
    return (a < 0 && b > 0) || (a > 0 && b < 0);
  };
  return are_opposite(turn(from, to, start), turn(from, to, end)) &&
         are_opposite(turn(start, end, from), turn(start, end, to));
}

/// Whether the edge crosses the diagonal, or starts beside it and within the clearance.
inline bool obstructs(Vertex start, Vertex end, Vertex from, Vertex to, double clearance) {
  const auto across = static_cast<double>(turn(from, to, start));
  const std::int64_t along = dot(to - from, start - from);
  const std::int64_t squared_length = squared_distance(from, to);
  const bool is_near = across * across <= clearance * clearance * static_cast<double>(squared_length);
  return (is_near && along > 0 && along < squared_length) || cross_properly(from, to, start, end);
}

inline Vertex Corner::inward() const {
  constexpr double length = 1024;
  const Vertex in = scaled(at - before, length / distance(before, at));
  const Vertex out = scaled(after - at, length / distance(at, after));
  // The sum of the normals vanishes at a spike, and the difference of the edges at a straight corner.
  const Vertex normals{-in.y - out.y, in.x + out.x};
  const Vertex sum = normals + (is_convex() ? out - in : in - out);
  return scaled(sum, length / distance({}, sum));
}

}  // namespace isohull::detail
