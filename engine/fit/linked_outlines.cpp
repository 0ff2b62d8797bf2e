#include "fit/linked_outlines.hpp"

#include "geometry/pool.hpp"

namespace isohull::detail {
namespace {

/// Whether the segment from `a` to `b` crosses the one from `c` to `d`, or `a` lies on that one. Touching in
/// any other way does not count.
bool crosses_or_starts_on(Vertex a, Vertex b, Vertex c, Vertex d) {
  const auto straddles = [](std::int64_t one, std::int64_t other) {
    return one != 0 && other != 0 && (one < 0) != (other < 0);
  };
  if (turn(c, d, a) == 0) return dot(c - a, d - a) <= 0;
  return straddles(turn(c, d, a), turn(c, d, b)) && straddles(turn(a, b, c), turn(a, b, d));
}

/// Whether the box may hold a point within `reach` of the segment.
bool may_be_near(const Box& box, Vertex from, Vertex to, std::int64_t reach) {
  if (std::min(from.x, to.x) - reach > box.high.x || std::max(from.x, to.x) + reach < box.low.x) return false;
  if (std::min(from.y, to.y) - reach > box.high.y || std::max(from.y, to.y) + reach < box.low.y) return false;
  const auto [least, most] = std::minmax({turn(from, to, box.low), turn(from, to, {box.low.x, box.high.y}),
                                          turn(from, to, box.high), turn(from, to, {box.high.x, box.low.y})});
  const double margin = static_cast<double>(reach) * (std::abs(to.x - from.x) + std::abs(to.y - from.y));
  return static_cast<double>(least) <= margin && static_cast<double>(most) >= -margin;
}

/// Whether an edge that starts in one box and ends in the other may come within `reach` of the point. At each
/// share of its way, such an edge is inside the box that is that share of the way between the two.
bool may_pass_near(const Box& starts, const Box& ends, Vertex point, double reach) {
  double earliest = 0;
  double latest = 1;
  const auto keep_where_negative = [&](double at_start, double at_end) {
    if (at_start > 0 && at_end > 0) latest = -1;
    if (at_start > 0 && at_end <= 0) earliest = std::max(earliest, at_start / (at_start - at_end));
    if (at_start <= 0 && at_end > 0) latest = std::min(latest, at_start / (at_start - at_end));
  };
  for (const auto axis : {&Vertex::x, &Vertex::y}) {
    keep_where_negative(starts.low.*axis - point.*axis - reach, ends.low.*axis - point.*axis - reach);
    keep_where_negative(point.*axis - starts.high.*axis - reach, point.*axis - ends.high.*axis - reach);
  }
  return earliest <= latest;
}

}  // namespace

bool is_in_triangle(Vertex a, Vertex b, Vertex c, Vertex point) {
  const auto [least, most] = std::minmax({turn(a, b, point), turn(b, c, point), turn(c, a, point)});
  if (least == 0 && most == 0) return dot(a - point, b - point) <= 0 || dot(b - point, c - point) <= 0;
  return least >= 0 || most <= 0;
}

double distance_to_segment(Vertex from, Vertex to, Vertex point) {
  const Segment segment(from, to);
  return std::sqrt(static_cast<double>(segment.remoteness(point)) / static_cast<double>(segment.scale()));
}

void LinkedOutlines::load(const Outlines& outlines, Loop& loop) {
  latest_obstacle_ = 0;
  tree_.reset();
  nodes_tried_ = 0;
  first_places_ = outlines.points;
  paths_ = outlines.paths;
  farthest_move_ = 0;
  nodes_.resize(first_places_.size());
  sizes_.resize(paths_.size());
  is_changed_.assign(paths_.size(), false);

  const PathShares paths(outlines);
  const std::span<Share> shares = first_of(shares_, paths.count());
  loop.for_each(shares.size(), [&](std::size_t job) {
    shares[job].length = 0;
    shares[job].box = {first_places_[0], first_places_[0]};
    const auto [begin, end] = paths[job];
    for (std::size_t path = begin; path < end; ++path) link_path(static_cast<Index>(path), shares[job]);
  });

  std::int64_t length = 0;
  Box box = shares[0].box;
  for (const Share& share : shares) {
    length += share.length;
    box.include(share.box);
  }
  const std::int64_t spacing = length / static_cast<std::int64_t>(nodes_.size());
  grid_.build_with_indices(box, first_places_, spacing, loop);
  constexpr std::int64_t usual_spacings = 16;
  usual_edge_ = usual_spacings * spacing;
  knows_long_edges_ = false;
}

void LinkedOutlines::link_path(Index number, Share& share) {
  const Span path = paths_[number];
  Share sums = share;  // A copy cannot alias the nodes.
  Vertex previous = first_places_[path.first];
  for (Index i = path.first; i <= path.last; ++i) {
    const Vertex at = first_places_[i];
    nodes_[i] = {at, i - 1, i + 1, number, true};
    sums.box.include(at);
    sums.length += std::max(std::abs(at.x - previous.x), std::abs(at.y - previous.y));
    previous = at;
  }
  share = sums;
  const bool is_ring = first_places_[path.first] == first_places_[path.last];
  nodes_[path.first].prev = is_ring ? path.last - 1 : none;
  nodes_[path.last].next = none;
  if (is_ring) nodes_[path.last - 1].next = path.first;
  nodes_[path.last].is_alive = !is_ring;
  sizes_[number] = path.edges() + (is_ring ? 0 : 1);
}

void LinkedOutlines::list_long_edges() {
  long_edges_.clear();
  for (Index edge = 0; edge < nodes_.size(); ++edge) {
    if (has_edge(edge) && is_long(edge)) long_edges_.push_back(edge);
  }
  knows_long_edges_ = true;
}

bool LinkedOutlines::is_long(Index edge) const {
  return distance(nodes_[edge].at, after(edge)) > static_cast<double>(usual_edge_);
}

void LinkedOutlines::note_edge(Index node) {
  if (knows_long_edges_ && is_long(node)) long_edges_.push_back(node);
}

/// Whether `test` is true for any live node near a move. It tries every node within `beyond` of the area that
/// the corner's edges pass over on their way to `place`, and may try some others.
template <class Test>
bool LinkedOutlines::any_node_near(Index corner, Vertex place, std::int64_t beyond, const Test& test) {
  const Vertex from = before(corner);
  const Vertex to = after(corner);
  const double depth =
      std::max(distance_to_segment(from, to, nodes_[corner].at), distance_to_segment(from, to, place));
  const std::int64_t reach = static_cast<std::int64_t>(depth) + beyond + farthest_move_ + 2;
  if (tree_) {
    return tree_->any([&](const Tree::Bounds& bounds) { return may_be_near(bounds.first, from, to, reach); },
                      [&](const Tree::Entry& entry) {
                        return nodes_[entry.number].is_alive && test(static_cast<Index>(entry.number));
                      });
  }
  bool is_found = false;
  grid_.visit_near(from, to, reach, grid_.cells_near(from, to, reach),
                   [&](std::uint32_t begin, std::uint32_t end) {
                     nodes_tried_ += 1 + end - begin;
                     for (std::uint32_t slot = begin; slot < end && !is_found; ++slot) {
                       is_found = nodes_[grid_.index_in(slot)].is_alive && test(grid_.index_in(slot));
                     }
                   });
  return is_found;
}

bool LinkedOutlines::sweeps_a_vertex(Index corner, std::optional<Vertex> place) {
  plant_tree_if_due();
  const Node& node = nodes_[corner];
  const auto is_swept = [&](Index other) {
    if (other == corner || other == node.prev || other == node.next) return false;
    const Vertex vertex = nodes_[other].at;
    if (!place) return is_in_triangle(before(corner), node.at, after(corner), vertex);
    return is_in_triangle(before(corner), node.at, *place, vertex) ||
           is_in_triangle(node.at, after(corner), *place, vertex);
  };
  // The moves that are offered for one corner mostly fail on the same vertex.
  if (nodes_[latest_obstacle_].is_alive && is_swept(latest_obstacle_)) return true;
  return any_node_near(corner, place.value_or(node.at), 0, [&](Index other) {
    if (!is_swept(other)) return false;
    latest_obstacle_ = other;
    return true;
  });
}

/// The tree takes longer to build than most fitting takes in all, so it waits until the grid has cost as
/// much.
void LinkedOutlines::plant_tree_if_due() {
  constexpr std::size_t tries_per_node = 64;
  if (tree_ || nodes_tried_ < tries_per_node * nodes_.size()) return;
  std::vector<Tree::Entry> edges;
  edges.reserve(nodes_.size());
  for (const Span path : paths_) {
    for (Index node = path.first; node <= path.last; ++node)
      edges.push_back({first_places_[node], first_places_[std::min(node + 1, path.last)], node});
  }
  tree_.emplace(std::move(edges));
}

/// Whether `test` is true for any edge that replaces an original one within `reach` of the point. It may try
/// some others.
template <class Test>
bool LinkedOutlines::any_edge_near(Vertex point, double reach, const Test& test) const {
  const auto may_hold = [&](const Tree::Bounds& bounds) {
    return may_pass_near(bounds.first, bounds.second, point, reach);
  };
  return tree_->any(may_hold, [&](const Tree::Entry& original) {
    auto edge = static_cast<Index>(original.number);
    if (sizes_[nodes_[edge].path] == 0) return false;
    while (!nodes_[edge].is_alive) edge = nodes_[edge].prev;
    return test(edge);
  });
}

/// As the move sweeps no vertex, an edge can only meet the new ones if the corner passes over it on its way.
bool LinkedOutlines::meets_an_edge(Index corner, Vertex place, double longest_drift) {
  const auto meets = [&](Index edge) {
    if (!has_edge(edge) || edge == corner || edge == nodes_[corner].prev) return false;
    return crosses_or_starts_on(place, before(corner), nodes_[edge].at, after(edge)) ||
           crosses_or_starts_on(place, after(corner), nodes_[edge].at, after(edge));
  };
  // An edge is within twice its drift of the original ones that it replaces.
  if (tree_) return any_edge_near(place, distance(nodes_[corner].at, place) + 2 * longest_drift + 1, meets);
  if (!knows_long_edges_) list_long_edges();
  nodes_tried_ += long_edges_.size();
  return any_node_near(corner, place, usual_edge_, meets) || std::ranges::any_of(long_edges_, meets);
}

double LinkedOutlines::drift(Index from, Vertex from_place, Index to, Vertex to_place) const {
  const Span path = paths_[nodes_[from].path];
  double most = std::max(distance(first_places_[from], from_place), distance(first_places_[to], to_place));
  for (Index index = from; index != to; index = index == path.last ? path.first : index + 1) {
    most = std::max(most, distance_to_segment(from_place, to_place, first_places_[index]));
  }
  return most;
}

void LinkedOutlines::move(Index corner, Vertex place) {
  nodes_[corner].at = place;
  is_changed_[nodes_[corner].path] = true;
  farthest_move_ =
      std::max(farthest_move_, static_cast<std::int64_t>(distance(first_places_[corner], place)) + 1);
  note_edge(nodes_[corner].prev);
  note_edge(corner);
}

void LinkedOutlines::remove(Index corner) {
  Node& node = nodes_[corner];
  node.is_alive = false;
  nodes_[node.prev].next = node.next;
  nodes_[node.next].prev = node.prev;
  --sizes_[node.path];
  is_changed_[node.path] = true;
  note_edge(node.prev);
}

void LinkedOutlines::remove_ring(Index node) {
  sizes_[nodes_[node].path] = 0;
  is_changed_[nodes_[node].path] = true;
  for (; nodes_[node].is_alive; node = nodes_[node].next) nodes_[node].is_alive = false;
}

}  // namespace isohull::detail
