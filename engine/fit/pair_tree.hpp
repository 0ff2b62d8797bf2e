// A k-d tree (Bentley, 1975) over pairs of points, such as the ends of edges or the corners of boxes. It
// splits on all four coordinates, so long edges that lie side by side are told apart, although their boxes
// overlap.
#pragma once

#include <vector>

#include "geometry/predicates.hpp"

namespace isohull::detail {

template <class P>
class PairTree {
 public:
  struct Entry {
    P first;
    P second;
    std::size_t number;  ///< For the caller.
  };

  /// The boxes round the first and the second points of some entries.
  struct Bounds {
    BoxOf<P> first;
    BoxOf<P> second;
  };

  PairTree() = default;
  explicit PairTree(std::vector<Entry> entries) : entries_(std::move(entries)) {
    if (!entries_.empty()) arrange(root, entries_);
  }

  std::span<const Entry> entries() const { return entries_; }

  /// Whether `test(entry)` is true for any entry. It passes over groups for which `may_hold(bounds)` is
  /// false. The order differs between standard libraries, so no result may depend on it.
  template <class MayHold, class Test>
  bool any(const MayHold& may_hold, const Test& test) const {
    return !entries_.empty() && any_under(root, entries_, may_hold, test);
  }

 private:
  static constexpr std::size_t root = 1;
  static constexpr std::size_t leaf_size = 8;

  void arrange(std::size_t node, std::span<Entry> entries) {
    Bounds bounds{{entries[0].first, entries[0].first}, {entries[0].second, entries[0].second}};
    for (const Entry& entry : entries) {
      bounds.first.include(entry.first);
      bounds.second.include(entry.second);
    }
    if (bounds_.size() <= node) bounds_.resize(node + 1);
    bounds_[node] = bounds;
    if (entries.size() <= leaf_size) return;

    const auto width = [](const BoxOf<P>& box) { return box.high.x - box.low.x; };
    const auto height = [](const BoxOf<P>& box) { return box.high.y - box.low.y; };
    const auto size = [&](const BoxOf<P>& box) { return std::max(width(box), height(box)); };
    const bool splits_first = size(bounds.first) >= size(bounds.second);
    const BoxOf<P>& larger = splits_first ? bounds.first : bounds.second;
    const auto point = splits_first ? &Entry::first : &Entry::second;
    const auto axis = width(larger) >= height(larger) ? &P::x : &P::y;
    const std::size_t half = entries.size() / 2;
    std::ranges::nth_element(entries, entries.begin() + static_cast<std::ptrdiff_t>(half), {},
                             [&](const Entry& entry) { return (entry.*point).*axis; });
    arrange(2 * node + 1, entries.subspan(half));
    arrange(2 * node, entries.first(half));
  }

  template <class MayHold, class Test>
  bool any_under(std::size_t node, std::span<const Entry> entries, const MayHold& may_hold,
                 const Test& test) const {
    if (!may_hold(bounds_[node])) return false;
    if (entries.size() <= leaf_size) return std::ranges::any_of(entries, test);
    const std::size_t half = entries.size() / 2;
    return any_under(2 * node, entries.first(half), may_hold, test) ||
           any_under(2 * node + 1, entries.subspan(half), may_hold, test);
  }

  std::vector<Entry> entries_;
  std::vector<Bounds> bounds_;  ///< Node n has the children 2n and 2n + 1.
};

}  // namespace isohull::detail
