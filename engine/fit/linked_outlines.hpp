// Outlines whose vertices can be moved and removed, with the searches that tell whether that is safe.
#pragma once

#include <optional>
#include <vector>

#include "fit/pair_tree.hpp"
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
  bool has_changed(std::size_t path) const { return is_changed_[path]; }

  /// Whether moving the corner to `place`, or removing it if there is no `place`, would pass one of its edges
  /// over another vertex. If `place` is inside the triangle of the corner and its neighbours, this test is
  /// enough to keep outlines from crossing.
  bool sweeps_a_vertex(Index corner, std::optional<Vertex> place);
  /// Whether the corner's edges would meet another edge if it moved to `place`. A place outside that triangle
  /// needs this test too, once it has passed the other. No edge may have drifted further than
  /// `longest_drift`.
  bool meets_an_edge(Index corner, Vertex place, double longest_drift);

  /// An upper bound of the distance between the original outline from node `from` to node `to`, and one edge
  /// from `from_place` to `to_place` that would replace it.
  double drift(Index from, Vertex from_place, Index to, Vertex to_place) const;

  void move(Index corner, Vertex place);
  void remove(Index corner);
  void remove_ring(Index node);

 private:
  using Tree = PairTree<Vertex>;

  /// What one job of `load` finds in its paths: roughly their total length, and their bounding box.
  struct Share {
    std::int64_t length = 0;
    Box box{};
  };

  void link_path(Index number, Share& share);
  void list_long_edges();
  bool is_long(Index edge) const;
  template <class Test>
  bool any_node_near(Index corner, Vertex place, std::int64_t beyond, const Test& test);
  template <class Test>
  bool any_edge_near(Vertex point, double reach, const Test& test) const;
  void plant_tree_if_due();
  void note_edge(Index node);

  Buffer<Node> nodes_;
  Buffer<std::uint32_t> sizes_;
  Buffer<bool> is_changed_;  ///< By path, as are the sizes.
  /// Where the nodes were at first; none has since moved further than `farthest_move_`.
  std::span<const Vertex> first_places_;
  std::span<const Span> paths_;
  std::int64_t farthest_move_ = 0;
  VertexGrid grid_;
  /// An edge up to this long is found by searching the grid for its vertices. Longer ones could pass by with
  /// both vertices far away, so they are kept in `long_edges_`.
  std::int64_t usual_edge_ = 0;
  Buffer<Index> long_edges_;
  bool knows_long_edges_ = false;  ///< They are listed when they are first needed.
  /// The original edges. It takes over from the grid where long edges lie so close that its cells are
  /// crowded.
  std::optional<Tree> tree_;
  std::size_t nodes_tried_ = 0;
  Index latest_obstacle_ = 0;
  std::vector<Share> shares_;
};

/// A point on an edge counts as inside. The triangle may be flat, and its corners may go round either way.
bool is_in_triangle(Vertex a, Vertex b, Vertex c, Vertex point);

double distance_to_segment(Vertex from, Vertex to, Vertex point);

}  // namespace isohull::detail
