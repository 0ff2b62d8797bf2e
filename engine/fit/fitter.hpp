// Gets rid of outline edges that are too short for Box2D.
//
// It cuts the corner at an end of the short edge: the vertex is removed, or slides along its other edge,
// which keeps a floor level. Where every cut is blocked, it nudges the vertex in any direction. A move must
// keep the topology, and leave the outline within 2 cm of where it was.
//
// Each move depends on those before it, so they are made on one thread. The steps that visit every vertex are
// shared among the loop's jobs.
#pragma once

#include <compare>
#include <functional>
#include <optional>
#include <vector>

#include "fit/linked_outlines.hpp"
#include "geometry/box2d_limits.hpp"
#include "geometry/storage.hpp"

namespace isohull::detail {

/// Whether a corner between a level and an upright edge may be cut for the sake of polygons. It always may if
/// a chain needs that.
enum class SquareCorners { may_be_cut, stay };

class Fitter {
 public:
  /// Edges that are too short for a chain go first, and then those too short for a polygon. One that no move
  /// can lengthen stays. The ends of fragments do not move, and other vertices stay strictly inside `area` if
  /// they do. A ring too small to keep is removed, and a triangle gets a fourth vertex if it has room.
  /// `dropped` gets the rings and the solid that was cut away.
  void fit(const Box2dLimits& limits, const Box& area, Outlines& outlines, DropCount& dropped, Loop& loop,
           SquareCorners square_corners = SquareCorners::may_be_cut);

  /// Whether the latest `fit` removed the path that had this index.
  bool has_removed(std::size_t path) const { return has_changed_ && nodes_.vertices_in(path) == 0; }

 private:
  using Index = LinkedOutlines::Index;

  struct Move {
    Index corner;
    std::optional<Vertex> place;  ///< None removes the vertex.
    double drift_before;          ///< Of the edge that arrives at the corner, or of the only edge left.
    double drift_after;
    double cost;
    bool leaves_corner = false;  ///< Whether `place` may be outside the corner's triangle.
  };

  struct ShortEdge {
    std::int64_t squared_length;
    Index node;

    auto operator<=>(const ShortEdge&) const = default;
  };

  /// What one job finds among its paths, and makes of them.
  struct Share {
    Buffer<Index> short_edges;
    bool has_triangle = false;
    Outlines fitted;
  };

  std::int64_t squared_length(Index edge) const {
    return squared_distance(nodes_[edge].at, nodes_.after(edge));
  }
  bool find_work(const Outlines& outlines, Loop& loop);
  void list_short_edges(double shortest);
  void lengthen_edges(double shortest, const std::function<bool(Index)>& lengthen);
  bool cut(Index edge, bool is_required);
  bool nudge(Index edge);
  void offer_removal(Index corner, bool is_required);
  void offer_slide(Index corner, bool is_forward, double length);
  void offer_nudges(Index corner, Vertex near);
  bool is_within_drift(Move& move) const;
  bool make_cheapest_move();
  void remove(Index corner);
  bool is_lone_speck(Index corner) const;
  bool remove_small_ring(Index edge);
  std::optional<Vertex> fourth_vertex(Index edge) const;
  void store(Outlines& outlines, Loop& loop);
  void store_path(Index first, std::uint32_t size, Share& share) const;

  const Box2dLimits* limits_ = nullptr;
  Box area_{};
  SquareCorners square_corners_ = SquareCorners::may_be_cut;
  DropCount* dropped_ = nullptr;
  bool has_changed_ = false;
  LinkedOutlines nodes_;
  /// By edge: at least its distance from the outline that it replaces.
  Buffer<double> drifts_;
  Buffer<std::uint8_t> materials_;  ///< By edge, or empty.
  Buffer<Vertex> fragment_ends_;
  /// Includes every edge that is too short for a polygon.
  Buffer<Index> watched_edges_;
  Buffer<ShortEdge> short_edges_;
  Buffer<Move> offers_;
  std::vector<Share> shares_;
};

}  // namespace isohull::detail
