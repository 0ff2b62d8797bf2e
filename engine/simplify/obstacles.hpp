// Chooses the kept vertices that untangling must look among.
#pragma once

#include <span>
#include <vector>

#include "geometry/vertex_grid.hpp"
#include "simplify/draft.hpp"

namespace isohull::detail {

class Obstacles {
 public:
  using Groups = std::span<const std::span<const Vertex>>;

  /// Gives the new vertices of the batches, and the `settled` ones. If there are very many vertices and few
  /// chords, it leaves out most of the vertices that are too far from every chord to matter.
  Groups choose(const Box& area, std::span<ChordBatch* const> batches, Groups settled, Loop& loop);

 private:
  void keep_only_those_near(const Box& area, std::span<ChordBatch* const> batches, Loop& loop);

  std::vector<std::span<const Vertex>> groups_;
  std::vector<Buffer<Vertex>> near_;  ///< By group.
  Buffer<std::uint8_t> is_in_reach_;  ///< By cell of a coarse grid.
};

}  // namespace isohull::detail
