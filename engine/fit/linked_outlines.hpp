// Outlines whose vertices can be moved and removed, with the searches that tell whether that is safe.
#pragma once

#include <optional>
#include <vector>

#include "fit/path_shares.hpp"
#include "geometry/vertex_grid.hpp"

namespace isohull::detail {

class LinkedOutlines {
 public:
  using Index = std::uint32_t;
  static constexpr Index none = ~Index{0};

  /// A vertex and the edge that leaves it. Nodes have the indices of the points they were made from.
  struct Node {
    Vertex at;
    Index prev;
    Index next;
    Index path;
    bool is_alive;
  };

  /// `outlines` must stay unchanged for as long as this is used.
  void load(const Outlines& outlines, Loop& loop);

  std::size_t size() const { return nodes_.size(); }
  const Node& operator[](Index node) const { return nodes_[node]; }
  Vertex before(Index node) const { return nodes_[nodes_[node].prev].at; }
  Vertex after(Index node) const { return nodes_[nodes_[node].next].at; }
  bool is_end(Index node) const { return nodes_[node].prev == none || nodes_[node].next == none; }
  bool has_edge(Index node) const { return nodes_[node].is_alive && nodes_[node].next != none; }
  /// Whether one of the corner's edges is level and the other upright.
  bool is_square(Index corner) const {
    const Vertex at = nodes_[corner].at;
    return (before(corner).y == at.y && after(corner).x == at.x) ||
           (before(corner).x == at.x && after(corner).y == at.y);
  }
  std::uint32_t vertices_in(std::size_t path) const { return sizes_[path]; }

  /// Whether a vertex other than the corner and its neighbours lies in the area that its edges would sweep if
  /// it moved to `place`, or without one, were removed. While `place` is inside the corner's triangle, an
  /// empty area means that the topology is kept.
  bool sweeps_a_vertex(Index corner, std::optional<Vertex> place) const;
  /// The further test for a `place` outside that triangle.
  bool meets_an_edge(Index corner, Vertex place) const;

  /// At least the distance, either way, between the original outline from one node to another and an edge
  /// that would replace it.
  double drift(Index from, Vertex from_place, Index to, Vertex to_place) const;

  void move(Index corner, Vertex place);
  void remove(Index corner);
  void remove_ring(Index node);

 private:
  /// What one job of `load` finds.
  struct Share {
    std::int64_t length = 0;
    Box box{};
    Buffer<Index> long_edges;
  };

  void link_path(Index number, Share& share);
  void list_long_edges(const PathShares& paths, Loop& loop);
  bool is_long(Index edge) const;
  template <class Test>
  bool any_node_near(Index corner, Vertex place, std::int64_t beyond, const Test& test) const;
  void note_edge(Index node);

  Buffer<Node> nodes_;
  Buffer<std::uint32_t> sizes_;
  /// Where the nodes were at first; none has since moved further than `farthest_move_`.
  std::span<const Vertex> first_places_;
  std::span<const Span> paths_;
  std::int64_t farthest_move_ = 0;
  VertexGrid grid_;
  /// Edges up to this long are found through their vertices, and longer ones are listed.
  std::int64_t usual_edge_ = 0;
  Buffer<Index> long_edges_;
  std::vector<Share> shares_;
};

/// Edges included. The triangle may be flat, or turn either way.
bool is_in_triangle(Vertex a, Vertex b, Vertex c, Vertex point);

double distance_to_segment(Vertex from, Vertex to, Vertex point);

}  // namespace isohull::detail
