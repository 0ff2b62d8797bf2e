// A speck is a fragment whose ends are too close together for one edge of a chain. Dropping it leaves a gap
// that is shorter than an edge, which is better than making it a spike. But the tiles beyond its ends may
// drop specks too, and the gaps would add up. A tile cannot see those, so it drops only where the sum cannot
// be longer than an edge whatever they do.
#pragma once

#include "geometry/box2d_limits.hpp"
#include "geometry/outlines.hpp"

namespace isohull::detail {

/// Scratch memory, reusable from tile to tile.
class Specks {
 public:
  /// Takes note of the fragments. `area` is their tile's.
  void load(const Box2dLimits& limits, const Box& area, const Outlines& outlines);

  /// Whether a fragment with these ends is a speck that may be dropped.
  bool may_drop(Vertex start, Vertex end) const;
  /// A speck that must stay needs an inner vertex to become the tip of its spike. This repeats the first
  /// point of each that has none, and returns whether there were any.
  bool add_tips(Outlines& outlines);

 private:
  const Box2dLimits* limits_ = nullptr;
  Box area_{};
  Buffer<Vertex> fragment_ends_;
  Outlines with_tips_;
};

}  // namespace isohull::detail
