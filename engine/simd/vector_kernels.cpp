// Built once for each instruction set, with ISOHULL_KERNEL_TABLE naming the result.
//
// The table must be this file's only symbol. If it also left a copy of some inline function, the linker
// could choose that copy for the whole program, which would then crash on CPUs without these instructions.
// So the kernels have internal linkage, call no inline function that the optimiser might keep, and are
// always optimised. A test checks the object files.
#include "simd/classify_kernels.hpp"
#include "simd/distance_kernels.hpp"
#include "simd/noise_kernels.hpp"

namespace isohull {

extern const Kernels ISOHULL_KERNEL_TABLE;
const Kernels ISOHULL_KERNEL_TABLE = {
    .isa = compiled_isa,
    .classify_uint8 = classify<std::uint8_t>,
    .classify_uint16 = classify<std::uint16_t>,
    .classify_float = classify<float>,
    .mark_changes = mark_changes,
    .find_nonzero = find_nonzero,
    .farthest_from_chord = farthest_from_chord,
    .farthest_in_spans = farthest_in_spans,
    .outermost = outermost,
    .find_suspects = find_suspects,
    .copy_flagged = copy_flagged,
    .bounds = bounds,
    .add_noise = add_noise,
    .upsample = upsample,
};

}  // namespace isohull
