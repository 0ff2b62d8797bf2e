#pragma once

#include <array>
#include <bit>
#include <memory>

#include "world/layout.hpp"

namespace isohull {

/// A value for every tile, in a quadtree whose squares of equal values are single nodes.
template <class Value>
class SparseGrid {
 public:
  explicit SparseGrid(Range tiles)
      : tiles_(tiles),
        side_(static_cast<std::int64_t>(
            std::bit_ceil(static_cast<std::uint64_t>(std::max(tiles.width(), tiles.height()))))) {}

  /// The tile must be in the grid, here and in `set`.
  const Value& operator[](TileCoord tile) const {
    const Node* node = &root_;
    for (std::int64_t half = side_ / 2; node->children; half /= 2)
      node = &(*node->children)[quadrant(tile, half)];
    return node->value;
  }

  void set(TileCoord tile, Value value) { set(root_, side_ / 2, tile, value); }

  /// Calls `visit(range, value)` on ranges that together make up the part of `area` in the grid.
  template <class Visit>
  void visit(Range area, const Visit& visit) const {
    if (area = area & tiles_; !area.is_empty()) descend(root_, tiles_.left, tiles_.top, side_, area, visit);
  }

 private:
  struct Node {
    Value value{};
    std::unique_ptr<std::array<Node, 4>> children;
  };

  std::size_t quadrant(TileCoord tile, std::int64_t half) const {
    return (((tile.column - tiles_.left) & half) != 0 ? 1U : 0U) +
           (((tile.row - tiles_.top) & half) != 0 ? 2U : 0U);
  }

  void set(Node& node, std::int64_t half, TileCoord tile, Value& value) {
    if (half == 0) {
      node.value = std::move(value);
      return;
    }
    if (!node.children) {
      if (node.value == value) return;
      node.children = std::make_unique<std::array<Node, 4>>();
      for (Node& child : *node.children) child.value = node.value;
    }
    std::array<Node, 4>& children = *node.children;
    const Node& changed = children[quadrant(tile, half)];
    set(children[quadrant(tile, half)], half / 2, tile, value);
    const auto matches = [&](const Node& child) { return !child.children && child.value == changed.value; };
    if (changed.children || !std::ranges::all_of(children, matches)) return;
    node.value = changed.value;
    node.children.reset();
  }

  template <class Visit>
  static void descend(const Node& node, std::int64_t left, std::int64_t top, std::int64_t side,
                      const Range& area, const Visit& visit) {
    if (!node.children) return visit(area & Range{left, top, left + side, top + side}, node.value);
    const std::int64_t half = side / 2;
    const std::array<Node, 4>& children = *node.children;
    const bool has_left = area.left < left + half;
    const bool has_right = area.right > left + half;
    if (area.top < top + half) {
      if (has_left) descend(children[0], left, top, half, area, visit);
      if (has_right) descend(children[1], left + half, top, half, area, visit);
    }
    if (area.bottom > top + half) {
      if (has_left) descend(children[2], left, top + half, half, area, visit);
      if (has_right) descend(children[3], left + half, top + half, half, area, visit);
    }
  }

  Range tiles_;
  std::int64_t side_;
  Node root_;
};

}  // namespace isohull
