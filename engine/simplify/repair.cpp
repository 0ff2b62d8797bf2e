#include "simplify/repair.hpp"

#include <array>
#include <cmath>

namespace isohull {

void TopologyRepair::run(const Kernels& kernels, Tolerance tolerance, const Box& area,
                         std::size_t traced_points, std::span<ChordBatch* const> batches, Loop& loop) {
  if (std::ranges::all_of(batches, [](const ChordBatch* batch) { return batch->chords.empty(); })) return;
  kernels_ = &kernels;
  tolerance_ = tolerance;
  groups_.clear();
  std::size_t kept_points = 0;
  for (const ChordBatch* batch : batches) {
    groups_.emplace_back(batch->new_vertices);
    kept_points += batch->new_vertices.size();
  }
  constexpr std::size_t usual_step = units_per_pixel * 3 / 4;
  const auto spacing = static_cast<std::int64_t>(traced_points * usual_step / kept_points);
  original_.build(area, groups_, spacing, loop);

  added_vertices_.clear();
  first_unchecked_.assign(batches.size(), 0);
  while (true) {
    loop.for_each(batches.size(), [&](std::size_t i) { check_batch(*batches[i], first_unchecked_[i]); });
    if (!collect_added_vertices(batches)) return;
    Loop serial;
    added_.build(area, std::array{std::span<const Vertex>(added_vertices_)}, spacing, serial);
  }
}

bool TopologyRepair::collect_added_vertices(std::span<ChordBatch* const> batches) {
  const std::size_t earlier = added_vertices_.size();
  for (const ChordBatch* batch : batches) added_vertices_.append(batch->new_vertices);
  if (added_vertices_.size() == earlier) return false;

  is_dirty_.assign(original_.cell_count(), 0);
  is_dirty_.push_back(1);
  const std::uint32_t row = original_.columns();
  for (std::size_t i = earlier; i < added_vertices_.size(); ++i) {
    const std::uint32_t cell = original_.cell_of(added_vertices_[i]);
    for (const std::uint32_t back : {0U, 1U, row, row + 1}) is_dirty_[cell - std::min(cell, back)] = 1;
  }
  return true;
}

/// One round. Chords from `first_unchecked` on are new; the others have passed every earlier round.
void TopologyRepair::check_batch(ChordBatch& batch, std::size_t& first_unchecked) {
  batch.new_vertices.clear();
  if (batch.chords.empty()) return;
  const auto scratch = scratch_.lease();
  scratch->simplifier.start(*kernels_, tolerance_, batch);
  const Vertex* points = batch.draft->traced.points.data();
  Chord* innocent = batch.chords.begin();
  for (std::size_t i = 0; i < batch.chords.size(); ++i) {
    Chord chord = batch.chords[i];
    const bool is_new = i >= first_unchecked;
    if ((is_new || is_dirty_[chord.home] != 0) && offends(points, chord, is_new, *scratch)) {
      scratch->simplifier.split(chord.span, chord.farthest);
    } else {
      *innocent++ = chord;
    }
  }
  batch.chords.end_at(innocent);
  first_unchecked = batch.chords.size();
  scratch->simplifier.refine();
}

bool TopologyRepair::offends(const Vertex* points, Chord& chord, bool is_new, Scratch& scratch) const {
  const Vertex from = points[chord.span.first];
  const Vertex to = points[chord.span.last];
  const Segment segment(from, to);
  // The pocket reaches no further from the chord than its farthest point does.
  const Int128 limit = segment.remoteness(points[chord.farthest]);
  const auto reach = static_cast<std::int64_t>(
                         std::sqrt(static_cast<double>(limit) / static_cast<double>(segment.scale()))) +
                     1;

  scratch.suspects.clear();
  const auto search = [&](const VertexGrid& grid) {
    const VertexGrid::Cells cells = grid.cells_near(from, to, reach);
    grid.visit_near(from, to, reach, cells, [&](std::uint32_t begin, std::uint32_t end) {
      for (const Vertex vertex : std::span(grid.vertices() + begin, end - begin)) {
        if (segment.remoteness(vertex) <= limit && vertex != from && vertex != to) {
          scratch.suspects.push_back(vertex);
        }
      }
    });
    return cells;
  };
  if (is_new) {
    const VertexGrid::Cells cells = search(original_);
    const bool is_small = cells.right - cells.left < 2 && cells.bottom - cells.top < 2;
    chord.home = is_small ? original_.cell_at(cells.left, cells.top)
                          : static_cast<std::uint32_t>(original_.cell_count());
  }
  if (!added_vertices_.empty()) search(added_);
  return !scratch.suspects.empty() &&
         scratch.pocket.holds_any({points + chord.span.first, chord.span.edges() + 1}, scratch.suspects);
}

}  // namespace isohull
