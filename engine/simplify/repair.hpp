// Topology repair, after de Berg, van Kreveld and Schirra (1998) and Saalfeld (1999).
//
// A chord offends if a kept vertex lies on it or in its pocket. That one test is enough. Traced outlines do
// not cross, so if two chords did, a parity count puts an end of one in the pocket of the other; and a ring
// can change parent or turn inside out only by sweeping a chord over a vertex.
//
// An offender is split at its farthest point and both halves are simplified again. Vertices are only ever
// added, so an offence never goes away, and the final result does not depend on the order of the work.
#pragma once

#include <span>
#include <vector>

#include "geometry/pool.hpp"
#include "geometry/vertex_grid.hpp"
#include "simplify/douglas_peucker.hpp"
#include "simplify/pocket.hpp"

namespace isohull {

class TopologyRepair {
 public:
  /// Keeps more points in the batches' drafts until no chord offends. The batches must be freshly simplified
  /// and hold all outlines in `area`; `traced_points` is how many points those have.
  void run(const Kernels& kernels, Tolerance tolerance, const Box& area, std::size_t traced_points,
           std::span<ChordBatch* const> batches, Loop& loop);

 private:
  struct Scratch {
    Simplifier simplifier;
    PocketTest pocket;
    Buffer<Probe> probes;
    Buffer<Suspect> suspects;
    Buffer<std::uint32_t> due;  ///< The chords that this round must check.
  };

  bool collect_added_vertices(std::span<ChordBatch* const> batches);
  void check_batch(ChordBatch& batch, std::size_t& first_unchecked);
  void split_offenders(const VertexGrid& grid, std::span<const std::uint32_t> due, ChordBatch& batch,
                       Scratch& scratch) const;
  std::size_t add_probes(const VertexGrid& grid, Chord& chord, std::uint32_t number,
                         Buffer<Probe>& probes) const;

  const Kernels* kernels_ = nullptr;
  Tolerance tolerance_;
  std::uint32_t harmless_reach_ = 0;
  /// The vertices that Douglas-Peucker kept, and those that the rounds so far have added.
  VertexGrid original_;
  VertexGrid added_;
  Buffer<Vertex> added_vertices_;
  /// By cell of `original_`: whether the last round added a vertex to the two by two cells that start there.
  /// One more entry, always set, is the home of chords too large for that.
  Buffer<std::uint8_t> is_dirty_;
  Buffer<std::size_t> first_unchecked_;
  std::vector<std::span<const Vertex>> groups_;
  Pool<Scratch> scratch_;
};

}  // namespace isohull
