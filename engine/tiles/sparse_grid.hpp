#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <memory>

#include "tiles/cached_hash.hpp"
#include "tiles/layout.hpp"
#include "tiles/sole_owner.hpp"

namespace isohull::detail {

/// A value for every tile, in a quadtree whose squares of equal values are single nodes.
///
/// A fork shares all its nodes with the original. Each grid changes in place only the nodes that it has made
/// since, and copies the others on the way to a tile. So the two may then be used on different threads.
template <class Value>
class SparseGrid {
 public:
  explicit SparseGrid(Range tiles)
      : tiles_(tiles),
        side_(static_cast<std::int64_t>(
            std::bit_ceil(static_cast<std::uint64_t>(std::max(tiles.width(), tiles.height()))))) {}
  SparseGrid(SparseGrid&&) noexcept = default;
  SparseGrid& operator=(SparseGrid&&) noexcept = default;

  /// Takes constant time, and allocates nothing.
  SparseGrid fork() {
    identity_ = new_identity();
    SparseGrid other(tiles_);
    other.root_ = root_;
    return other;
  }

  /// The tile must be in the grid, here and in `set`.
  const Value& operator[](TileCoord tile) const {
    const Node* node = &root_;
    for (std::int64_t half = side_ / 2; node->quarters; half /= 2) {
      node = &node->quarters->nodes[quadrant(tile, half)];
    }
    return node->value;
  }

  void set(TileCoord tile, Value value) { set(root_, side_ / 2, tile, value); }

  /// The value itself, to be changed, unless it stands for other tiles too or a fork has it. Until the next
  /// fork, `set` on that tile then allocates nothing.
  Value* unshared(TileCoord tile) {
    Node* node = &root_;
    for (std::int64_t half = side_ / 2; half > 0; half /= 2) {
      if (!is_sole_owner(node->quarters)) return nullptr;
      node->quarters->maker = identity_;
      node = &own_quarters(*node)[quadrant(tile, half)];
    }
    return &node->value;
  }

  /// Calls `visit(range, value)` on ranges that together make up the part of `area` in the grid.
  template <class Visit>
  void visit(Range area, const Visit& visit) const {
    if (area = area & tiles_; !area.is_empty()) descend(root_, tiles_.left, tiles_.top, side_, area, visit);
  }

  /// The sum of `hash_of(range, value)` over ranges that make up the part of `area` in the grid. It must be
  /// the same function each time, and add up over the parts of a range. The sums of squares are kept until
  /// they change.
  template <class HashOf>
  std::uint64_t hash(Range area, const HashOf& hash_of) const {
    return hash(root_, {tiles_.left, tiles_.top, tiles_.left + side_, tiles_.top + side_}, area, hash_of);
  }

  /// Branch and bound, outwards from a tile of the grid. It calls `search.visit(square, value)` where
  /// `is_wanted(value)` and `can_use(bound(square))`, and stops once `is_confined_to(square)` says that
  /// nothing beyond what it has seen can matter. Squares may reach past the grid.
  template <class Search>
  void search(TileCoord home, const Search& search) const {
    constexpr std::size_t deepest = 32;
    std::array<const Quarters*, deepest> path;
    std::size_t depth = 0;
    const Node* node = &root_;
    std::int64_t side = side_;
    while (node->quarters) {
      side /= 2;
      path[depth++] = node->quarters.get();
      node = &node->quarters->nodes[quadrant(home, side)];
    }
    if (search.is_wanted(node->value)) search.visit(square_round(home, side), node->value);
    for (; depth > 0 && !search.is_confined_to(square_round(home, side)); side *= 2)
      search_quarters(*path[--depth], square_round(home, 2 * side), quadrant(home, side), search);
  }

 private:
  struct Quarters;

  struct Node {
    Value value{};
    std::shared_ptr<Quarters> quarters;
  };

  struct Quarters {
    std::uint64_t maker = 0;  ///< The identity of the one grid that may change them.
    std::array<Node, 4> nodes;
    CachedHash hash;
  };

  static std::uint64_t new_identity() {
    static std::atomic<std::uint64_t> latest{0};
    return ++latest;
  }

