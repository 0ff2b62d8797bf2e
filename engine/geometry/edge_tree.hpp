// A bounding volume hierarchy over the edges of outlines, for branch-and-bound searches. Its leaves are short
// runs of consecutive edges, so it holds no copy of them and is quick to build.
#pragma once

#include <vector>

#include "geometry/outlines.hpp"
#include "geometry/predicates.hpp"

namespace isohull::detail {

class EdgeTree {
 public:
  EdgeTree() = default;
  explicit EdgeTree(const Outlines& outlines);

  /// Calls `visit(run)` for the runs that may matter, likelier ones first. `search.bound(box)` is the least
  /// that an edge in a box of px can cost, and `search.can_use(cost)` says whether that is still of interest.
  template <class Search, class Visit>
  void search(const Search& search, const Visit& visit) const {
    if (!nodes_.empty() && search.can_use(bound_of(search, 0))) descend(0, search, visit);
  }

 private:
  /// Its first child follows it.
  struct Node {
    Box box;
    Span run;
    std::uint32_t second_child = 0;  ///< 0 for a leaf.
  };

  void build(std::span<Node> leaves);

  /// The box is grown a little, so that rounding cannot lift the bound over an edge's cost.
  template <class Search>
  double bound_of(const Search& search, std::uint32_t node) const {
    const Box& box = nodes_[node].box;
    return search.bound({(box.low - Vertex{1, 1}).pixels(), (box.high + Vertex{1, 1}).pixels()});
  }

  template <class Search, class Visit>
  void descend(std::uint32_t node, const Search& search, const Visit& visit) const {
    if (nodes_[node].second_child == 0) return visit(nodes_[node].run);
    std::pair likelier(bound_of(search, node + 1), node + 1);
    std::pair other(bound_of(search, nodes_[node].second_child), nodes_[node].second_child);
    if (other.first < likelier.first) std::swap(likelier, other);
    if (search.can_use(likelier.first)) descend(likelier.second, search, visit);
    if (search.can_use(other.first)) descend(other.second, search, visit);
  }

  std::vector<Node> nodes_;
};

}  // namespace isohull::detail
