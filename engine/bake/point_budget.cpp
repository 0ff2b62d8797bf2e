#include "bake/point_budget.hpp"

#include <queue>

#include "convex/pieces.hpp"

namespace isohull::detail {
namespace {

using Index = LinkedOutlines::Index;

struct Removal {
  double error;
  Index corner;
  /// Its neighbours when the error was measured.
  Index prev;
  Index next;

  auto operator<=>(const Removal&) const = default;
};

/// About as many as tracing the rings would give, which is what untangling sizes its grid by.
std::size_t traced_points_along(const Outlines& rings) {
  double length = 0;
  for (const Span ring : rings.paths) {
    for (std::uint32_t index = ring.first; index < ring.last; ++index)
      length += distance(rings.points[index], rings.points[index + 1]);
  }
  return static_cast<std::size_t>(length / units_per_pixel) + rings.points.size();
}

/// Each edge of `ring` takes the material of the longest edge of `original` that it replaces.
void append_materials(std::span<const Vertex> ring, const Contour& original, Buffer<std::uint8_t>& out) {
  const std::span<const Vertex> points = original.points;
  auto index = static_cast<std::size_t>(std::ranges::find(points, ring[0]) - points.begin());
  for (const Vertex end : ring.subspan(1)) {
    LongestEdge longest;
    while (points[index] != end) {
      const std::size_t next = (index + 1) % points.size();
      longest.consider(squared_distance(points[index], points[next]), original.materials[index]);
      index = next;
    }
    out.push_back(longest.material());
  }
  out.push_back(out[out.size() + 1 - ring.size()]);
}

}  // namespace

void PointBudget::run(const Request& request, Loop& loop, const ContourBlocks& blocks, GeometryStorage& out) {
  most_ = static_cast<std::uint32_t>(request.options.max_points);
  const auto is_over = [this](const Contour& contour) { return contour.points.size() > most_; };
  if (std::ranges::none_of(out.contours, is_over)) return;
  choose(out.contours, loop);
  untangle(request, loop);
  thin_all(loop);

  reduced_.clear();
  for (std::size_t path = 0; path < out.contours.size(); ++path) {
    if (is_over(out.contours[path])) store(path, out.contours[path]);
  }
  blocks.hulls.clear();
  blocks.hulls.room(reduced_.points.size());
  const Span* ring = reduced_.paths.begin();
  for (Contour& contour : out.contours) {
    if (!is_over(contour)) continue;
    show_ring(request, reduced_, *ring++, hull_, blocks.hulls, contour);
    if (is_over(contour)) ++out.rings_over_max_points;
  }
  blocks.points.swap(reduced_.points);
  blocks.materials.swap(reduced_.materials);
  sort_contours(out.contours);
}

/// Makes the draft. Each ring starts at a chosen vertex, and the other chosen ones are kept.
void PointBudget::choose(std::span<const Contour> contours, Loop& loop) {
  Outlines& rings = draft_.traced;
  copy_rings(contours, rings);
  rings.materials.clear();
  rings.has_long_edges = true;
  draft_.fates.assign(rings.points.size(), left_out);
  const PathShares shares(rings);
  loop.for_each(shares.count(), [&](std::size_t job) {
    const auto chooser = choosers_.lease();
    for (std::size_t path = shares[job].begin; path < shares[job].end; ++path) {
      const Span ring = rings.paths[path];
      if (ring.edges() <= most_) {
        std::fill_n(&draft_.fates[ring.first + 1], ring.edges() - 1, kept_anyway);
        continue;
      }
      const std::span<const std::uint32_t> chosen = chooser->choose(contours[path].points, most_);
      rings.start_ring_at(ring, ring.first + chosen[0] % ring.edges());
      for (const std::uint32_t index : chosen.subspan(1)) draft_.fates[ring.first + index - chosen[0]] = kept;
    }
  });
}

/// No tolerance applies, so a chord is split only if it offends.
void PointBudget::untangle(const Request& request, Loop& loop) {
  const Tolerance none = Tolerance::from_pixels(HUGE_VAL);
  draft_.build_boxes(request.kernels, loop);
  chords_.reset(draft_);
  simplifier_.start(request.kernels, none, chords_);
  for (const Span ring : draft_.traced.paths) {
    indices_.clear();
    for (std::uint32_t index = ring.first + 1; index < ring.last; ++index) {
      if (draft_.fates[index] != left_out) indices_.push_back(index);
    }
    simplifier_.plan_between(ring, indices_);
  }
  simplifier_.refine();
  untangler_.run(request.kernels, none,
                 {request.field_area(), std::array{&chords_}, {}, traced_points_along(draft_.traced), false},
                 loop);
  draft_.collect_corners(request.kernels, LastPoints::stored, indices_, untangled_);
}

/// A vertex that one ring loses can make room for another ring.
void PointBudget::thin_all(Loop& loop) {
  constexpr int most_passes = 16;
  nodes_.load(untangled_, loop);
  bool has_progressed = true;
  for (int pass = 0; pass < most_passes && has_progressed; ++pass) {
    has_progressed = false;
    for (std::size_t path = untangled_.paths.size(); path > 0; --path) {  // Inner rings come first.
      if (nodes_.vertices_in(path - 1) > most_) has_progressed |= thin(path - 1);
    }
  }
}

/// Removes vertices, those that cause the least error first. Returns whether it removed any.
bool PointBudget::thin(std::size_t path) {
  std::priority_queue<Removal, std::vector<Removal>, std::greater<>> removals;
  const auto offer = [&](Index corner) {
    const LinkedOutlines::Node& node = nodes_[corner];
    removals.push({nodes_.drift(node.prev, nodes_.before(corner), node.next, nodes_.after(corner)), corner,
                   node.prev, node.next});
  };
  for (Index corner = untangled_.paths[path].first; corner < untangled_.paths[path].last; ++corner) {
    if (nodes_[corner].is_alive) offer(corner);
  }
  const std::uint32_t size = nodes_.vertices_in(path);
  while (!removals.empty() && nodes_.vertices_in(path) > most_) {
    const auto [error, corner, prev, next] = removals.top();
    removals.pop();
    const LinkedOutlines::Node& node = nodes_[corner];
    if (!node.is_alive || node.prev != prev || node.next != next ||
        nodes_.sweeps_a_vertex(corner, std::nullopt))
      continue;
    nodes_.remove(corner);
    offer(prev);
    offer(next);
  }
  return nodes_.vertices_in(path) < size;
}

void PointBudget::store(std::size_t path, const Contour& contour) {
  const auto first = static_cast<std::uint32_t>(reduced_.points.size());
  for (Index corner = untangled_.paths[path].first; corner < untangled_.paths[path].last; ++corner) {
    const LinkedOutlines::Node& node = nodes_[corner];
    if (node.is_alive && turn(nodes_.before(corner), node.at, nodes_.after(corner)) != 0)
      reduced_.points.push_back(node.at);
  }
  const std::span ring = std::span(reduced_.points).subspan(first);
  assert(ring.size() >= 3);
  std::rotate(ring.begin(), std::ranges::min_element(ring, {}, scan_key), ring.end());
  reduced_.points.push_back(ring[0]);
  reduced_.end_path();
  if (!contour.materials.empty())
    append_materials(reduced_.view(reduced_.paths.back()), contour, reduced_.materials);
}

}  // namespace isohull::detail
