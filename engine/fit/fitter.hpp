// Gets rid of outline edges that are too short for Box2D.
//
// The one move is to cut a corner at an end of the short edge: the vertex is removed, or slides along its
// other edge, which keeps a floor level. A cut is allowed only if no vertex lies in the area that it sweeps,
// which keeps the topology, and only while the outline stays within 2 cm of where it was.
#pragma once

#include <compare>
#include <optional>

#include "geometry/box2d_limits.hpp"
#include "geometry/outlines.hpp"
#include "geometry/storage.hpp"
#include "geometry/vertex_grid.hpp"

namespace isohull {

class Fitter {
 public:
  /// Edges that are too short for a chain go first, and then those too short for a polygon. One that no cut
  /// can lengthen stays. The ends of fragments do not move. A ring too small to keep is removed, and a
  /// triangle gets a fourth vertex if it has room. `dropped` gets the rings and the solid that was cut away.
  void fit(const Box2dLimits& limits, Outlines& outlines, DropCount& dropped);

  /// Whether the latest `fit` removed the path that had this index.
  bool has_removed(std::size_t path) const { return has_changed_ && sizes_[path] == 0; }

 private:
  using Index = std::uint32_t;
  static constexpr Index none = ~Index{0};

  /// A vertex and the edge that leaves it. Nodes have the indices of the points they were made from.
  struct Node {
    Vertex at;
    Index prev;
    Index next;
    Index path;
    double drift;  ///< At least the distance from the edge to the outline that it replaces.
    bool is_alive;
  };

  struct Cut {
    Index corner;
    std::optional<Vertex> new_place;  ///< None removes the vertex.
    double drift_before;              ///< Of the edge that arrives at the corner, or of the only edge left.
    double drift_after;
    double cost;
  };

  struct ShortEdge {
    std::int64_t squared_length;
    Index node;

    auto operator<=>(const ShortEdge&) const = default;
  };

  std::int64_t squared_length(Index edge) const {
    return squared_distance(nodes_[edge].at, nodes_[nodes_[edge].next].at);
  }
  void load(const Outlines& outlines);
  void lengthen_edges(double shortest, bool is_required);
  bool lengthen(Index edge, bool is_required);
  std::optional<Cut> removal(Index corner, bool is_required) const;
  std::optional<Cut> slide(Index corner, bool is_forward, double length) const;
  bool is_clear(const Cut& cut) const;
  void apply(const Cut& cut);
  bool remove_small_ring(Index edge);
  std::optional<Vertex> fourth_vertex(Index edge) const;
  void store(Outlines& outlines);

  /// Whether `test` holds for a live vertex, other than the corner and its neighbours, near its two edges.
  template <class Test>
  bool any_vertex_near(Index corner, const Test& test) const;

  const Box2dLimits* limits_ = nullptr;
  DropCount* dropped_ = nullptr;
  bool has_changed_ = false;
  Buffer<Node> nodes_;
  Buffer<std::uint32_t> sizes_;  ///< Live vertices, by path.
  /// Where the nodes were at first; none has since moved further than `farthest_move_` along an axis.
  VertexGrid grid_;
  Buffer<Index> node_in_slot_;
  Buffer<std::uint32_t> filled_;
  std::span<const Vertex> first_places_;
  std::int64_t farthest_move_ = 0;
  Buffer<ShortEdge> short_edges_;
  Outlines result_;
};

}  // namespace isohull
