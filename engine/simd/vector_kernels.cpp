// Built once for each instruction set, with ISOHULL_KERNEL_TABLE naming the result.
//
// The table must be this file's only symbol. If it also left a copy of some inline function, the linker
// could choose that copy for the whole program, which would then crash on CPUs without these instructions.
// So the kernels have internal linkage, call no inline function that the optimiser might keep, and are
// always optimised. A test checks the object files.
#ifdef ISOHULL_KERNEL_TABLE  // A universal build compiles this for its other processor too.

#include "simd/classify_kernels.hpp"
#include "simd/crossing_kernels.hpp"
#include "simd/diagonal_kernels.hpp"
#include "simd/distance_kernels.hpp"
#include "simd/extent_kernels.hpp"
#include "simd/index_lists.hpp"
#include "simd/lattice_kernels.hpp"
#include "simd/noise_kernels.hpp"
#include "simd/passage_kernels.hpp"

namespace isohull::detail {

extern const Kernels ISOHULL_KERNEL_TABLE;
const Kernels ISOHULL_KERNEL_TABLE = {
    .isa = compiled_isa,
    .uint8 = {classify<std::uint8_t>, place_exits<std::uint8_t>},
    .uint16 = {classify<std::uint16_t>, place_exits<std::uint16_t>},
    .float32 = {classify<float>, place_exits<float>},
    .list_passages = list_passages,
    .link_sideways = link_sideways,
    .farthest_from_chord = farthest_from_chord,
    .measure_spans = measure_spans,
    .outermost = outermost,
    .find_suspects = find_suspects,
    .list_nonzero = list_nonzero,
    .bounds = bounds,
    .cheapest_diagonal = cheapest_diagonal,
    .is_clear = is_clear,
    .grow_disc = grow_disc,
    .add_noise = add_noise,
    .add_noise_at = add_noise_at,
    .find_cells = find_cells,
    .combine = combine,
    .shade = shade,
    .mark = mark,
    .paint = paint,
};

}  // namespace isohull::detail

#endif
