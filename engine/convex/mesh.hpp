// The solid as faces bounded by half-edges. It starts as rings, and diagonals then cut it up.
#pragma once

#include <algorithm>
#include <cstdint>
#include <stdexcept>

#include "geometry/corners.hpp"
#include "geometry/outlines.hpp"
#include "isohull/geometry.hpp"

namespace isohull::detail {

/// Half-edges come in pairs, 2n and 2n + 1, that run opposite ways. Each has its face on its left, and also
/// names that face's corner at its origin. Of a boundary pair only the even one is used.
using HalfEdge = std::uint32_t;

inline HalfEdge twin(HalfEdge edge) { return edge ^ 1U; }

class Mesh {
 public:
  void clear() {
    links_.clear();
    sides_.clear();
    has_materials_ = false;
    ring_start_ = 0;
  }

  /// Adds a ring's next vertex, with the kind and material of the edge that leaves it. Rings may touch only
  /// as blocky ones do.
  void add_vertex(Vertex vertex, EdgeKind kind, std::uint8_t material = 0) {
    const HalfEdge edge = add_pair(vertex, vertex, {kind, material, false});
    has_materials_ |= material != 0;
    if (edge != ring_start_) join(edge - 2, edge);
  }
  /// Throws std::length_error if there are too many vertices to leave room for diagonals.
  void close_ring() {
    if (half_edge_count() > 1U << 29) throw std::length_error("a solid has more than 2^28 vertices");
    join(half_edge_count() - 2, ring_start_);
    ring_start_ = half_edge_count();
  }
  void add_ring(const Outlines& outlines, Span ring) {
    constexpr std::uint32_t padded_triangle = 4;
    // Only a triangle gets such a point, and only one.
    const std::uint32_t* extra = outlines.chain_only_points.end();
    if (ring.edges() == padded_triangle)
      extra = std::ranges::lower_bound(outlines.chain_only_points, ring.first);
    const std::uint32_t left_out = extra != outlines.chain_only_points.end() ? *extra : ring.last;
    for (std::uint32_t index = ring.first; index < ring.last; ++index) {
      if (index == left_out) continue;
      add_vertex(outlines.points[index], EdgeKind::surface, outlines.material_at(index));
    }
    close_ring();
  }

  HalfEdge half_edge_count() const { return static_cast<HalfEdge>(links_.size()); }
  /// The half-edges of the rings come before this one.
  HalfEdge boundary_end() const { return ring_start_; }
  /// The next number that is in use, as long as no boundary edge has been split.
  HalfEdge following(HalfEdge edge) const { return edge + (edge < boundary_end() ? 2 : 1); }
  Vertex origin(HalfEdge edge) const { return links_[edge].origin; }
  Vertex target(HalfEdge edge) const { return origin(next(edge)); }
  HalfEdge next(HalfEdge edge) const { return links_[edge].next; }
  HalfEdge prev(HalfEdge edge) const { return links_[edge].prev; }
  /// In a triangle, the vertex opposite the edge.
  Vertex apex(HalfEdge edge) const { return origin(prev(edge)); }
  Corner corner(HalfEdge edge) const { return {origin(prev(edge)), origin(edge), target(edge)}; }
  EdgeKind kind(HalfEdge edge) const { return sides_[edge / 2].kind; }
  /// 0 unless the edge is surface.
  std::uint8_t material(HalfEdge edge) const { return sides_[edge / 2].material; }
  /// Whether any is not 0.
  bool has_materials() const { return has_materials_; }
  bool is_diagonal(HalfEdge edge) const { return sides_[edge / 2].is_diagonal; }
  bool is_in_triangle(HalfEdge edge) const { return next(next(edge)) == prev(edge); }
  bool has_face(HalfEdge edge) const { return links_[edge].next != unused; }

  /// Of the rings whose half-edges are those from `first` up to `end`. Holes count as negative.
  std::int64_t twice_area_inside(HalfEdge first, HalfEdge end) const {
    std::uint64_t sum = 0;  // Partial sums may wrap; the total does not.
    for (HalfEdge edge = first; edge < end; edge += 2)
      sum += static_cast<std::uint64_t>(cross(origin(edge), target(edge)));
    return static_cast<std::int64_t>(sum);
  }

