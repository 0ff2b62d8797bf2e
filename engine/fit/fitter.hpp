// Fitting gets rid of outline edges that are too short for Box2D.
//
// It changes the vertex at one end of a short edge, by one of three moves. It may remove the vertex. It may
// slide the vertex along its other edge, which keeps a floor level. Both of those cut off a part of the
// corner, so they are called cuts. If no cut is possible, it nudges the vertex in any direction. A move must
// not make outlines cross or change which lies inside which, and must leave the outline within 2 cm of where
// it was. That distance is called drift.
//
// Each move depends on those before it, so they are made on one thread. The steps that visit every vertex are
// shared among the loop's jobs.
#pragma once

#include <compare>
#include <functional>
#include <optional>
#include <vector>

#include "fit/fourth_vertices.hpp"
#include "fit/linked_outlines.hpp"
#include "fit/specks.hpp"
#include "geometry/box2d_limits.hpp"
#include "geometry/storage.hpp"

namespace isohull::detail {

/// Whether a corner between a level and an upright edge may be cut to make an edge long enough for a polygon.
/// It may always be cut to make one long enough for a chain.
enum class SquareCorners { may_be_cut, stay };

class Fitter {
 public:
  /// Lengthens the edges that are too short for a chain, and then those that are too short for a polygon. An
  /// edge that no move can lengthen stays as it is. The two ends of a fragment never move, and a vertex that
  /// moves ends up strictly inside `area`. A ring that is too small to keep is removed. A triangle gets a
  /// fourth vertex if it has room, because a loop in Box2D needs four. The removed rings, and the solid that
  /// moves cut away, are added to `dropped`.
  void fit(const Box2dLimits& limits, const Box& area, Outlines& outlines, DropCount& dropped, Loop& loop,
           SquareCorners square_corners = SquareCorners::may_be_cut);

  /// Whether the latest `fit` removed the path that had this index.
  bool has_removed(std::size_t path) const { return has_moved_ && nodes_.vertices_in(path) == 0; }

 private:
  using Index = LinkedOutlines::Index;

  struct Move {
    Index corner;
    /// Where the vertex goes. If this is unset, the vertex is removed.
    std::optional<Vertex> place;
    /// The drifts that the edges before and after the corner would have. A removal leaves only the first
    /// edge.
    double drift_before;
    double drift_after;
    double cost;
    /// Whether `place` may lie outside the triangle of the corner and its two neighbours.
    bool leaves_corner = false;
  };

  struct ShortEdge {
    std::int64_t squared_length;
    Index node;

    auto operator<=>(const ShortEdge&) const = default;
  };

  /// The short edges that one job finds in its paths, and later those paths after fitting.
  struct Share {
    Buffer<Index> short_edges;
    Outlines fitted;
  };

  std::int64_t squared_length(Index edge) const {
    return squared_distance(nodes_[edge].at, nodes_.after(edge));
  }
  void find_work(const Outlines& outlines, Loop& loop);
  void make_moves(Outlines& outlines, Loop& loop);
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
  void remove_unused_tips();
  void store(Outlines& outlines, Loop& loop);
  void store_path(Index first, std::uint32_t size, Share& share) const;

  const Box2dLimits* limits_ = nullptr;
  Box area_{};
  SquareCorners square_corners_ = SquareCorners::may_be_cut;
  DropCount* dropped_ = nullptr;
  bool has_moved_ = false;
  LinkedOutlines nodes_;
  /// For each edge, an upper bound of its distance from the part of the original outline that it replaces.
  Buffer<double> drifts_;
  /// The material of each edge. It is empty if the outlines have none.
  Buffer<std::uint8_t> materials_;
  Specks specks_;
  FourthVertices fourth_vertices_;
  /// Every edge that is too short for a polygon is here, with some that once were or have just changed.
  Buffer<Index> watched_edges_;
  Buffer<ShortEdge> short_edges_;
  Buffer<Move> offers_;
  std::vector<Share> shares_;
};

}  // namespace isohull::detail
