#include "fit/fitter.hpp"

#include <array>
#include <cmath>

namespace isohull {
namespace {

double distance_to(Vertex from, Vertex to, Vertex point) {
  const Segment segment(from, to);
  return std::sqrt(static_cast<double>(segment.remoteness(point)) / static_cast<double>(segment.scale()));
}

/// Edges included. The triangle may be flat, or turn either way.
bool is_in_triangle(Vertex a, Vertex b, Vertex c, Vertex point) {
  const auto [least, most] = std::minmax({turn(a, b, point), turn(b, c, point), turn(c, a, point)});
  if (least == 0 && most == 0) return dot(a - point, b - point) <= 0 || dot(b - point, c - point) <= 0;
  return least >= 0 || most <= 0;
}

bool has_work(const Box2dLimits& limits, const Outlines& outlines) {
  return std::ranges::any_of(outlines.paths, [&](Span path) {
    const std::span<const Vertex> points = outlines.view(path);
    const auto are_close = [&](Vertex a, Vertex b) { return !limits.are_apart(a, b); };
    return (path.edges() == 3 && outlines.is_ring(path)) ||
           std::ranges::adjacent_find(points, are_close) != points.end();
  });
}

}  // namespace

void Fitter::fit(const Box2dLimits& limits, Outlines& outlines, DropCount& dropped) {
  has_changed_ = has_work(limits, outlines);
  if (!has_changed_) return;
  limits_ = &limits;
  dropped_ = &dropped;
  load(outlines);
  lengthen_edges(limits.shortest_edge(), true);
  lengthen_edges(limits.shortest_gap(), false);
  store(outlines);
}

void Fitter::load(const Outlines& outlines) {
  nodes_.clear();
  sizes_.clear();
  double length = 0;
  for (const Span path : outlines.paths) {
    const auto number = static_cast<Index>(sizes_.size());
    for (Index i = path.first; i <= path.last; ++i) {
      nodes_.push_back({outlines.points[i], i - 1, i + 1, number, 0, true});
      if (i > path.first) length += distance(outlines.points[i - 1], outlines.points[i]);
    }
    const bool is_ring = outlines.is_ring(path);
    nodes_[path.first].prev = is_ring ? path.last - 1 : none;
    nodes_[path.last].next = none;
    if (is_ring) nodes_[path.last - 1].next = path.first;
    nodes_[path.last].is_alive = !is_ring;
    sizes_.push_back(path.edges() + (is_ring ? 0 : 1));
  }

  Loop serial;
  const std::span<const Vertex> points = outlines.points;
  const auto spacing = static_cast<std::int64_t>(length / static_cast<double>(points.size()));
  grid_.build(bounding_box(points), std::array{points}, spacing, serial);
  // Only the grid's layout is used: its slots are given to nodes, which unlike vertices can move and die.
  node_in_slot_.resize(points.size());
  filled_.assign(grid_.cell_count(), 0);
  for (Index node = 0; node < points.size(); ++node) {
    const std::uint32_t cell = grid_.cell_of(points[node]);
    node_in_slot_[grid_.start_of(cell) + filled_[cell]++] = node;
  }
  first_places_ = points;
  farthest_move_ = 0;
}

/// Shortest first, in passes, because a cut can leave a short edge or make room for one that was blocked.
void Fitter::lengthen_edges(double shortest, bool is_required) {
  const auto is_short = [&](Index edge) {
    return nodes_[edge].is_alive && nodes_[edge].next != none &&
           static_cast<double>(squared_length(edge)) <= shortest * shortest;
  };
  constexpr int most_passes = 64;
  bool has_progressed = true;
  for (int pass = 0; pass < most_passes && has_progressed; ++pass) {
    short_edges_.clear();
    for (Index edge = 0; edge < nodes_.size(); ++edge) {
      if (is_short(edge)) short_edges_.push_back({squared_length(edge), edge});
    }
    std::ranges::sort(short_edges_);
    has_progressed = false;
    for (const ShortEdge& edge : short_edges_) {
      // An edge that has grown waits for the next pass, so that no one edge eats its way along the outline.
      if (is_short(edge.node) && squared_length(edge.node) == edge.squared_length) {
        has_progressed |= lengthen(edge.node, is_required);
      }
    }
  }
}

bool Fitter::lengthen(Index edge, bool is_required) {
  const Index end = nodes_[edge].next;
  const double gap = limits_->shortest_gap();
  std::array cuts{removal(end, is_required), removal(edge, is_required), slide(end, true, gap),
                  slide(edge, false, gap),   std::optional<Cut>(),       std::optional<Cut>()};
  if (is_required) {
    cuts[4] = slide(end, true, limits_->shortest_edge());
    cuts[5] = slide(edge, false, limits_->shortest_edge());
  }
  while (true) {
    std::optional<Cut>& cheapest =
        *std::ranges::min_element(cuts, {}, [](const auto& cut) { return cut ? cut->cost : HUGE_VAL; });
    if (!cheapest) return is_required && remove_small_ring(edge);
    if (std::max(cheapest->drift_before, cheapest->drift_after) < 2 * limits_->centimetre() &&
        is_clear(*cheapest)) {
      apply(*cheapest);
      return true;
    }
    cheapest.reset();
  }
}

/// A cut costs the area that it sweeps, with penalties that put slides before tilting a floor, and otherwise
/// after a small removal.
std::optional<Fitter::Cut> Fitter::removal(Index corner, bool is_required) const {
  const Node& node = nodes_[corner];
  if (node.prev == none || node.next == none) return std::nullopt;
  const Node& before = nodes_[node.prev];
  const Node& after = nodes_[node.next];
  const bool joins_seams = before.prev == none && after.next == none;
  if (joins_seams && are_on_one_seam(before.at, after.at)) return std::nullopt;
  const bool is_triangle = after.next == node.prev;
  const bool is_quadrilateral = after.next != none && after.next == before.prev;
  if (is_triangle || (is_quadrilateral && !is_required)) return std::nullopt;

  const auto is_floor = [&](Vertex other) {
    return other.y == node.at.y && limits_->are_apart(other, node.at);
  };
  const std::int64_t area = std::abs(turn(before.at, node.at, after.at));
  const double penalty = area != 0 && (is_floor(before.at) || is_floor(after.at)) ? 16 : 0;
  const double drift = std::max(before.drift, node.drift) + distance_to(before.at, after.at, node.at);
  const double gap = limits_->shortest_gap();
  return Cut{corner, std::nullopt, drift, drift, static_cast<double>(area) + penalty * gap * gap};
}

/// Moves the corner away from its close neighbour, until they are `length` apart.
std::optional<Fitter::Cut> Fitter::slide(Index corner, bool is_forward, double length) const {
  const Node& node = nodes_[corner];
  if (node.prev == none || node.next == none) return std::nullopt;
  const Vertex near = nodes_[is_forward ? node.prev : node.next].at;
  const Vertex far = nodes_[is_forward ? node.next : node.prev].at;
  const double near_drift = is_forward ? nodes_[node.prev].drift : node.drift;
  const double far_drift = is_forward ? node.drift : nodes_[node.prev].drift;

  // Where the far edge leaves a circle round the near vertex, slightly enlarged for rounding.
  const double far_length = distance(node.at, far);
  const double along = static_cast<double>(dot(far - node.at, near - node.at)) / far_length;
  const double across = static_cast<double>(turn(node.at, far, near)) / far_length;
  const double share = (along + std::sqrt((length + 2) * (length + 2) - across * across)) / far_length;
  if (!(share < 1)) return std::nullopt;
  for (const Vertex place : points_near(node.at, far, share)) {
    const bool keeps_level = far.y != node.at.y || place.y == far.y;
    if (!keeps_level || !is_in_triangle(near, node.at, far, place) || turn(near, place, far) == 0) continue;
    if (distance(place, far) <= length) continue;
    const double rounding_drift = distance_to(node.at, far, place);
    const double new_near =
        std::max(near_drift, far_drift) + std::max(distance_to(near, place, node.at), rounding_drift);
    const double new_far = far_drift + rounding_drift;
    const double gap = limits_->shortest_gap();
    const double cost =
        static_cast<double>(std::abs(turn(near, node.at, place))) + (length < gap ? 6 : 2) * gap * gap;
    return Cut{corner, place, is_forward ? new_near : new_far, is_forward ? new_far : new_near, cost};
  }
  return std::nullopt;
}

template <class Test>
bool Fitter::any_vertex_near(Index corner, const Test& test) const {
  const Node& node = nodes_[corner];
  const Vertex from = nodes_[node.prev].at;
  const Vertex to = nodes_[node.next].at;
  const auto reach = static_cast<std::int64_t>(distance_to(from, to, node.at)) + 2 * farthest_move_ + 4;
  bool is_found = false;
  grid_.visit_near(from, to, reach, grid_.cells_near(from, to, reach),
                   [&](std::uint32_t begin, std::uint32_t end) {
                     for (std::uint32_t slot = begin; slot < end && !is_found; ++slot) {
                       const Index other = node_in_slot_[slot];
                       is_found = nodes_[other].is_alive && other != corner && other != node.prev &&
                                  other != node.next && test(nodes_[other].at);
                     }
                   });
  return is_found;
}

bool Fitter::is_clear(const Cut& cut) const {
  const Node& node = nodes_[cut.corner];
  const Vertex before = nodes_[node.prev].at;
  const Vertex after = nodes_[node.next].at;
  return !any_vertex_near(cut.corner, [&](Vertex other) {
    if (!cut.new_place) return is_in_triangle(before, node.at, after, other);
    return is_in_triangle(before, node.at, *cut.new_place, other) ||
           is_in_triangle(node.at, after, *cut.new_place, other);
  });
}

void Fitter::apply(const Cut& cut) {
  Node& node = nodes_[cut.corner];
  Node& before = nodes_[node.prev];
  Node& after = nodes_[node.next];
  const std::int64_t remaining = cut.new_place ? turn(before.at, *cut.new_place, after.at) : 0;
  dropped_->twice_area += std::max<std::int64_t>(0, turn(before.at, node.at, after.at) - remaining);
  before.drift = cut.drift_before;
  node.drift = cut.drift_after;
  if (cut.new_place) {
    node.at = *cut.new_place;
    const Vertex move = node.at - first_places_[cut.corner];
    farthest_move_ = std::max<std::int64_t>(farthest_move_, std::max(std::abs(move.x), std::abs(move.y)));
  } else {
    node.is_alive = false;
    before.next = node.next;
    after.prev = node.prev;
    --sizes_[node.path];
  }
}

bool Fitter::remove_small_ring(Index edge) {
  Node& node = nodes_[edge];
  if (node.prev == none || nodes_[node.next].next != node.prev) return false;
  Node& before = nodes_[node.prev];
  Node& after = nodes_[node.next];
  if (distance(before.at, node.at) > 2 * limits_->shortest_gap()) return false;
  if (!is_clear({edge, std::nullopt, 0, 0, 0})) return false;
  *dropped_ += {1, std::abs(turn(before.at, node.at, after.at))};
  before.is_alive = node.is_alive = after.is_alive = false;
  sizes_[node.path] = 0;
  return true;
}

/// The middle of a triangle's edge. If rounding must bend the edge, it bends inwards, and only into a
/// triangle that has nothing inside.
std::optional<Vertex> Fitter::fourth_vertex(Index edge) const {
  const Node& node = nodes_[edge];
  const Vertex from = node.at;
  const Vertex to = nodes_[node.next].at;
  const Vertex apex = nodes_[node.prev].at;
  for (const Vertex middle : points_near(from, to, 0.5)) {
    if (!limits_->is_chain_edge(from, middle) || !limits_->is_chain_edge(middle, to)) continue;
    if (!is_in_triangle(from, to, apex, middle) || turn(apex, from, middle) == 0 ||
        turn(to, apex, middle) == 0) {
      continue;
    }
    if (turn(from, to, middle) == 0 || is_clear({edge, std::nullopt, 0, 0, 0})) return middle;
  }
  return std::nullopt;
}

void Fitter::store(Outlines& outlines) {
  result_.clear();
  for (std::size_t path = 0; path < sizes_.size(); ++path) {
    if (sizes_[path] == 0) continue;
    Index first = outlines.paths[path].first;
    while (!nodes_[first].is_alive) ++first;
    const bool is_ring = nodes_[first].prev != none;
    Index longest = none;
    if (is_ring && sizes_[path] == 3) {
      longest = std::max({first, nodes_[first].next, nodes_[first].prev},
                         [&](Index a, Index b) { return squared_length(a) < squared_length(b); });
    }
    for (Index node = first, left = sizes_[path]; left > 0; node = nodes_[node].next, --left) {
      result_.points.push_back(nodes_[node].at);
      const std::optional<Vertex> middle = node == longest ? fourth_vertex(node) : std::nullopt;
      if (!middle) continue;
      result_.points.push_back(*middle);
      const std::int64_t cut_away = turn(nodes_[node].at, nodes_[nodes_[node].next].at, *middle);
      dropped_->twice_area += std::max<std::int64_t>(cut_away, 0);
    }
    if (is_ring) result_.points.push_back(nodes_[first].at);
    result_.end_path();
  }
  std::swap(outlines, result_);
}

}  // namespace isohull
