// What each query looks for among the edges of a surface. A search has a `start`, and a `reach` that shrinks
// as it finds edges. It is shown boxes, for which it bounds the cost of any edge inside, and then edges. Ties
// are settled by the edges themselves, so the order of showing never matters.
#pragma once

#include <limits>
#include <optional>
#include <tuple>

#include "geometry/outlines.hpp"
#include "geometry/predicates.hpp"
#include "isohull/queries.hpp"
#include "query/points.hpp"

namespace isohull::detail {

using PixelBox = BoxOf<Point>;

/// The bound of a box that holds nothing of interest.
inline constexpr double no_use = std::numeric_limits<double>::infinity();

inline PixelBox box_round(Point centre, Point half_size) { return {centre - half_size, centre + half_size}; }

struct SurfaceEdge {
  Point from;
  Point to;
  TileCoord tile;
  std::uint32_t index = 0;  ///< Of its first point in its outlines.

  Point axis() const { return to - from; }
  /// As long as the edge.
  Point outward() const { return {to.y - from.y, from.x - to.x}; }

  /// At an end, it is the same for both edges that meet there.
  double squared_distance_to(Point point) const {
    const double to_an_end = std::min(squared_length(point - from), squared_length(point - to));
    return is_beside(point) ? std::min(to_an_end, squared_height_of(point)) : to_an_end;
  }
  /// Over the edge's line.
  double squared_height_of(Point point) const {
    const double height = dot(point - from, outward());
    return height * height / squared_length(axis());
  }
  bool is_beside(Point point) const { return dot(point - from, axis()) > 0 && dot(point - to, axis()) < 0; }
  bool is_in_front_of(Point point) const { return dot(point - from, outward()) < 0; }

  Point nearest_to(Point point) const {
    if (is_beside(point)) return from + dot(point - from, axis()) / squared_length(axis()) * axis();
    return dot(point - from, axis()) <= 0 ? from : to;
  }
  /// From the nearest place on the edge towards a point in the open. It is not unit.
  Point way_to(Point point) const {
    const Point way = point - nearest_to(point);
    return is_beside(point) || squared_length(way) == 0 ? outward() : way;
  }
};

template <class Search>
void show_edges(const Outlines& outlines, Span run, TileCoord tile, Search& search) {
  for (std::uint32_t index = run.first; index < run.last; ++index)
    search.consider({outlines.points[index].pixels(), outlines.points[index + 1].pixels(), tile, index});
}

/// Keeps the edge of least cost.
class LeastCost {
 public:
  explicit LeastCost(double limit) : cost_(std::min(limit, std::numeric_limits<double>::max())) {}

  bool can_use(double cost) const { return cost <= cost_; }
  const std::optional<SurfaceEdge>& edge() const { return edge_; }
  double cost() const { return cost_; }

 protected:
  void offer(const SurfaceEdge& edge, double cost, double second_cost = 0) {
    if (!can_use(cost)) return;
    if (edge_ && std::tie(cost_, second_cost_, edge_->tile.row, edge_->tile.column, edge_->index) <
                     std::tie(cost, second_cost, edge.tile.row, edge.tile.column, edge.index)) {
      return;
    }
    edge_ = edge;
    cost_ = cost;
    second_cost_ = second_cost;
  }

 private:
  std::optional<SurfaceEdge> edge_;
  double cost_;
  double second_cost_ = 0;
};

/// The cost is the squared distance. Of two edges that are nearest at their shared end, it takes the one that
/// faces the point more squarely, because that one tells rightly which side the point is on.
class NearestEdge : public LeastCost {
 public:
  NearestEdge(Point point, double max_distance) : LeastCost(max_distance * max_distance), point_(point) {}

  Point start() const { return point_; }
  PixelBox reach() const { return box_round(point_, {std::sqrt(cost()), std::sqrt(cost())}); }
  double bound(const PixelBox& box) const {
    const Point nearest{std::min(std::max(point_.x, box.low.x), box.high.x),
                        std::min(std::max(point_.y, box.low.y), box.high.y)};
    return squared_length(nearest - point_);
  }
  void consider(const SurfaceEdge& edge) {
    const double cost = edge.squared_distance_to(point_);
    if (can_use(cost)) offer(edge, cost, -edge.squared_height_of(point_));
  }

 private:
  Point point_;
};

/// A point that moves by `way` in each unit of time.
class Flight {
 public:
  Flight(Point start, Point way) : start_(start), way_(way), pace_{1 / way.x, 1 / way.y} {}

  Point start() const { return start_; }
  Point way() const { return way_; }
  Point at(double time) const { return start_ + time * way_; }
  /// How far a point is to one side of the line of flight, times the speed.
  double side_of(Point point) const { return cross(way_, point - start_); }

  /// Holds all that comes within `margin` of it until then.
  PixelBox reach(double time, double margin = 0) const {
    PixelBox box = box_round(start_, {margin, margin});
    box.include(box_round(at(time), {margin, margin}));
    return box;
  }

  /// When it first is within `margin` of the box along both axes.
  double time_to(const PixelBox& box, double margin = 0) const {
    double enters = 0;
    double leaves = no_use;
    for (const auto axis : {&Point::x, &Point::y}) {
      const double low = box.low.*axis - margin - start_.*axis;
      const double high = box.high.*axis + margin - start_.*axis;
      if (std::isinf(pace_.*axis)) {
        if (low > 0 || high < 0) return no_use;
        continue;
      }
      enters = std::max(enters, std::min(low * pace_.*axis, high * pace_.*axis));
      leaves = std::min(leaves, std::max(low * pace_.*axis, high * pace_.*axis));
    }
    return enters <= leaves ? enters : no_use;
  }

