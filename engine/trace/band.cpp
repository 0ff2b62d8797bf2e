#include "trace/band.hpp"

#include <numeric>

#include "geometry/prefetch.hpp"

namespace isohull::detail {
namespace {

/// Neighbours in the list mostly have the same tile, and so would each wait for the counter that the last one
/// changed. So the list is taken in this many parts side by side, each with counters of its own.
constexpr std::size_t parts_of_list = 4;

/// Calls `visit(part, index)` on the indices below `count`, in order within each part.
template <class Visit>
void visit_parts_in_turn(std::size_t count, const Visit& visit) {
  const std::size_t share = count / parts_of_list;
  for (std::size_t step = 0; step < share; ++step) {
    for (std::size_t part = 0; part < parts_of_list; ++part) visit(part, part * share + step);
  }
  for (std::size_t index = parts_of_list * share; index < count; ++index) visit(parts_of_list - 1, index);
}

}  // namespace

/// A counting sort, which keeps the order within a tile.
void Band::read(const Kernels& kernels, const FieldPart& field, SolidRule rule, CellRect cells, int side) {
  survey_.read(kernels, field, rule, cells);
  number_columns(cells, side);
  const Findings all = survey_.findings();
  const std::size_t tiles = tile_of_column_.back() + 1U;

  // Each counter goes from a size to a start, and then up to an end.
  counters_.assign(tiles * parts_of_list, 0);
  const auto counter_of = [counters = counters_.data(), tile_of = tile_of_column_.data()](
                              std::size_t part, Passage some) -> std::uint32_t& {
    return counters[tile_of[passage::column(some)] * parts_of_list + part];
  };
  passages_.resize(all.passages.size());
  exits_.resize(all.passages.size());
  Passage* const passages = passages_.data();
  Vertex* const exits = exits_.data();
  visit_parts_in_turn(all.passages.size(), [&](std::size_t part, std::size_t index) {
    ++counter_of(part, all.passages[index]);
    if (part != 0) return;
    // The samples have pushed these lists out of the cache, and the next pass jumps about in them.
    prefetch(passages + parts_of_list * index);
    prefetch(exits + parts_of_list * index);
    prefetch(all.exits + parts_of_list * index);
  });
  std::exclusive_scan(counters_.begin(), counters_.end(), counters_.begin(), 0U);
  visit_parts_in_turn(all.passages.size(), [&](std::size_t part, std::size_t index) {
    const Passage some = all.passages[index];
    const std::uint32_t slot = counter_of(part, some)++;
    passages[slot] = some;
    exits[slot] = all.exits[index];
  });
}

/// The cell left of the field belongs to the first tile.
void Band::number_columns(CellRect cells, int side) {
  const Findings all = survey_.findings();
  tile_of_column_.assign(all.column_at(cells.right), 0);
  std::uint16_t tile = 0;
  for (int left = std::max(cells.left, 0); left < cells.right; left += side) {
    std::fill_n(&tile_of_column_[all.column_at(left)], std::min(side, cells.right - left), tile++);
  }
}

Findings Band::findings_of(std::size_t tile) const {
  Findings findings = survey_.findings();
  const std::size_t start = tile == 0 ? 0 : counters_[tile * parts_of_list - 1];
  const std::size_t count = counters_[(tile + 1) * parts_of_list - 1] - start;
  findings.passages = passages_.view(start, count);
  findings.exits = exits_.data() + start;
  findings.is_hard_edged =
      findings.is_hard_edged || std::all_of(findings.exits, findings.exits + count, is_midpoint);
  return findings;
}

}  // namespace isohull::detail
