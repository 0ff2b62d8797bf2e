// Cuts finished outlines into chains, and finds their ghost vertices.
#pragma once

#include <functional>
#include <optional>

#include "geometry/box2d_limits.hpp"
#include "geometry/outlines.hpp"
#include "geometry/storage.hpp"

namespace isohull::detail {

/// The finished outlines of some tiles, or of a whole field, and the chains along them.
class ChainSet {
 public:
  /// Gives the set that holds a tile's outlines.
  using Neighbours = std::function<const ChainSet&(TileCoord)>;

  /// With `limits`, edges that are too short for Box2D are left out, and ghosts are far enough away for it.
  void reset(const std::optional<Box2dLimits>& limits, int max_chain_vertices, int tile_size);
  void add(const Outlines& outlines, TileCoord tile, DropCount& dropped);
  /// Call it after the last `add`, and before any set's `write`.
  void index_fragments();

  std::size_t size() const { return stretches_.size(); }
  /// Writes `size()` chains, whose views point into `points()`.
  void write(const Neighbours& neighbours, Chain* out) const;
  const Outlines& outlines() const { return outlines_; }
  Buffer<Vertex>& points() { return outlines_.points; }
  Buffer<std::uint8_t>& materials() { return outlines_.materials; }

 private:
  struct Stretch {
    Span span;
    std::uint32_t path;
    bool is_loop;
  };

  struct FragmentEnd {
    std::uint64_t key;
    std::uint32_t path;
  };

  bool is_edge(Vertex a, Vertex b) const { return !limits_ || limits_->is_chain_edge(a, b); }
  void add_stretch(Span span);
  Vertex ghost(const Neighbours& neighbours, std::uint32_t path, std::uint32_t index, bool is_forward) const;
  static std::uint32_t path_at(const Buffer<FragmentEnd>& ends, Vertex joint);
  TileCoord tile_across_seam(TileCoord tile, Vertex on_seam) const;

  std::optional<Box2dLimits> limits_;
  std::uint32_t max_points_ = 0;
  int tile_size_ = 0;
  Outlines outlines_;
  /// The tile that each path lies in.
  Buffer<TileCoord> tiles_;
  Buffer<Stretch> stretches_;
  Buffer<FragmentEnd> starts_;
  Buffer<FragmentEnd> ends_;
};

}  // namespace isohull::detail
