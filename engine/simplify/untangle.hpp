// Untangling restores the topology of simplified outlines. It follows de Berg, van Kreveld and Schirra (1998)
// and Saalfeld (1999).
//
// A chord is a simplified edge, and its pocket is the area between it and the traced points that it replaces.
// A chord offends if a kept vertex lies on it or in its pocket. No other test is needed. Traced outlines
// never cross, so two chords can cross only if an end of one is in the pocket of the other. And a ring can
// change its parent or turn inside out only if a chord has passed over a vertex.
//
// An offender is split at its farthest point, and both halves are simplified again. Vertices are only ever
// added, so a chord that offends goes on offending until it is split, and the result does not depend on the
// order of the work.
#pragma once

#include <span>
#include <vector>

#include "geometry/pool.hpp"
#include "geometry/vertex_grid.hpp"
#include "simplify/douglas_peucker.hpp"
#include "simplify/obstacles.hpp"
#include "simplify/pocket.hpp"

namespace isohull::detail {

/// All the outlines of an area, freshly simplified.
struct Simplified {
  Box area;
  std::span<ChordBatch* const> batches;
  /// The kept points of outlines that are in no batch, because they have no chord.
  std::span<const std::span<const Vertex>> settled;
  std::size_t traced_points;
  /// Whether every traced point is the midpoint of its two samples.
  bool is_hard_edged;
  /// Whether points were added between the traced ones, as by the sharp style.
  bool has_added_points = false;
};

class Untangler {
 public:
  /// Keeps more points in the batches' drafts until no chord offends.
  void run(const Kernels& kernels, Tolerance tolerance, const Simplified& outlines, Loop& loop);

 private:
  struct Scratch {
    Simplifier simplifier;
    PocketTest pocket;
    Buffer<Probe> probes;
    Buffer<Suspect> suspects;
    Buffer<std::uint32_t> due;  ///< The chords that this round must check.
  };

  std::uint32_t everywhere() const { return static_cast<std::uint32_t>(original_.cell_count()); }
  std::uint32_t nowhere() const { return everywhere() + 1; }

  bool collect_added_vertices(std::span<ChordBatch* const> batches);
  void check_batch(ChordBatch& batch, Buffer<std::uint32_t>& homes);
  void split_offenders(const VertexGrid& grid, std::span<const std::uint32_t> due, ChordBatch& batch,
                       std::uint32_t* homes, Scratch& scratch) const;
  std::size_t add_probes(const VertexGrid& grid, const Chord& chord, std::uint32_t number,
                         std::uint32_t& home, Buffer<Probe>& probes) const;

  const Kernels* kernels_ = nullptr;
  Tolerance tolerance_;
  /// No vertex is nearer than this to a stretch of traced outline that it is not part of.
  float clearance_ = 0;
  /// The vertices that Douglas-Peucker kept, and those that the rounds so far have added.
  VertexGrid original_;
  VertexGrid added_;
  Buffer<Vertex> added_vertices_;
  /// For each home, whether the last round added a vertex to the two by two cells that start there.
  Buffer<std::uint8_t> is_dirty_;
  /// The home of each chord that has been checked, by batch. It says where a new vertex could make the chord
  /// offend, so that later rounds can skip most chords. It is the first of two by two cells of `original_`,
  /// or `everywhere()` if the chord is too large for those, or `nowhere()` if it can no longer offend.
  std::vector<Buffer<std::uint32_t>> homes_;
  Obstacles obstacles_;
  Pool<Scratch> scratch_;
};

}  // namespace isohull::detail
