#include "geometry/edge_tree.hpp"

namespace isohull::detail {
namespace {

/// A few edges from `first` on. A long edge stays alone, or its box would hide how little the others cover.
Span leaf_from(const Outlines& outlines, std::uint32_t first, Span path) {
  constexpr std::uint32_t most_edges = 8;
  constexpr std::int64_t reach = 128 * units_per_pixel;
  Span run{first, first + 1};
  while (run.last < path.last && run.edges() < most_edges &&
         squared_distance(outlines.points[first], outlines.points[run.last + 1]) <= reach * reach) {
    ++run.last;
  }
  return run;
}

}  // namespace

EdgeTree::EdgeTree(const Outlines& outlines) {
  std::vector<Node> leaves;
  for (const Span path : outlines.paths) {
    for (std::uint32_t first = path.first; first < path.last; first = leaves.back().run.last) {
      const Span run = leaf_from(outlines, first, path);
      leaves.push_back({bounding_box(outlines.view(run)), run});
    }
  }
  nodes_.reserve(2 * leaves.size());
  if (!leaves.empty()) build(leaves);
}

/// Halves the leaves across the longer side of their box.
void EdgeTree::build(std::span<Node> leaves) {
  const std::size_t node = nodes_.size();
  nodes_.push_back(leaves[0]);
  if (leaves.size() == 1) return;
  Box& box = nodes_[node].box;
  for (const Node& leaf : leaves) box.include(leaf.box);
  const bool is_wide = std::int64_t{box.high.x} - box.low.x > std::int64_t{box.high.y} - box.low.y;
  const auto place_of = [is_wide](const Node& leaf) {
    const auto& [low, high] = leaf.box;
    return std::pair(is_wide ? std::int64_t{low.x} + high.x : std::int64_t{low.y} + high.y, leaf.run.first);
  };
  const std::size_t half = leaves.size() / 2;
  std::ranges::nth_element(leaves, leaves.begin() + static_cast<std::ptrdiff_t>(half), {}, place_of);
  build(leaves.first(half));
  nodes_[node].second_child = static_cast<std::uint32_t>(nodes_.size());
  build(leaves.subspan(half));
}

}  // namespace isohull::detail
