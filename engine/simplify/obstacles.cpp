#include "simplify/obstacles.hpp"

#include "geometry/pool.hpp"

namespace isohull::detail {

Obstacles::Groups Obstacles::choose(const Box& area, std::span<ChordBatch* const> batches, Groups settled,
                                    Loop& loop) {
  groups_.assign(settled.begin(), settled.end());
  std::size_t chords = 0;
  for (const ChordBatch* batch : batches) {
    groups_.emplace_back(batch->new_vertices);
    chords += batch->chords.size();
  }
  std::size_t vertices = 0;
  for (const std::span<const Vertex> group : groups_) vertices += group.size();

  constexpr std::size_t very_many = 4096;
  constexpr std::size_t vertices_per_chord = 16;
  if (vertices > very_many + vertices_per_chord * chords) keep_only_those_near(area, batches, loop);
  return groups_;
}

/// Splitting a chord later reaches no new vertices: its parts stay inside the hull of its traced points, and
/// so within its depth of it.
void Obstacles::keep_only_those_near(const Box& area, std::span<ChordBatch* const> batches, Loop& loop) {
  constexpr std::uint64_t most_cells = 1 << 16;
  constexpr unsigned cell_shift = 12;  // 16 px
  const CellLayout layout(area, cell_shift, most_cells);
  is_in_reach_.assign(layout.cell_count(), 0);
  for (const ChordBatch* batch : batches) {
    for (const Chord& chord : batch->chords) {
      const auto reach = static_cast<std::int64_t>(chord.depth) + 1;
      layout.visit_rows_near(chord.from, chord.to, reach, layout.cells_near(chord.from, chord.to, reach),
                             [&](std::uint32_t first, std::uint32_t end) {
                               std::fill(is_in_reach_.data() + first, is_in_reach_.data() + end, 1);
                             });
    }
  }

  const std::span<Buffer<Vertex>> near = first_of(near_, groups_.size());
  loop.for_each(groups_.size(), [&](std::size_t group) {
    near[group].clear();
    for (const Vertex vertex : groups_[group]) {
      if (is_in_reach_[layout.cell_of(vertex)] != 0) near[group].push_back(vertex);
    }
    groups_[group] = near[group];
  });
}

}  // namespace isohull::detail
