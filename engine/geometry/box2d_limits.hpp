// Box2D's tolerances, in the units of baked vertices.
//
// Box2D 3 welds hull points closer than four linear slops (2 cm) and drops those within two (1 cm) of their
// neighbours' chord. Box2D 2.4 asks less of polygons, and both need chain edges longer than one slop.
#pragma once

#include <array>
#include <span>

#include "geometry/predicates.hpp"

namespace isohull::detail {

class Box2dLimits {
 public:
  /// No vertex is further than `extent` px along an axis from its body's origin.
  Box2dLimits(double pixels_per_meter, int extent) {
    const double centimetre = pixels_per_meter * units_per_pixel / 100;
    // Box2D sees floats, so the limits must still hold at the far end. Rounding two vertices there changes a
    // distance or a height by under 1.5 steps of a float, and Box2D's own arithmetic by as much again.
    const double float_step = 0x1p-23 * extent * units_per_pixel;
    const double margin = centimetre / 1024 + 3 * float_step;
    shortest_edge_ = centimetre + margin;
    shortest_gap_ = 2 * centimetre + margin;
    longest_drift_ = std::max(2 * centimetre, 1.6 * shortest_edge_);
  }

  /// How far fitting may move an outline: 2 cm, unless the body is over 5 km long and floats are too coarse.
  double longest_drift() const { return longest_drift_; }
  /// A chain's edges must be longer than this.
  double shortest_edge() const { return shortest_edge_; }
  /// A polygon's vertices must be further apart than this.
  double shortest_gap() const { return shortest_gap_; }

  bool is_chain_edge(Vertex a, Vertex b) const { return are_beyond(a, b, shortest_edge_); }
  bool are_apart(Vertex a, Vertex b) const { return are_beyond(a, b, shortest_gap_); }

  /// Whether a polygon's corner is far enough from the chord of its neighbours.
  bool is_sharp(Vertex before, Vertex corner, Vertex after) const {
    const auto area = static_cast<double>(turn(before, corner, after));
    return area * area >
           shortest_edge_ * shortest_edge_ * static_cast<double>(squared_distance(before, after));
  }

  /// For a strictly convex polygon with positive area. Two sharp corners that are not neighbours are always
  /// far enough apart, because each lies beyond the chord that cuts the other off.
  bool accepts(std::span<const Vertex> polygon) const {
    Vertex before = polygon[polygon.size() - 2];
    Vertex corner = polygon.back();
    for (const Vertex after : polygon) {
      if (!is_sharp(before, corner, after) || !are_apart(corner, after)) return false;
      before = corner;
      corner = after;
    }
    return true;
  }

  /// The same for a triangle, whose flattest corner faces its longest side.
  bool accepts_triangle(Vertex a, Vertex b, Vertex c) const {
    const std::array sides{squared_distance(a, b), squared_distance(b, c), squared_distance(c, a)};
    const std::int64_t shortest = std::min(std::min(sides[0], sides[1]), sides[2]);
    const std::int64_t longest = std::max(std::max(sides[0], sides[1]), sides[2]);
    const auto area = static_cast<double>(turn(a, b, c));
    return area * area > shortest_edge_ * shortest_edge_ * static_cast<double>(longest) &&
           static_cast<double>(shortest) > shortest_gap_ * shortest_gap_;
  }

 private:
  static bool are_beyond(Vertex a, Vertex b, double distance) {
    return static_cast<double>(squared_distance(a, b)) > distance * distance;
  }

  double longest_drift_;
  double shortest_edge_;
  double shortest_gap_;
};

}  // namespace isohull::detail