  std::size_t quadrant(TileCoord tile, std::int64_t half) const {
    return (((tile.column - tiles_.left) & half) != 0 ? 1U : 0U) +
           (((tile.row - tiles_.top) & half) != 0 ? 2U : 0U);
  }

  std::array<Node, 4>& own_quarters(Node& node) const {
    if (!node.quarters) {
      node.quarters = std::make_shared<Quarters>();
      for (Node& child : node.quarters->nodes) child.value = node.value;
    } else if (node.quarters->maker != identity_) {
      node.quarters = std::make_shared<Quarters>(*node.quarters);
    }
    node.quarters->maker = identity_;
    node.quarters->hash.forget();
    return node.quarters->nodes;
  }

  void set(Node& node, std::int64_t half, TileCoord tile, Value& value) {
    if (half == 0) {
      node.value = std::move(value);
      return;
    }
    if (!node.quarters && node.value == value) return;
    std::array<Node, 4>& children = own_quarters(node);
    Node& changed = children[quadrant(tile, half)];
    set(changed, half / 2, tile, value);
    const auto matches = [&](const Node& child) { return !child.quarters && child.value == changed.value; };
    if (changed.quarters || !std::ranges::all_of(children, matches)) return;
    node.value = changed.value;
    node.quarters.reset();
  }

  template <class Visit>
  static void descend(const Node& node, std::int64_t left, std::int64_t top, std::int64_t side,
                      const Range& area, const Visit& visit) {
    if (!node.quarters) return visit(area & Range{left, top, left + side, top + side}, node.value);
    const std::int64_t half = side / 2;
    const std::array<Node, 4>& children = node.quarters->nodes;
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

  static Range quarter_of(const Range& square, std::size_t quadrant) {
    const std::int64_t half = square.width() / 2;
    const std::int64_t left = square.left + (quadrant % 2 == 1 ? half : 0);
    const std::int64_t top = square.top + (quadrant >= 2 ? half : 0);
    return {left, top, left + half, top + half};
  }

  template <class HashOf>
  std::uint64_t hash(const Node& node, const Range& square, const Range& area, const HashOf& hash_of) const {
    const Range part = square & tiles_ & area;
    if (part.is_empty()) return 0;
    if (!node.quarters) return hash_of(part, node.value);
    const auto sum_of_quarters = [&] {
      std::uint64_t sum = 0;
      for (std::size_t index = 0; index < node.quarters->nodes.size(); ++index)
        sum += hash(node.quarters->nodes[index], quarter_of(square, index), area, hash_of);
      return sum;
    };
    return part == (square & tiles_) ? node.quarters->hash.get(sum_of_quarters) : sum_of_quarters();
  }

  Range square_round(TileCoord tile, std::int64_t side) const {
    const std::int64_t left = tiles_.left + ((tile.column - tiles_.left) & -side);
    const std::int64_t top = tiles_.top + ((tile.row - tiles_.top) & -side);
    return {left, top, left + side, top + side};
  }

  /// All but the one that is `done`, those with the least bound first.
  template <class Search>
  static void search_quarters(const Quarters& quarters, const Range& square, std::optional<std::size_t> done,
                              const Search& search) {
    std::array<std::pair<double, std::size_t>, 4> by_bound;
    std::size_t count = 0;
    for (std::size_t index = 0; index < quarters.nodes.size(); ++index) {
      const double bound = search.bound(quarter_of(square, index));
      if (index == done || !search.can_use(bound)) continue;
      std::size_t place = count++;
      for (; place > 0 && by_bound[place - 1].first > bound; --place) by_bound[place] = by_bound[place - 1];
      by_bound[place] = {bound, index};
    }
    for (const auto& [bound, index] : std::span(by_bound).first(count)) {
      if (!search.can_use(bound)) return;
      const Node& child = quarters.nodes[index];
      if (child.quarters) {
        search_quarters(*child.quarters, quarter_of(square, index), std::nullopt, search);
      } else if (search.is_wanted(child.value)) {
        search.visit(quarter_of(square, index), child.value);
      }
    }
  }

  Range tiles_;
  std::int64_t side_;
  std::uint64_t identity_ = new_identity();
  Node root_;
};

}  // namespace isohull::detail