 private:
  Point start_;
  Point way_;
  Point pace_;
};

/// The cost is the time at which a point passes into the solid.
class FirstCrossing : public LeastCost {
 public:
  FirstCrossing(const Flight& flight, double most_time) : LeastCost(most_time), flight_(flight) {}

  Point start() const { return flight_.start(); }
  PixelBox reach() const { return flight_.reach(cost()); }
  double bound(const PixelBox& box) const { return flight_.time_to(box); }
  /// Each vertex is put on one side of the ray, the same for both its edges, so no ray slips between them.
  void consider(const SurfaceEdge& edge) {
    if (!(flight_.side_of(edge.from) >= 0 && flight_.side_of(edge.to) < 0)) return;
    const double time = dot(edge.from - flight_.start(), edge.outward()) / dot(flight_.way(), edge.outward());
    if (time >= 0) offer(edge, time);
  }

 private:
  Flight flight_;
};

/// The cost is the time, up to 1, at which a circle whose centre starts in the open runs into an edge.
class FirstTouch : public LeastCost {
 public:
  FirstTouch(const Flight& flight, double radius)
      : LeastCost(1), flight_(flight), radius_(radius), half_lane_(radius * length_of(flight.way())) {}

  Point start() const { return flight_.start(); }
  PixelBox reach() const { return flight_.reach(cost(), radius_); }
  double bound(const PixelBox& box) const { return flight_.time_to(box, radius_); }
  void consider(const SurfaceEdge& edge) {
    // Only an edge that faces the circle, and reaches into its lane, can stop it. A corner that does has such
    // an edge.
    const double from_side = flight_.side_of(edge.from);
    const double to_side = flight_.side_of(edge.to);
    if (std::min({from_side - to_side, from_side + half_lane_, half_lane_ - to_side}) <= 0) return;
    const double squared_gap = edge.squared_distance_to(flight_.start());
    if (squared_gap > radius_ * radius_) {
      const double time = std::min({time_to_face(edge), time_to_corner(edge.from), time_to_corner(edge.to)});
      if (can_use(time)) offer(edge, time, edge.squared_distance_to(flight_.at(time)));
    } else if (is_closing_on(edge)) {
      offer(edge, 0, squared_gap);
    }
  }

 private:
  /// The far side of a thin wall does not count, since the near side comes first.
  bool is_closing_on(const SurfaceEdge& edge) const {
    return !edge.is_in_front_of(flight_.start()) && dot(flight_.way(), edge.way_to(flight_.start())) < 0;
  }

  double time_to_face(const SurfaceEdge& edge) const {
    const double closing = -dot(flight_.way(), edge.outward());
    const double height = dot(flight_.start() - edge.from, edge.outward());
    if (closing <= 0 || height < 0) return no_use;
    const double time = std::max((height - radius_ * length_of(edge.axis())) / closing, 0.0);
    return edge.is_beside(flight_.at(time)) ? time : no_use;
  }

  double time_to_corner(Point corner) const {
    const double ahead = dot(corner - flight_.start(), flight_.way());
    const double side = flight_.side_of(corner);
    if (ahead <= 0 || std::abs(side) >= half_lane_) return no_use;
    const double half_chord = std::sqrt((half_lane_ - side) * (half_lane_ + side));
    return std::max((ahead - half_chord) / squared_length(flight_.way()), 0.0);
  }

  Flight flight_;
  double radius_;
  double half_lane_;  ///< The radius, in the measure of `Flight::side_of`.
};

/// Stops at the first edge that meets a turned box. It tests the box's two axes and the edge's normal.
class EdgeInBox {
 public:
  EdgeInBox(Point centre, Point half_size, Point axis)
      : centre_(centre),
        half_size_(half_size),
        axis_(axis),
        reach_{std::abs(axis.x) * half_size.x + std::abs(axis.y) * half_size.y,
               std::abs(axis.y) * half_size.x + std::abs(axis.x) * half_size.y} {}

  bool is_found() const { return is_found_; }
  Point start() const { return centre_; }
  PixelBox reach() const { return box_round(centre_, is_found_ ? Point() : reach_); }
  bool can_use(double cost) const { return !is_found_ && cost != no_use; }
  double bound(const PixelBox& box) const {
    return is_clear(box.low - centre_, box.high - centre_, reach_) ? no_use : 0;
  }
  void consider(const SurfaceEdge& edge) {
    const Point from = in_own_frame(edge.from);
    const Point to = in_own_frame(edge.to);
    if (is_clear(from, to, half_size_)) return;
    const Point way = to - from;
    is_found_ |=
        std::abs(cross(way, from)) <= std::abs(way.x) * half_size_.y + std::abs(way.y) * half_size_.x;
  }

 private:
  /// Whether both points lie beyond one side of an upright box round (0, 0).
  static bool is_clear(Point a, Point b, Point half) {
    return std::min(a.x, b.x) > half.x || std::max(a.x, b.x) < -half.x || std::min(a.y, b.y) > half.y ||
           std::max(a.y, b.y) < -half.y;
  }
  Point in_own_frame(Point point) const {
    return {dot(axis_, point - centre_), cross(axis_, point - centre_)};
  }

  Point centre_;
  Point half_size_;
  Point axis_;
  Point reach_;
  bool is_found_ = false;
};

}  // namespace isohull::detail
