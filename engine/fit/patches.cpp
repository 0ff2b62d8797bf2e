#include "fit/patches.hpp"

#include <cassert>
#include <cmath>

#include "geometry/predicates.hpp"

namespace isohull::detail {
namespace {

/// Where an edge meets its neighbour, which may be in the next tile.
struct Junction {
  /// 1 at the end of the edge, and -1 at its start.
  int side;
  Vertex point;
  /// The edge's other end, and its ghost on this side.
  Vertex own_end;
  Vertex own_ghost;
  /// The same of the neighbour.
  Vertex their_end;
  Vertex their_ghost;

  /// Of the turn round `point` from one vertex to another. It is over 0 the way that a convex corner turns.
  double sine(Vertex first, Vertex second) const {
    return side * static_cast<double>(turn(point, first, second)) /
           (distance(point, first) * distance(point, second));
  }

  /// An edge whose ghost is not convex stops every face. The neighbour's is not relied on for that, because
  /// the next tile may have kept an older edge.
  bool has_blind_angle() const {
    constexpr double least_convex_sine = 0.009;
    constexpr double rounding_of_cuts = 0.002;
    return sine(own_ghost, own_end) > least_convex_sine &&
           sine(own_ghost, their_end) + sine(own_end, their_ghost) > rounding_of_cuts;
  }

  /// It lies in the neighbour's direction, turned as far as the neighbour's ghost is off.
  Vertex closing_ghost() const {
    constexpr double length = 16 * units_per_pixel;
    const double scale = length / distance(point, their_end);
    const double turn_sine = side * sine(own_end, their_ghost);
    const double turn_cosine = std::sqrt(std::max(1 - turn_sine * turn_sine, 0.0));
    const Vertex way = their_end - point;
    return point + Vertex{static_cast<std::int32_t>(scale * (turn_cosine * way.x - turn_sine * way.y)),
                          static_cast<std::int32_t>(scale * (turn_sine * way.x + turn_cosine * way.y))};
  }
};

}  // namespace

void add_patches(const Chain& chain, CutChain& cut) {
  assert(cut.patches == 0 && !cut.edges.empty());
  const std::size_t count = cut.edges.size();
  const auto patch = [&](ChainEdge edge, Vertex ChainEdge::*ghost, const Junction& junction) {
    if (!junction.has_blind_angle()) return;
    edge.*ghost = junction.closing_ghost();
    cut.edges.push_back(edge);
  };
  for (std::size_t index = 0; index < count; ++index) {
    const ChainEdge edge = cut.edges[index];
    if (index == 0 && !chain.loop)
      patch(edge, &ChainEdge::prev, {-1, edge.from, edge.to, edge.prev, chain.prev, chain.points[1]});
    const ChainEdge& next = cut.edges[(index + 1) % count];
    Junction end{1, edge.to, edge.from, edge.next, next.to, next.prev};
    if (index + 1 == count && !chain.loop) {
      end.their_end = chain.next;
      end.their_ghost = chain.points[chain.points.size() - 2];
    }
    patch(edge, &ChainEdge::next, end);
  }
  cut.patches = cut.edges.size() - count;
}

}  // namespace isohull::detail
