// Finds the farthest point of a long span without visiting all of it. On a spiral or a comb, each split takes
// only a few points off the span, so visiting all would take quadratic time.
#pragma once

#include <bit>
#include <cstddef>

#include "geometry/buffer.hpp"
#include "geometry/predicates.hpp"

namespace isohull::detail {

/// Bounding boxes of runs of `LeafSize` consecutive points, of pairs of those, and so on up.
template <class P, std::size_t LeafSize>
class BoxTree {
 public:
  /// Sizes the tree. Call `set_leaf` for every leaf, in any order or at the same time, and then `finish`.
  void reset(std::size_t point_count) {
    points_ = point_count;
    first_leaf_ = std::bit_ceil(leaf_count());
    boxes_.resize(2 * first_leaf_);
  }
  std::size_t leaf_count() const { return (points_ + LeafSize - 1) / LeafSize; }

  /// `bounds(first, count)` gives the box of those points.
  template <class Bounds>
  void set_leaf(std::size_t leaf, const Bounds& bounds) {
    boxes_[first_leaf_ + leaf] = bounds(leaf * LeafSize, std::min(LeafSize, points_ - leaf * LeafSize));
  }

  void finish() {
    const std::size_t used = first_leaf_ + leaf_count();
    std::fill(boxes_.begin() + used, boxes_.end(), boxes_[used - 1]);
    for (std::size_t node = first_leaf_ - 1; node > 0; --node) {
      boxes_[node] = boxes_[2 * node];
      boxes_[node].include(boxes_[2 * node + 1]);
    }
  }

  /// The index of the point in [begin, end) farthest from `chord`, the lowest on a tie. `scan(begin, end)`
  /// answers the same question inside one leaf.
  template <class Chord, class Scan>
  std::size_t farthest(const P* points, const Chord& chord, std::size_t begin, std::size_t end,
                       const Scan& scan) const {
    Search<Chord, Scan> search{*this, points, chord, scan,
                               begin, end,    begin, chord.remoteness(points[begin])};
    const auto height = static_cast<unsigned>(std::bit_width((begin / LeafSize) ^ ((end - 1) / LeafSize)));
    search.visit((first_leaf_ + begin / LeafSize) >> height, height);
    return search.best_index;
  }

 private:
  template <class Chord, class Scan>
  struct Search {
    using Remoteness = decltype(std::declval<Chord>().remoteness(P{}));

    const BoxTree& tree;
    const P* points;
    const Chord& chord;
    const Scan& scan;
    std::size_t begin;
    std::size_t end;
    std::size_t best_index;
    Remoteness best;

    std::size_t start_of(std::size_t node, unsigned height) const {
      return ((node << height) - tree.first_leaf_) * LeafSize;
    }
    bool beats_best(const Remoteness& remoteness, std::size_t index) const {
      return index < best_index ? remoteness >= best : remoteness > best;
    }

    /// The node overlaps [begin, end). The recursion is as deep as the tree.
    void visit(std::size_t node, unsigned height) {
      if (height == 0) return scan_leaf(start_of(node, 0));
      const std::size_t left = 2 * node;
      const std::size_t middle = start_of(left + 1, height - 1);
      if (middle >= end) return visit(left, height - 1);
      if (middle <= begin) return visit(left + 1, height - 1);

      const Remoteness bounds[2] = {chord.bound(tree.boxes_[left]), chord.bound(tree.boxes_[left + 1])};
      const std::size_t likelier = bounds[1] > bounds[0] ? 1 : 0;
      for (const std::size_t child : {likelier, 1 - likelier}) {
        if (beats_best(bounds[child], start_of(left + child, height - 1))) visit(left + child, height - 1);
      }
    }

    void scan_leaf(std::size_t start) {
      const std::size_t index = scan(std::max(start, begin), std::min(start + LeafSize, end));
      const Remoteness remoteness = chord.remoteness(points[index]);
      if (!beats_best(remoteness, index)) return;
      best = remoteness;
      best_index = index;
    }
  };

  std::size_t points_ = 0;
  std::size_t first_leaf_ = 0;
  Buffer<BoxOf<P>> boxes_;  // node n has children 2n and 2n + 1
};

}  // namespace isohull::detail
