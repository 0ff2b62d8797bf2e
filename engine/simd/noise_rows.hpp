#pragma once

#include <algorithm>

#include "simd/kernels.hpp"

namespace isohull::detail {

/// Adds an octave over a lattice, one row of its cells at a time. `key_of(n)` gives the key of the corners
/// that are n rows of cells below the octave's own.
template <class KeyOf>
void add_noise_rows(const Kernels& kernels, Octave octave, Lattice lattice, const KeyOf& key_of,
                    std::int32_t* sums) {
  const std::int32_t per_row = lattice_step * octave.per_y;
  std::uint32_t cell_row = 0;
  while (lattice.rows > 0) {
    Lattice run = lattice;
    if (per_row > 0)
      run.rows = std::min(run.rows, static_cast<std::size_t>((noise_cell - 1 - octave.y) / per_row + 1));
    kernels.add_noise(octave, key_of(cell_row), key_of(cell_row + 1), run, sums);
    sums += run.rows * run.stride;
    lattice.rows -= run.rows;
    octave.y += static_cast<std::int32_t>(run.rows) * per_row;
    cell_row += static_cast<std::uint32_t>(octave.y >> noise_cell_bits);
    octave.y &= noise_cell - 1;
  }
}

}  // namespace isohull::detail
