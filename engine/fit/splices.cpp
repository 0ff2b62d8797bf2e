// A splice starts as the old edges under a body, and grows at both ends until it can be joined to the new
// chain without a kink. A kept edge keeps its old ghosts, so at a joint its ghost may be a few degrees off
// its real neighbour. patches.hpp says what is done where that would let a body in.
#include "fit/splices.hpp"

#include <optional>

#include "geometry/box2d_limits.hpp"
#include "geometry/sorting.hpp"

namespace isohull::detail {
namespace {

struct Foot {
  /// How far along the segment the nearest point is, from 0 to 1.
  double share;
  double distance;
};

Foot foot_on_segment(Vertex point, Vertex from, Vertex to) {
  const Vertex way = to - from;
  const Vertex offset = point - from;
  if (dot(offset, way) <= 0) return {0, distance(point, from)};
  if (dot(offset, way) >= dot(way, way)) return {1, distance(point, to)};
  return {static_cast<double>(dot(offset, way)) / static_cast<double>(dot(way, way)),
          std::abs(static_cast<double>(cross(way, offset))) / distance(from, to)};
}

/// Whether a ghost is nearly in the direction of the true neighbour.
bool is_fair_ghost(Vertex end, Vertex ghost, Vertex neighbour) {
  constexpr double largest_sine = 0.2;
  const auto area = static_cast<double>(turn(end, ghost, neighbour));
  return dot(ghost - end, neighbour - end) > 0 &&
         std::abs(area) <= largest_sine * distance(end, ghost) * distance(end, neighbour);
}

struct ChainPlace {
  std::size_t chain;
  double along;
};

/// Compares one old chain with the new ones. Vertex i is where its edge i starts.
class ChainMatcher {
 public:
  ChainMatcher(std::span<const Chain> chains, std::span<const ChainEdge> edges, const Options& options)
      : chains_(chains),
        edges_(edges),
        limits_(options.pixels_per_meter, options.tile + 1),
        reach_(keeping_distance(options) * units_per_pixel),
        places_(edges.size() + 1) {}

  template <class IsWanted>
  void add_splices(const IsWanted& is_wanted, std::vector<std::vector<Splice>>& splices) {
    std::size_t earliest = 0;
    for (std::size_t edge = 0; edge < edges_.size(); ++edge) {
      if (!is_wanted(edges_[edge]) || !still_holds(edge)) continue;
      std::size_t first = edge;
      std::size_t end = edge + 1;
      while (first > earliest && !can_start_at(first) && still_holds(first - 1)) --first;
      while (end < edges_.size() && (is_wanted(edges_[end]) || !can_end_at(end)) && still_holds(end)) ++end;
      edge = end - 1;
      earliest = end;
      while (first < end && !can_start_at(first)) ++first;
      while (first < end && !can_end_at(end)) --end;
      if (first == end) continue;
      const ChainPlace start = *place_of(first);
      const double end_along = after(start, place_of(end)->along);
      splices[start.chain].push_back({start.along, end_along, edges_.subspan(first, end - first)});
    }
  }

 private:
  struct Sought {
    bool is_known = false;
    std::optional<ChainPlace> place;
  };

  const std::optional<ChainPlace>& place_of(std::size_t vertex) {
    Sought& sought = places_[vertex];
    if (sought.is_known) return sought.place;
    const ChainEdge& edge = edges_[std::min(vertex, edges_.size() - 1)];
    sought = {true, vertex < edges_.size() ? nearest_place(edge.prev, edge.from, edge.to)
                                           : nearest_place(edge.from, edge.to, edge.next)};
    return sought.place;
  }

  /// The place on the new chains that is nearest to `point`, if any is in reach. It passes over edges that
  /// run against the old outline, because they are the far side of a thin wall.
  std::optional<ChainPlace> nearest_place(Vertex before, Vertex point, Vertex beyond) const {
    std::optional<ChainPlace> nearest;
    double least = reach_;
    for (std::size_t index = 0; index < chains_.size(); ++index) {
      const Chain& chain = chains_[index];
      for (std::size_t edge = 0; edge < edge_count(chain); ++edge) {
        const Vertex from = chain.points[edge];
        const Vertex to = vertex_at(chain, edge + 1);
        if (dot(to - from, point - before) <= 0 && dot(to - from, beyond - point) <= 0) continue;
        const Foot foot = foot_on_segment(point, from, to);
        if (foot.distance >= least) continue;
        least = foot.distance;
        nearest = {index, static_cast<double>(edge) + foot.share};
      }
    }
    return nearest;
  }

  /// `along`, counted so that it does not come before `start`. On a loop, that may add one whole round.
  double after(ChainPlace start, double along) const {
    const Chain& chain = chains_[start.chain];
    return chain.loop && along < start.along ? along + static_cast<double>(edge_count(chain)) : along;
  }

