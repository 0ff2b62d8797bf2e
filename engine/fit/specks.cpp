#include "fit/specks.hpp"

#include "fit/path_shares.hpp"

namespace isohull::detail {

void Specks::load(const Box2dLimits& limits, const Box& area, const Outlines& outlines) {
  limits_ = &limits;
  area_ = area;
  fragment_ends_.clear();
  for (const Span path : outlines.paths) {
    if (outlines.is_ring(path)) continue;
    fragment_ends_.append(std::array{outlines.points[path.first], outlines.points[path.last]});
  }
}

/// A speck beyond one of the ends either goes round a corner of the tile, or comes back to the same seam,
/// where this tile has the end of another fragment.
bool Specks::may_drop(Vertex start, Vertex end) const {
  if (limits_->is_chain_edge(start, end)) return false;
  const auto is_near = [&](Vertex other) {
    return !limits_->is_chain_edge(start, other) || !limits_->is_chain_edge(end, other);
  };
  const auto [low, high] = area_;
  for (const Vertex corner : {low, Vertex{high.x, low.y}, high, Vertex{low.x, high.y}}) {
    const bool joins_seams = is_sample_centre(corner.x) && is_sample_centre(corner.y);
    if (!joins_seams || !is_near(corner)) continue;
    // All four tiles drop only within one circle round their corner, which is as wide as an edge is long.
    if (2 * std::max(distance(corner, start), distance(corner, end)) > limits_->shortest_edge()) return false;
  }
  return std::ranges::none_of(fragment_ends_,
                              [&](Vertex other) { return other != start && other != end && is_near(other); });
}

bool Specks::add_tips(Outlines& outlines) {
  const auto needs_tip = [&](Span path) {
    if (path.edges() != 1) return false;
    const Vertex start = outlines.points[path.first];
    const Vertex end = outlines.points[path.last];
    return !limits_->is_chain_edge(start, end) && !may_drop(start, end);
  };
  if (fragment_ends_.empty() || std::ranges::none_of(outlines.paths, needs_tip)) return false;
  with_tips_.clear();
  for (const Span path : outlines.paths) {
    if (needs_tip(path)) append_points(outlines, {path.first, path.first}, with_tips_);
    append_points(outlines, path, with_tips_);
    with_tips_.end_path();
  }
  std::swap(outlines, with_tips_);
  return true;
}

}  // namespace isohull::detail
