// Removes vertices one at a time, those that change the area least first.
#include <queue>

#include "fit/linked_outlines.hpp"
#include "formats/tile_map/merge_shapes.hpp"

namespace isohull::detail {
namespace {

class RingTidier {
 public:
  RingTidier(const Outlines& rings, const Options& options)
      : slip_(largest_slip(options)),
        tolerance_(options.epsilon > 1 ? options.epsilon * units_per_pixel : merging_error) {
    Loop in_order;
    nodes_.load(rings, in_order);
    for (const Span ring : rings.paths) {
      for (Node corner = ring.first; corner < ring.last; ++corner) offer(corner);
    }
    while (!offers_.empty()) {
      const auto [cost, corner, prev, next] = offers_.top();
      offers_.pop();
      const LinkedOutlines::Node& node = nodes_[corner];
      if (!node.is_alive || node.prev != prev || node.next != next || nodes_.vertices_in(node.path) <= 3 ||
          (cost > 0 && (!is_near_enough(corner) || nodes_.sweeps_a_vertex(corner, std::nullopt))))
        continue;
      nodes_.remove(corner);
      offer(prev);
      offer(next);
    }
  }

  VertexRing what_is_left_of(Span ring) const {
    VertexRing left;
    for (Node corner = ring.first; corner < ring.last; ++corner) {
      if (nodes_[corner].is_alive) left.push_back(nodes_[corner].at);
    }
    return left;
  }

 private:
  using Node = LinkedOutlines::Index;

  struct Offer {
    double cost;
    Node corner;
    /// Its neighbours when the cost was found.
    Node prev;
    Node next;

    auto operator<=>(const Offer&) const = default;
  };

  void offer(Node corner) {
    constexpr double cost_of_tilting_a_floor = 1 << 16;
    const LinkedOutlines::Node& node = nodes_[corner];
    const Vertex before = nodes_.before(corner);
    const Vertex after = nodes_.after(corner);
    const bool tilts_a_floor = before.y == node.at.y || after.y == node.at.y;
    const auto area = static_cast<double>(std::abs(turn(before, node.at, after)));
    offers_.push({area * (tilts_a_floor ? cost_of_tilting_a_floor : 1), corner, node.prev, node.next});
  }

  /// Whether the edge from that corner is short, and is not the end of a thin part, where the outline turns
  /// back on itself.
  bool starts_a_slip(Node corner) const {
    constexpr double cosine_of_turning_back = -0.9;
    const Vertex before = nodes_.before(corner);
    const Vertex from = nodes_[corner].at;
    const Vertex to = nodes_.after(corner);
    const Vertex after = nodes_.after(nodes_[corner].next);
    if (distance(from, to) >= slip_) return false;
    const Vertex arriving = from - before;
    const Vertex leaving = after - to;
    const auto along =
        static_cast<double>(std::int64_t{arriving.x} * leaving.x + std::int64_t{arriving.y} * leaving.y);
    return along >= cosine_of_turning_back * distance(before, from) * distance(to, after);
  }

  bool is_near_enough(Node corner) const {
    const LinkedOutlines::Node& node = nodes_[corner];
    const Vertex before = nodes_.before(corner);
    const Vertex after = nodes_.after(corner);
    const bool is_at_a_slip = starts_a_slip(node.prev) || starts_a_slip(corner);
    return nodes_.drift(node.prev, before, node.next, after) <=
           std::max(tolerance_, is_at_a_slip ? slip_ : 0);
  }

  double slip_;
  double tolerance_;
  LinkedOutlines nodes_;
  std::priority_queue<Offer, std::vector<Offer>, std::greater<>> offers_;
};

}  // namespace

VertexRings tidied_rings(const VertexRings& rings, const Options& options) {
  if (rings.empty()) return {};
  Outlines outlines;
  for (const VertexRing& ring : rings) {
    outlines.points.append(ring);
    outlines.points.push_back(ring[0]);
    outlines.end_path();
  }
  const RingTidier tidier(outlines, options);
  VertexRings tidied;
  for (const Span ring : outlines.paths) tidied.push_back(tidier.what_is_left_of(ring));
  return tidied;
}

}  // namespace isohull::detail