  /// Whether a stretch of one new chain lies along the whole edge, and is of its material.
  bool still_holds(std::size_t index) {
    const ChainEdge& edge = edges_[index];
    const std::optional<ChainPlace> start = place_of(index);
    const std::optional<ChainPlace> end = place_of(index + 1);
    if (!start || !end || start->chain != end->chain) return false;
    const Chain& chain = chains_[start->chain];
    const double end_along = after(*start, end->along);
    if (end_along < start->along) return false;
    const auto first = static_cast<std::size_t>(start->along);
    for (std::size_t passed = first; static_cast<double>(passed) < end_along; ++passed) {
      if (material_at(chain, passed) != edge.material) return false;
      if (passed > first && foot_on_segment(vertex_at(chain, passed), edge.from, edge.to).distance >= reach_)
        return false;
    }
    return true;
  }

  bool can_join(Vertex end, Vertex ghost, Vertex neighbour) const {
    return limits_.is_chain_edge(end, neighbour) && is_fair_ghost(end, ghost, neighbour);
  }

  bool can_start_at(std::size_t vertex) {
    const ChainEdge& edge = edges_[vertex];
    const auto [index, along] = *place_of(vertex);
    const Chain& chain = chains_[index];
    if (!chain.loop && along == 0)
      return edge.from == chain.points.front() && can_join(edge.from, edge.prev, chain.prev);
    const auto ahead = static_cast<std::size_t>(std::ceil(along));
    return can_join(edge.from, edge.prev, vertex_at(chain, ahead + chain.points.size() - 1));
  }

  bool can_end_at(std::size_t vertex) {
    const ChainEdge& edge = edges_[vertex - 1];
    const auto [index, along] = *place_of(vertex);
    const Chain& chain = chains_[index];
    const auto behind = static_cast<std::size_t>(along);
    if (!chain.loop && behind == edge_count(chain))
      return edge.to == chain.points.back() && can_join(edge.to, edge.next, chain.next);
    return can_join(edge.to, edge.next, vertex_at(chain, behind + 1));
  }

  std::span<const Chain> chains_;
  std::span<const ChainEdge> edges_;
  Box2dLimits limits_;
  double reach_;
  /// The place of each old vertex on the new chains. Each is found when it is first needed, and most never
  /// are.
  std::vector<Sought> places_;
};

/// Whether no two splices overlap, and the edges between them are long enough. Each was found without regard
/// to the others.
bool are_splices_apart(std::span<const Splice> splices, const Chain& chain, const Options& options) {
  const Box2dLimits limits(options.pixels_per_meter, options.tile + 1);
  for (std::size_t index = 0; index < splices.size(); ++index) {
    const bool is_last = index + 1 == splices.size();
    if (is_last && !chain.loop) break;
    const Splice& next = splices[is_last ? 0 : index + 1];
    const double next_start = next.start + (is_last ? static_cast<double>(edge_count(chain)) : 0);
    if (next_start <= splices[index].end ||
        !limits.is_chain_edge(splices[index].edges.back().to, next.edges[0].from))
      return false;
  }
  return true;
}

}  // namespace

double keeping_distance(const Options& options) {
  // The old and the new outline each stay within epsilon of the ground, but are seldom twice that apart.
  constexpr double epsilons = 1.5;
  constexpr double rounding_of_cuts = 2.0 / units_per_pixel;
  return rounding_of_cuts + (options.outline == OutlineStyle::blocky ? 0 : epsilons * options.epsilon);
}

std::vector<std::vector<Splice>> find_splices(std::span<const Chain> chains, std::span<CutChain> replaced,
                                              std::span<const Extent> bodies, const Options& options) {
  const auto is_wanted = [&](const ChainEdge& edge) {
    const Extent extent = edge.extent();
    return std::ranges::any_of(bodies, [&](const Extent& body) { return body.overlaps(extent); });
  };
  std::vector<std::vector<Splice>> splices(chains.size());
  for (CutChain& old : replaced) {
    const auto wanted = std::ranges::find_if(old.edges, is_wanted);
    if (wanted == old.edges.end()) continue;
    if (old.loop) {
      // A run cannot grow past the ends of the list, so they go to the far side of the loop.
      const auto far_side = (wanted - old.edges.begin() + std::ssize(old.edges) / 2) % std::ssize(old.edges);
      std::rotate(old.edges.begin(), old.edges.begin() + far_side, old.edges.end());
      std::rotate(old.edges.begin(), std::ranges::find_if_not(old.edges, is_wanted), old.edges.end());
    }
    ChainMatcher(chains, old.edges, options).add_splices(is_wanted, splices);
  }
  for (std::size_t chain = 0; chain < chains.size(); ++chain) {
    sort_stably(splices[chain], {}, &Splice::start);
    if (!are_splices_apart(splices[chain], chains[chain], options)) splices[chain].clear();
  }
  return splices;
}

}  // namespace isohull::detail
