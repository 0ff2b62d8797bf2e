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
  first_places_ = outlines.points;
  paths_ = outlines.paths;
  farthest_move_ = 0;
  nodes_.resize(first_places_.size());
  sizes_.resize(paths_.size());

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
  list_long_edges(paths, loop);
}

void LinkedOutlines::link_path(Index number, Share& share) {
  const Span path = paths_[number];
  for (Index i = path.first; i <= path.last; ++i) {
    nodes_[i] = {first_places_[i], i - 1, i + 1, number, true};
    share.box.include(first_places_[i]);
    if (i > path.first)
      share.length += static_cast<std::int64_t>(distance(first_places_[i - 1], first_places_[i]));
  }
  const bool is_ring = first_places_[path.first] == first_places_[path.last];
  nodes_[path.first].prev = is_ring ? path.last - 1 : none;
  nodes_[path.last].next = none;
  if (is_ring) nodes_[path.last - 1].next = path.first;
  nodes_[path.last].is_alive = !is_ring;
  sizes_[number] = path.edges() + (is_ring ? 0 : 1);
}

void LinkedOutlines::list_long_edges(const PathShares& paths, Loop& loop) {
  const std::span<Share> shares = first_of(shares_, paths.count());
  loop.for_each(shares.size(), [&](std::size_t job) {
    shares[job].long_edges.clear();
    const auto [begin, end] = paths[job];
    for (const Span path : paths_.subspan(begin, end - begin)) {
      for (Index edge = path.first; edge < path.last; ++edge) {
        if (is_long(edge)) shares[job].long_edges.push_back(edge);
      }
    }
  });
  long_edges_.clear();
  for (const Share& share : shares) long_edges_.append(share.long_edges);
}

bool LinkedOutlines::is_long(Index edge) const {
  return distance(nodes_[edge].at, after(edge)) > static_cast<double>(usual_edge_);
}

void LinkedOutlines::note_edge(Index node) {
  if (is_long(node)) long_edges_.push_back(node);
}

/// Whether `test` is true for any live node near a move. It tries every node within `beyond` of the area that
/// the corner's edges pass over on their way to `place`, and may try some others.
template <class Test>
bool LinkedOutlines::any_node_near(Index corner, Vertex place, std::int64_t beyond, const Test& test) const {
  const Vertex from = before(corner);
  const Vertex to = after(corner);
  const double depth =
      std::max(distance_to_segment(from, to, nodes_[corner].at), distance_to_segment(from, to, place));
  const std::int64_t reach = static_cast<std::int64_t>(depth) + beyond + farthest_move_ + 2;
  bool is_found = false;
  grid_.visit_near(from, to, reach, grid_.cells_near(from, to, reach),
                   [&](std::uint32_t begin, std::uint32_t end) {
                     for (std::uint32_t slot = begin; slot < end && !is_found; ++slot) {
                       is_found = nodes_[grid_.index_in(slot)].is_alive && test(grid_.index_in(slot));
                     }
                   });
  return is_found;
}

bool LinkedOutlines::sweeps_a_vertex(Index corner, std::optional<Vertex> place) const {
  const Node& node = nodes_[corner];
  return any_node_near(corner, place.value_or(node.at), 0, [&](Index other) {
    if (other == corner || other == node.prev || other == node.next) return false;
    const Vertex vertex = nodes_[other].at;
    if (!place) return is_in_triangle(before(corner), node.at, after(corner), vertex);
    return is_in_triangle(before(corner), node.at, *place, vertex) ||
           is_in_triangle(node.at, after(corner), *place, vertex);
  });
}

/// This does not notice a vertex that lies exactly on one of the new edges, but `sweeps_a_vertex` does.
bool LinkedOutlines::meets_an_edge(Index corner, Vertex place) const {
  const auto meets = [&](Index edge) {
    if (!has_edge(edge) || edge == corner || edge == nodes_[corner].prev) return false;
    return crosses_or_starts_on(place, before(corner), nodes_[edge].at, after(edge)) ||
           crosses_or_starts_on(place, after(corner), nodes_[edge].at, after(edge));
  };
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
  note_edge(node.prev);
}

void LinkedOutlines::remove_ring(Index node) {
  sizes_[nodes_[node].path] = 0;
  for (; nodes_[node].is_alive; node = nodes_[node].next) nodes_[node].is_alive = false;
}

}  // namespace isohull::detail