  /// Of the corners that diagonals have made of a ring's corner, the one that opens towards the target.
  std::optional<HalfEdge> corner_towards(HalfEdge edge, Vertex target) const {
    while (!corner(edge).opens_towards(target)) {
      if (!is_diagonal(prev(edge))) return std::nullopt;
      edge = twin(prev(edge));
    }
    return edge;
  }

  /// Adds a diagonal between two corners, and returns its half from the first to the second.
  HalfEdge connect(HalfEdge from, HalfEdge to) {
    const HalfEdge diagonal = add_pair(origin(from), origin(to), diagonal_side);
    splice_in(diagonal, from, to);
    return diagonal;
  }

  /// For two corners at one place: each takes the other's incoming edge.
  void trade_incoming_edges(HalfEdge corner, HalfEdge other) {
    const HalfEdge incoming = prev(corner);
    join(prev(other), corner);
    join(incoming, other);
  }

  /// Joins the faces on the two sides of a diagonal.
  void remove(HalfEdge diagonal) {
    join(prev(diagonal), next(twin(diagonal)));
    join(prev(twin(diagonal)), next(diagonal));
    links_[diagonal].next = links_[twin(diagonal)].next = unused;
  }

  /// Leaves only the rings. All the diagonals must be from `connect`.
  void remove_all_diagonals() {
    for (HalfEdge end = half_edge_count(); end > boundary_end(); end -= 2) remove(end - 2);
    links_.resize(boundary_end());
    sides_.resize(boundary_end() / 2);
  }

  /// Turns the diagonal between two triangles into the other diagonal of their quadrilateral.
  void flip(HalfEdge diagonal) {
    const HalfEdge from = prev(diagonal);
    const HalfEdge to = prev(twin(diagonal));
    remove(diagonal);
    links_[diagonal].origin = origin(from);
    links_[twin(diagonal)].origin = origin(to);
    splice_in(diagonal, from, to);
  }

  /// Cuts a triangle in three at a point.
  void split_triangle(HalfEdge edge, Vertex point) {
    const HalfEdge second = next(edge);
    const HalfEdge third = prev(edge);
    const HalfEdge spoke = add_pair(point, origin(edge), diagonal_side);
    join(third, twin(spoke));
    join(twin(spoke), spoke);
    join(spoke, edge);
    connect(connect(spoke, second), third);
  }

  /// Bends a boundary edge through a point, and cuts its triangle in two there.
  void split_boundary(HalfEdge edge, Vertex point) {
    const HalfEdge rest = add_pair(point, point, sides_[edge / 2]);
    join(rest, next(edge));
    join(edge, rest);
    connect(rest, prev(edge));
  }

  void copy_from(const Mesh& other) {
    clear();
    links_.append(other.links_);
    sides_.append(other.sides_);
    has_materials_ = other.has_materials_;
    ring_start_ = other.ring_start_;
  }

 private:
  static constexpr HalfEdge unused = ~HalfEdge{0};

  struct Link {
    Vertex origin;
    HalfEdge next;
    HalfEdge prev;
  };

  struct Side {
    EdgeKind kind;
    std::uint8_t material;
    /// A ring's edge may be internal too, if the ring is a part of a larger solid.
    bool is_diagonal;
  };
  static constexpr Side diagonal_side{EdgeKind::internal, 0, true};

  HalfEdge add_pair(Vertex from, Vertex to, Side side) {
    links_.push_back({from, unused, unused});
    links_.push_back({to, unused, unused});
    sides_.push_back(side);
    return half_edge_count() - 2;
  }
  void join(HalfEdge first, HalfEdge second) {
    links_[first].next = second;
    links_[second].prev = first;
  }
  void splice_in(HalfEdge diagonal, HalfEdge from, HalfEdge to) {
    const HalfEdge before_to = prev(to);
    join(prev(from), diagonal);
    join(diagonal, to);
    join(before_to, twin(diagonal));
    join(twin(diagonal), from);
  }

  Buffer<Link> links_;
  Buffer<Side> sides_;  ///< By pair.
  bool has_materials_ = false;
  HalfEdge ring_start_ = 0;
};

}  // namespace isohull::detail
