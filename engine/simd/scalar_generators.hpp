// The scalar twins of the generators' kernels. kernels.hpp has their contracts.
#pragma once

#include "simd/lattice.hpp"

namespace isohull::detail::scalar {

void add_noise(const Octave& octave, std::uint32_t upper_key, std::uint32_t lower_key, Lattice lattice,
               std::int32_t* sums);
void add_noise_at(const Octave& octave, const std::int32_t* right, const std::int32_t* down,
                  std::size_t count, std::int32_t* sums);
void find_cells(const CellPattern& pattern, const std::int32_t* right, const std::int32_t* down,
                std::size_t count, std::int32_t* out);
void combine(Arithmetic arithmetic, Operand a, Operand b, int shift, std::size_t count, std::int32_t* out);
void shade(const std::int32_t* depths, Lattice lattice, std::uint8_t* block);
Marked mark(const std::int32_t* values, Lattice lattice, std::int32_t level, bool is_inverted,
            std::int32_t* cells);
void paint(const std::int32_t* cells, Lattice lattice, std::uint8_t value, std::uint8_t* block);

}  // namespace isohull::detail::scalar
