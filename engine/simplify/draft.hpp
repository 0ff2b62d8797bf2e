// Outlines on their way through simplification.
#pragma once

#include <cstdint>

#include "geometry/loop.hpp"
#include "geometry/outlines.hpp"
#include "simd/kernels.hpp"
#include "simplify/box_tree.hpp"

namespace isohull::detail {

/// What becomes of a traced point. A point that is `kept` is still left out at the end if it is in line with
/// its neighbours, and one that is `kept_anyway` is not.
enum Fate : std::uint8_t { left_out, kept, starts_path, ends_path, kept_anyway };

/// Whether the last point of each path is stored. That of a ring only repeats its first.
enum class LastPoints { stored, implied };

/// Traced outlines, and which of their points are kept so far.
struct Draft {
  /// Spans with more edges than this are searched through `boxes`.
  static constexpr std::uint32_t long_span = longest_scan;

  Outlines traced;
  /// A Fate for each point. They are bytes, so that jobs on different spans never share a memory location.
  Buffer<std::uint8_t> fates;
  /// It is built only if some path has more than `long_span` edges.
  BoxTree<Vertex, 256> boxes;

  /// Call it once `traced` is complete.
  void prepare(const Kernels& kernels, Loop& loop);
  /// Builds `boxes` as `prepare` does, but leaves `fates` as they are.
  void build_boxes(const Kernels& kernels, Loop& loop);

  /// Replaces `out` with the kept points of each path, except those in line with their neighbours. A path
  /// that was never given to the simplifier gets no points, and an empty span. `indices` is scratch memory.
  void collect_corners(const Kernels& kernels, LastPoints last_points, Buffer<std::uint32_t>& indices,
                       Outlines& out) const;

 private:
  template <bool HasMaterials>
  std::uint32_t copy_corners(std::span<std::uint32_t> indices, LastPoints last_points, Outlines& out) const;
};

/// A shortcut across traced points, some of which may be off its line.
struct Chord {
  Span span;
  /// The span's end points again, so that untangling seldom has to fetch traced points that have left the
  /// cache.
  Vertex from;
  Vertex to;
  /// An upper bound of how far those traced points are from the chord.
  float depth;
};

/// One job's share of a draft.
struct ChordBatch {
  Draft* draft = nullptr;
  Buffer<Chord> chords;
  /// Points that were kept since untangling last took note.
  Buffer<Vertex> new_vertices;

  void reset(Draft& source) {
    draft = &source;
    chords.clear();
    new_vertices.clear();
  }
  void keep(std::uint32_t index, Fate fate = kept) {
    draft->fates[index] = fate;
    new_vertices.push_back(draft->traced.points[index]);
  }
};

}  // namespace isohull::detail
