#include "simplify/repair.hpp"

#include <array>
#include <numeric>

namespace isohull {
namespace {

/// In a black-and-white mask no vertex is this close to another stretch of outline: half a pixel's diagonal.
/// All of a pocket is within its depth of the traced points, so a shallower one is empty.
constexpr std::uint32_t hard_edged_clearance = 181;

/// The home of a chord that has been split.
constexpr std::uint32_t nowhere = ~std::uint32_t{0};

}  // namespace

void TopologyRepair::run(const Kernels& kernels, Tolerance tolerance, const Box& area,
                         std::size_t traced_points, std::span<ChordBatch* const> batches, Loop& loop) {
  if (std::ranges::all_of(batches, [](const ChordBatch* batch) { return batch->chords.empty(); })) return;
  kernels_ = &kernels;
  tolerance_ = tolerance;
  const auto is_hard_edged = [](const ChordBatch* batch) { return batch->draft->is_hard_edged; };
  harmless_reach_ = std::ranges::all_of(batches, is_hard_edged) ? hard_edged_clearance + 1 : 0;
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
  Chord* risky = batch.chords.begin() + first_unchecked;
  for (const Chord chord : std::span(risky, batch.chords.end())) {
    *risky = chord;
    risky += chord.reach > harmless_reach_ ? 1 : 0;
  }
  batch.chords.end_at(risky);
  if (batch.chords.empty()) return;
  const auto scratch = scratch_.lease();
  scratch->simplifier.start(*kernels_, tolerance_, batch);

  scratch->due.clear();
  std::uint32_t* due = scratch->due.room(batch.chords.size());
  for (std::uint32_t chord = 0; chord < first_unchecked; ++chord) {
    *due = chord;
    due += is_dirty_[batch.chords[chord].home];
  }
  const std::span<std::uint32_t> new_chords(due, batch.chords.size() - first_unchecked);
  std::iota(new_chords.begin(), new_chords.end(), static_cast<std::uint32_t>(first_unchecked));
  scratch->due.end_at(due + new_chords.size());

  split_offenders(original_, new_chords, batch, *scratch);
  if (!added_vertices_.empty()) split_offenders(added_, scratch->due, batch, *scratch);
  if (!batch.new_vertices.empty()) {
    const auto was_split = [](const Chord& chord) { return chord.home == nowhere; };
    batch.chords.end_at(std::remove_if(batch.chords.begin(), batch.chords.end(), was_split));
  }
  first_unchecked = batch.chords.size();
  scratch->simplifier.refine();
}

/// Works in flat passes over blocks of chords: ranges of the grid, the vertices in reach, the exact test.
void TopologyRepair::split_offenders(const VertexGrid& grid, std::span<const std::uint32_t> due,
                                     ChordBatch& batch, Scratch& scratch) const {
  constexpr std::size_t vertices_per_block = 2048;
  while (!due.empty()) {
    scratch.probes.clear();
    std::size_t vertices = 0;
    for (; !due.empty() && vertices < vertices_per_block; due = due.subspan(1)) {
      vertices += add_probes(grid, batch.chords[due[0]], due[0], scratch.probes);
    }
    scratch.suspects.clear();
    scratch.suspects.end_at(kernels_->find_suspects(grid.vertices(), scratch.probes.data(),
                                                    scratch.probes.size(), scratch.suspects.room(vertices)));
    for (Suspect* first = scratch.suspects.begin(); first != scratch.suspects.end();) {
      Chord& chord = batch.chords[first->chord];
      Suspect* const last = std::find_if(first + 1, scratch.suspects.end(), [&](const Suspect& suspect) {
        return suspect.chord != first->chord;
      });
      if (scratch.pocket.holds_any(batch.draft->traced.view(chord.span), {first, last})) {
        chord.home = nowhere;
        scratch.simplifier.split(chord.span, chord.farthest);
      }
      first = last;
    }
  }
}

/// Returns how many vertices the probes cover. A chord's first probes, in `original_`, also find its home.
inline std::size_t TopologyRepair::add_probes(const VertexGrid& grid, Chord& chord, std::uint32_t number,
                                              Buffer<Probe>& probes) const {
  if (chord.home == nowhere) return 0;
  const Vertex from = chord.from;
  const Vertex to = chord.to;
  const std::uint32_t reach = chord.reach;  // The pocket goes no further than its farthest point.
  if (grid.cell_count() == 1) {
    probes.push_back({from, to, 0, grid.start_of(1), reach, number});
    return grid.start_of(1);
  }
  const VertexGrid::Cells cells = grid.cells_near(from, to, reach);
  if (&grid == &original_) {
    const bool is_small = ((cells.right - cells.left) | (cells.bottom - cells.top)) < 2;
    chord.home =
        is_small ? grid.cell_at(cells.left, cells.top) : static_cast<std::uint32_t>(grid.cell_count());
  }

  std::size_t vertices = 0;
  Probe* probe = probes.room(cells.bottom - cells.top + 2);
  grid.visit_near(from, to, reach, cells, [&](std::uint32_t begin, std::uint32_t end) {
    *probe = {from, to, begin, end, reach, number};
    probe += begin != end ? 1 : 0;
    vertices += end - begin;
  });
  probes.end_at(probe);
  return vertices;
}

}  // namespace isohull
