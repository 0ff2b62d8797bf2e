#include "fit/fitter.hpp"

#include "fit/path_shares.hpp"
#include "geometry/cancellation_scope.hpp"
#include "geometry/pool.hpp"
#include "geometry/sorting.hpp"

namespace isohull::detail {
namespace {

constexpr LinkedOutlines::Index none = LinkedOutlines::none;

// The cheapest move is made. A cut costs twice the area between the old and the new edges, plus one of these
// penalties times the square of the shortest gap. So removing a vertex that changes little is preferred to
// sliding one, and a removal that tilts a floor is the last resort.
constexpr double slide_penalty = 2;
// For a slide that makes the edge long enough for a chain, but not for a polygon.
constexpr double short_slide_penalty = 6;
constexpr double tilted_floor_penalty = 16;

/// The most by which rounding to whole units can shorten the distance between two vertices.
constexpr double rounding_allowance = 2;

/// How much solid is lost when the edges from `a` through `b` to `c` become one straight edge, as twice the
/// area. It is 0 at a hollow corner, where that adds solid.
std::int64_t loss(Vertex a, Vertex b, Vertex c) { return std::max<std::int64_t>(turn(a, b, c), 0); }

}  // namespace

void Fitter::fit(const Box2dLimits& limits, const Box& area, Outlines& outlines, DropCount& dropped,
                 Loop& loop, SquareCorners square_corners) {
  limits_ = &limits;
  square_corners_ = square_corners;
  area_ = area;
  dropped_ = &dropped;
  has_moved_ = false;
  find_work(outlines, loop);
  if (!watched_edges_.empty()) make_moves(outlines, loop);
  fourth_vertices_.add(limits, outlines, loop);
}

void Fitter::make_moves(Outlines& outlines, Loop& loop) {
  const Box2dLimits& limits = *limits_;
  specks_.load(limits, area_, outlines);
  if (specks_.add_tips(outlines)) find_work(outlines, loop);
  has_moved_ = true;
  nodes_.load(outlines, loop);
  drifts_.assign(nodes_.size(), 0);
  materials_.clear();
  materials_.append(outlines.materials);
  lengthen_edges(limits.shortest_edge(),
                 [this](Index edge) { return cut(edge, true) || remove_small_ring(edge); });
  lengthen_edges(limits.shortest_edge(), [this](Index edge) { return cut(edge, true) || nudge(edge); });
  lengthen_edges(limits.shortest_gap(), [this](Index edge) { return cut(edge, false); });
  // Cutting off a tip can leave an edge that is shorter still.
  lengthen_edges(limits.shortest_edge(),
                 [this](Index edge) { return cut(edge, true) || nudge(edge) || remove_small_ring(edge); });
  remove_unused_tips();
  store(outlines, loop);
}

/// Lists the edges that are too short for a polygon.
void Fitter::find_work(const Outlines& outlines, Loop& loop) {
  const PathShares paths(outlines);
  const std::span<Share> shares = first_of(shares_, paths.count());
  loop.for_each(shares.size(), [&](std::size_t job) {
    Share& share = shares[job];
    share.short_edges.clear();
    const auto [begin, end] = paths[job];
    if (begin == end) return;
    // One loop runs over all paths, because the processor would mispredict the end of a loop for each.
    const Box2dLimits limits = *limits_;
    const Vertex* const points = outlines.points.data();
    const Span* path = &outlines.paths[begin];
    const Index last = outlines.paths[end - 1].last;
    for (Index edge = path->first; edge < last; ++edge) {
      if (limits.are_apart(points[edge], points[edge + 1])) continue;
      while (path->last < edge) ++path;
      if (edge >= path->first && edge < path->last) share.short_edges.push_back(edge);
    }
  });
  watched_edges_.clear();
  for (const Share& share : shares) watched_edges_.append(share.short_edges);
}

/// Lists the edges that are at most `shortest` long, from the shortest up.
void Fitter::list_short_edges(double shortest) {
  // Only the edges that moves have added since the last time are out of order.
  sort_after_additions(watched_edges_);
  watched_edges_.end_at(std::unique(watched_edges_.begin(), watched_edges_.end()));
  const auto is_settled = [&](Index edge) {
    return !nodes_.has_edge(edge) || limits_->are_apart(nodes_[edge].at, nodes_.after(edge));
  };
  watched_edges_.end_at(std::remove_if(watched_edges_.begin(), watched_edges_.end(), is_settled));

  short_edges_.clear();
  for (const Index edge : watched_edges_) {
    if (static_cast<double>(squared_length(edge)) <= shortest * shortest) {
      short_edges_.push_back({squared_length(edge), edge});
    }
  }
  if (!std::ranges::is_sorted(short_edges_)) sort_items(short_edges_);
}

/// Calls `lengthen` on each edge that is at most `shortest` long, from the shortest up. It does so in several
/// passes, because a move can leave another short edge, or make room for a move that was blocked.
void Fitter::lengthen_edges(double shortest, const std::function<bool(Index)>& lengthen) {
  constexpr int most_passes = 64;
  bool has_progressed = true;
  CancellationCountdown countdown;
  for (int pass = 0; pass < most_passes && has_progressed; ++pass) {
    list_short_edges(shortest);
    has_progressed = false;
    for (const ShortEdge& edge : short_edges_) {
      countdown.step();
      // An edge whose length has changed waits for the next pass. Otherwise one edge could remove vertex
      // after vertex, and use up all the drift that is allowed there.
      if (nodes_.has_edge(edge.node) && squared_length(edge.node) == edge.squared_length) {
        has_progressed |= lengthen(edge.node);
      }
    }
  }
}

/// Tries to cut the corner at either end of the edge, and returns whether it did. `is_required` means that
/// the edge is too short even for a chain, which justifies moves that spoil the shape more.
bool Fitter::cut(Index edge, bool is_required) {
  offers_.clear();
  for (const Index corner : {nodes_[edge].next, edge}) {
    if (nodes_.is_end(corner)) continue;
    if (!is_required && square_corners_ == SquareCorners::stay && nodes_.is_square(corner)) continue;
    offer_removal(corner, is_required);
    offer_slide(corner, corner != edge, limits_->shortest_gap());
    if (is_required) offer_slide(corner, corner != edge, limits_->shortest_edge());
  }
  return make_cheapest_move();
}

bool Fitter::nudge(Index edge) {
  offers_.clear();
  for (const Index corner : {nodes_[edge].next, edge}) {
    if (nodes_.is_end(corner) || is_lone_speck(corner)) continue;
    offer_nudges(corner, corner == edge ? nodes_.after(edge) : nodes_[edge].at);
  }
  return make_cheapest_move();
}

/// Whether this is the only inner vertex of a speck that may be dropped. One that is already a spike, and
/// long enough, stays.
bool Fitter::is_lone_speck(Index corner) const {
  if (!nodes_.is_end(nodes_[corner].prev) || !nodes_.is_end(nodes_[corner].next)) return false;
  const Vertex start = nodes_.before(corner);
  const Vertex middle = nodes_[corner].at;
  const Vertex end = nodes_.after(corner);
  const bool is_spike = dot(start - middle, end - middle) >= 0 &&
                        distance(start, middle) + distance(middle, end) > limits_->shortest_edge();
  return !is_spike && specks_.may_drop(start, end);
}

void Fitter::offer_removal(Index corner, bool is_required) {
  const LinkedOutlines::Node& node = nodes_[corner];
  const Vertex before = nodes_.before(corner);
  const Vertex after = nodes_.after(corner);
  if (nodes_.is_end(node.prev) && nodes_.is_end(node.next)) {
    const bool would_open_gap = !limits_->is_chain_edge(before, after) && !is_lone_speck(corner);
    if (would_open_gap || are_on_one_seam(before, after)) return;
  }
  const Index beyond = nodes_[node.next].next;
  const bool is_quadrilateral = beyond != none && beyond == nodes_[node.prev].prev;
  if (beyond == node.prev || (is_quadrilateral && !is_required)) return;

  const auto is_floor = [&](Vertex other) {
    return other.y == node.at.y && limits_->are_apart(other, node.at);
  };
  const std::int64_t area = std::abs(turn(before, node.at, after));
  const double penalty = area != 0 && (is_floor(before) || is_floor(after)) ? tilted_floor_penalty : 0;
  const double drift =
      std::max(drifts_[node.prev], drifts_[corner]) + distance_to_segment(before, after, node.at);
  const double gap = limits_->shortest_gap();
  offers_.push_back({corner, std::nullopt, drift, drift, static_cast<double>(area) + penalty * gap * gap});
}

/// Offers to slide the corner along its other edge, away from its close neighbour, until the two are `length`
/// apart. `is_forward` means that it slides towards the next vertex.
void Fitter::offer_slide(Index corner, bool is_forward, double length) {
  const Vertex at = nodes_[corner].at;
  const Vertex near = is_forward ? nodes_.before(corner) : nodes_.after(corner);
  const Vertex far = is_forward ? nodes_.after(corner) : nodes_.before(corner);
  const double near_drift = drifts_[is_forward ? nodes_[corner].prev : corner];
  const double far_drift = drifts_[is_forward ? corner : nodes_[corner].prev];

  // The new place is where the far edge leaves a circle round the near vertex. The radius is a little over
  // `length`, to allow for rounding.
  const double far_length = distance(at, far);
  if (far_length <= length) return;
  const double along = static_cast<double>(dot(far - at, near - at)) / far_length;
  const double across = static_cast<double>(turn(at, far, near)) / far_length;
  const double radius = length + rounding_allowance;
  const double share = (along + std::sqrt(radius * radius - across * across)) / far_length;
  if (!(share < 1)) return;
  for (const Vertex place : points_near(at, far, share)) {
    const bool keeps_level = far.y != at.y || place.y == far.y;
    if (!keeps_level || !is_in_triangle(near, at, far, place) || turn(near, place, far) == 0) continue;
    if (distance(place, far) <= length) continue;
    const double rounding = distance_to_segment(at, far, place);
    const double new_near =
        std::max(near_drift, far_drift) + std::max(distance_to_segment(near, place, at), rounding);
    const double new_far = far_drift + rounding;
    const double gap = limits_->shortest_gap();
    const double penalty = length < gap ? short_slide_penalty : slide_penalty;
    const double cost = static_cast<double>(std::abs(turn(near, at, place))) + penalty * gap * gap;
    return offers_.push_back(
        {corner, place, is_forward ? new_near : new_far, is_forward ? new_far : new_near, cost});
  }
}

/// Offers to move the corner to each of 32 places on a circle round its close neighbour, just far enough from
/// that.
void Fitter::offer_nudges(Index corner, Vertex near) {
  const Vertex at = nodes_[corner].at;
  const Vertex before = nodes_.before(corner);
  const Vertex after = nodes_.after(corner);
  constexpr int steps = 4;
  for (int step = 0; step < 8 * steps; ++step) {
    Vertex direction{steps, step % (2 * steps) - steps};
    for (int quarter = step / (2 * steps); quarter > 0; --quarter) direction = {-direction.y, direction.x};
    const Vertex aim =
        near + scaled(direction, (limits_->shortest_edge() + rounding_allowance) / distance({}, direction));
    // Between tightly packed outlines, the only room may be right beside a seam.
    const Vertex place{std::clamp(aim.x, area_.low.x + 1, area_.high.x - 1),
                       std::clamp(aim.y, area_.low.y + 1, area_.high.y - 1)};
    if (!limits_->is_chain_edge(before, place) || !limits_->is_chain_edge(place, after)) continue;
    // The corner must stay on its side of the line through its neighbours, or a small ring could turn inside
    // out.
    const std::int64_t new_turn = turn(before, place, after);
    const bool is_new_tip = at == before;
    if (new_turn == 0 || (!is_new_tip && (new_turn > 0) != (turn(before, at, after) > 0))) continue;
    const double shift = distance(at, place);
    offers_.push_back(
        {corner, place, drifts_[nodes_[corner].prev] + shift, drifts_[corner] + shift, shift, true});
  }
}

/// Whether the move keeps the outline near enough to the original. An offer only estimates its drift, by
/// adding to that of earlier moves. If the estimate is too large, this measures against the original outline,
/// and stores the result in the move.
bool Fitter::is_within_drift(Move& move) const {
  const auto is_within = [&] {
    return std::max(move.drift_before, move.drift_after) < limits_->longest_drift();
  };
  if (is_within()) return true;
  const LinkedOutlines::Node& node = nodes_[move.corner];
  const Vertex before = nodes_.before(move.corner);
  const Vertex after = nodes_.after(move.corner);
  if (move.place) {
    move.drift_before = nodes_.drift(node.prev, before, move.corner, *move.place);
    move.drift_after = nodes_.drift(move.corner, *move.place, node.next, after);
  } else {
    move.drift_before = move.drift_after = nodes_.drift(node.prev, before, node.next, after);
  }
  return is_within();
}

bool Fitter::make_cheapest_move() {
  for (; !offers_.empty(); offers_.pop_back()) {
    std::swap(*std::ranges::min_element(offers_, {}, &Move::cost), offers_.back());
    Move& move = offers_.back();
    const Index corner = move.corner;
    const std::optional<Vertex> place = move.place;
    if (!is_within_drift(move) || nodes_.sweeps_a_vertex(corner, place) ||
        (move.leaves_corner && nodes_.meets_an_edge(corner, *place, limits_->longest_drift()))) {
      continue;
    }
    const Vertex at = nodes_[corner].at;
    const Vertex target = place.value_or(nodes_.after(corner));
    dropped_->twice_area += loss(nodes_.before(corner), at, target) + loss(at, nodes_.after(corner), target);
    drifts_[nodes_[corner].prev] = move.drift_before;
    drifts_[corner] = move.drift_after;
    watched_edges_.append(std::array{nodes_[corner].prev, corner});
    if (place) {
      nodes_.move(corner, *place);
    } else {
      remove(corner);
    }
    return true;
  }
  return false;
}

/// The corner's two edges become one, which takes the material of the longer.
void Fitter::remove(Index corner) {
  const Index incoming = nodes_[corner].prev;
  if (!materials_.empty() && squared_length(corner) > squared_length(incoming))
    materials_[incoming] = materials_[corner];
  nodes_.remove(corner);
}

bool Fitter::remove_small_ring(Index edge) {
  const LinkedOutlines::Node& node = nodes_[edge];
  if (node.prev == none || nodes_[node.next].next != node.prev) return false;
  if (distance(nodes_.before(edge), node.at) > 2 * limits_->shortest_gap()) return false;
  if (nodes_.sweeps_a_vertex(edge, std::nullopt)) return false;
  *dropped_ += {1, loss(nodes_.before(edge), node.at, nodes_.after(edge))};
  nodes_.remove_ring(edge);
  return true;
}

/// A tip that found no room still repeats the first point of its speck.
void Fitter::remove_unused_tips() {
  for (const Index edge : watched_edges_) {
    if (nodes_.has_edge(edge) && squared_length(edge) == 0) remove(nodes_[edge].next);
  }
}

void Fitter::store(Outlines& outlines, Loop& loop) {
  const PathShares paths(outlines);
  const std::span<Share> shares = first_of(shares_, paths.count());
  loop.for_each(shares.size(), [&](std::size_t job) {
    shares[job].fitted.clear();
    const auto [begin, end] = paths[job];
    for (std::size_t path = begin; path < end; ++path) {
      const Span span = outlines.paths[path];
      if (nodes_.has_changed(path)) {
        store_path(span.first, nodes_.vertices_in(path), shares[job]);
      } else {
        append_points(outlines, span, shares[job].fitted);
        shares[job].fitted.end_path();
      }
    }
  });

  outlines.clear();
  for (const Share& share : shares) {
    outlines.append(share.fitted);
  }
}

/// Appends the `size` vertices that are left of the path that started at `first`.
void Fitter::store_path(Index first, std::uint32_t size, Share& share) const {
  if (size == 0) return;
  while (!nodes_[first].is_alive) ++first;
  const bool is_ring = !nodes_.is_end(first);
  const auto add = [&](Vertex point, Index edge) {
    share.fitted.points.push_back(point);
    if (!materials_.empty()) share.fitted.materials.push_back(materials_[edge]);
  };
  for (Index node = first, left = size; left > 0; node = nodes_[node].next, --left) {
    add(nodes_[node].at, node);
  }
  if (is_ring) add(nodes_[first].at, first);
  share.fitted.end_path();
}

}  // namespace isohull::detail
