#include "simplify/untangle.hpp"

#include <array>

#include "geometry/prefetch.hpp"

namespace isohull::detail {
namespace {

/// The clearance in a black-and-white mask: half a pixel's diagonal, rounded down.
constexpr float hard_edged_clearance = 181;
/// The clearance with sharp corners. One in the middle of a saddle is half as far from the other passage.
constexpr float sharpened_clearance = 90;

}  // namespace

void Untangler::run(const Kernels& kernels, Tolerance tolerance, const Simplified& outlines, Loop& loop) {
  const std::span<ChordBatch* const> batches = outlines.batches;
  if (std::ranges::all_of(batches, [](const ChordBatch* batch) { return batch->chords.empty(); })) return;
  kernels_ = &kernels;
  tolerance_ = tolerance;
  clearance_ = 0;
  if (outlines.is_hard_edged)
    clearance_ = outlines.has_added_points ? sharpened_clearance : hard_edged_clearance;

  std::size_t kept_points = 0;
  for (const ChordBatch* batch : batches) kept_points += batch->new_vertices.size();
  for (const std::span<const Vertex> group : outlines.settled) kept_points += group.size();
  constexpr std::size_t usual_step = units_per_pixel * 3 / 4;
  const auto spacing = static_cast<std::int64_t>(outlines.traced_points * usual_step / kept_points);
  original_.build(outlines.area, obstacles_.choose(outlines.area, batches, outlines.settled, loop), spacing,
                  loop);

  added_vertices_.clear();
  for (Buffer<std::uint32_t>& homes : first_of(homes_, batches.size())) homes.clear();
  while (true) {
    loop.for_each(batches.size(), [&](std::size_t i) { check_batch(*batches[i], homes_[i]); });
    if (!collect_added_vertices(batches)) return;
    Loop serial;
    added_.build(outlines.area, std::array{std::span<const Vertex>(added_vertices_)}, spacing, serial);
  }
}

bool Untangler::collect_added_vertices(std::span<ChordBatch* const> batches) {
  const std::size_t earlier = added_vertices_.size();
  for (const ChordBatch* batch : batches) added_vertices_.append(batch->new_vertices);
  if (added_vertices_.size() == earlier) return false;

  is_dirty_.assign(nowhere() + 1, 0);
  is_dirty_[everywhere()] = 1;
  const std::uint32_t row = original_.columns();
  for (std::size_t i = earlier; i < added_vertices_.size(); ++i) {
    const std::uint32_t cell = original_.cell_of(added_vertices_[i]);
    for (const std::uint32_t back : {0U, 1U, row, row + 1}) is_dirty_[cell - std::min(cell, back)] = 1;
  }
  return true;
}

/// Does one round for a batch. Chords that have no home yet are new, and are checked against all vertices.
/// The others have passed every earlier round, and are checked only if a vertex was added near their home.
void Untangler::check_batch(ChordBatch& batch, Buffer<std::uint32_t>& homes) {
  batch.new_vertices.clear();
  if (batch.chords.empty()) return;
  const auto scratch = scratch_.lease();
  scratch->simplifier.start(*kernels_, tolerance_, batch);

  const auto old_count = static_cast<std::uint32_t>(homes.size());
  homes.resize(batch.chords.size());
  scratch->due.resize(batch.chords.size());
  std::uint32_t* due = scratch->due.data();
  for (std::uint32_t chord = 0; chord < old_count; ++chord) {
    *due = chord;
    due += is_dirty_[homes[chord]];
  }
  const std::uint32_t* const first_new = due;
  const std::uint32_t harmless = nowhere();
  for (std::uint32_t chord = old_count; chord < batch.chords.size(); ++chord) {
    homes[chord] = harmless;
    *due = chord;
    due += batch.chords[chord].depth >= clearance_ ? 1 : 0;
  }
  scratch->due.end_at(due);

  split_offenders(original_, {first_new, due}, batch, homes.data(), *scratch);
  if (!added_vertices_.empty()) split_offenders(added_, scratch->due, batch, homes.data(), *scratch);
  scratch->simplifier.refine();
}

/// Splits each chord in `due` that a vertex of the grid makes offend. It takes a block of chords at a time
/// through three steps: listing the ranges of the grid near each, finding the vertices there that are in
/// reach, and testing those against the pocket.
void Untangler::split_offenders(const VertexGrid& grid, std::span<const std::uint32_t> due, ChordBatch& batch,
                                std::uint32_t* homes, Scratch& scratch) const {
  constexpr std::size_t vertices_per_block = 2048;
  constexpr std::size_t chords_ahead = 12;
  while (!due.empty()) {
    scratch.probes.clear();
    std::size_t vertices = 0;
    for (; !due.empty() && vertices < vertices_per_block; due = due.subspan(1)) {
      if (due.size() > chords_ahead) prefetch(&batch.chords[due[chords_ahead]].depth);
      vertices += add_probes(grid, batch.chords[due[0]], due[0], homes[due[0]], scratch.probes);
    }
    scratch.suspects.clear();
    scratch.suspects.end_at(kernels_->find_suspects(grid.vertices(), scratch.probes.data(),
                                                    scratch.probes.size(), scratch.suspects.room(vertices)));
    for (const Suspect& suspect : scratch.suspects) {
      prefetch(&batch.draft->traced.points[batch.chords[suspect.chord].span.first]);
    }
    for (Suspect* first = scratch.suspects.begin(); first != scratch.suspects.end();) {
      const std::uint32_t number = first->chord;
      Suspect* const last = std::find_if(first + 1, scratch.suspects.end(),
                                         [&](const Suspect& suspect) { return suspect.chord != number; });
      const Span span = batch.chords[number].span;
      if (scratch.pocket.holds_any(batch.draft->traced.view(span), {first, last})) {
        homes[number] = nowhere();
        scratch.simplifier.split(span);
      }
      first = last;
    }
  }
}

/// Adds a probe for each range of the grid that is near the chord, and returns how many vertices they cover.
/// The first check of a chord, which is against `original_`, also sets its home.
inline std::size_t Untangler::add_probes(const VertexGrid& grid, const Chord& chord, std::uint32_t number,
                                         std::uint32_t& home, Buffer<Probe>& probes) const {
  const bool is_first_check = &grid == &original_;
  if (!is_first_check && home == nowhere()) return 0;
  const Vertex from = chord.from;
  const Vertex to = chord.to;
  // The traced points are within `depth` of the chord, and any other vertex is at least the clearance from
  // them. So a vertex in the pocket is no further from the chord than the difference.
  const std::uint32_t reach = static_cast<std::uint32_t>(chord.depth - clearance_) + 1;
  if (grid.cell_count() == 1) {
    if (is_first_check) home = everywhere();
    probes.push_back({from, to, 0, grid.start_of(1), reach, number});
    return grid.start_of(1);
  }
  const VertexGrid::Cells cells = grid.cells_near(from, to, reach);
  if (is_first_check) {
    const bool is_small = ((cells.right - cells.left) | (cells.bottom - cells.top)) < 2;
    home = is_small ? grid.cell_at(cells.left, cells.top) : everywhere();
  }

  std::size_t vertices = 0;
  Probe* probe = probes.room(cells.bottom - cells.top + 2);
  grid.visit_near(from, to, reach, cells, [&](std::uint32_t begin, std::uint32_t end) {
    *probe = {from, to, begin, end, reach, number};
    probe += begin != end ? 1 : 0;
    prefetch(grid.vertices() + begin);
    prefetch(grid.vertices() + end);
    vertices += end - begin;
  });
  probes.end_at(probe);
  return vertices;
}

}  // namespace isohull::detail
