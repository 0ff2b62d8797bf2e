// Outlines on their way through simplification.
#pragma once

#include <cstdint>

#include "geometry/loop.hpp"
#include "geometry/outlines.hpp"
#include "simd/kernels.hpp"
#include "simplify/box_tree.hpp"

namespace isohull {

/// Traced outlines, and which of their points are kept so far.
struct Draft {
  /// Spans with more edges than this are searched through `boxes`.
  static constexpr std::uint32_t long_span = 2048;

  Outlines traced;
  /// One byte a point, so that jobs working on different spans never share a memory location.
  Buffer<std::uint8_t> kept;
  /// Valid only if a path is a long span.
  BoxTree<Vertex, 256> boxes;

  /// Whether every point is the midpoint of its two samples, as in a black-and-white mask.
  bool is_hard_edged = false;

  /// Call it once `traced` is complete. Paths before `first_path` will not be simplified.
  void prepare(const Kernels& kernels, std::size_t first_path, Loop& loop);

  /// Appends the path's kept points, less those on the line through their neighbours, and returns how many.
  /// A ring's first point is not repeated. A ring that was never planned gives none.
  std::size_t append_corners(const Kernels& kernels, Span path, Buffer<Vertex>& out) const;
};

/// A shortcut across traced points, some of which are off its line.
struct Chord {
  Span span;
  /// The span's end points again, so that repair seldom has to fetch traced points that have left the cache.
  Vertex from;
  Vertex to;
  std::uint32_t farthest;
  /// Between one and about two units more than the distance of the farthest point.
  std::uint32_t reach;
  /// Topology repair's note of where the chord lies.
  std::uint32_t home;
};

/// One job's share of a draft.
struct ChordBatch {
  Draft* draft = nullptr;
  Buffer<Chord> chords;
  /// Points that were kept since topology repair last took note.
  Buffer<Vertex> new_vertices;

  void reset(Draft& source) {
    draft = &source;
    chords.clear();
    new_vertices.clear();
  }
  void keep(std::uint32_t index) {
    draft->kept[index] = 1;
    new_vertices.push_back(draft->traced.points[index]);
  }
};

}  // namespace isohull
