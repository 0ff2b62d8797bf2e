#include "trace/band.hpp"

#include <numeric>

namespace isohull::detail {

/// A counting sort, which keeps the order within a tile.
void Band::read(const Kernels& kernels, const FieldPart& field, SolidRule rule, CellRect cells, int side) {
  survey_.read(kernels, field, rule, cells);
  number_columns(cells, side);
  const Findings all = survey_.findings();
  const std::uint16_t* const tile_of = tile_of_column_.data();
  const std::size_t tiles = tile_of_column_.back() + 1U;

  // Each tile's counter goes from its size to its end, and back down to its start.
  starts_.assign(tiles + 1, 0);
  std::uint32_t* const starts = starts_.data();
  for (const Passage some : all.passages) ++starts[tile_of[passage::column(some)]];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  passages_.resize(all.passages.size());
  exits_.resize(all.passages.size());
  Passage* const passages = passages_.data();
  Vertex* const exits = exits_.data();
  for (std::size_t index = all.passages.size(); index-- > 0;) {
    const Passage some = all.passages[index];
    const std::uint32_t slot = --starts[tile_of[passage::column(some)]];
    passages[slot] = some;
    exits[slot] = all.exits[index];
  }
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
  const std::size_t count = starts_[tile + 1] - starts_[tile];
  findings.passages = passages_.view(starts_[tile], count);
  findings.exits = exits_.data() + starts_[tile];
  findings.is_hard_edged =
      findings.is_hard_edged || std::all_of(findings.exits, findings.exits + count, is_midpoint);
  return findings;
}

}  // namespace isohull::detail
