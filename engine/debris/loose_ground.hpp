// Taking ground out of a world's samples, or out of a piece of debris.
#pragma once

#include "debris/debris_data.hpp"
#include "debris/islands.hpp"

namespace isohull::detail {

/// Copies the island and the empty samples round it, which place its outline. `ground` must hold them all.
Patch copy_island(const Layout& layout, const Patch& ground, const Island& island);
Patch copy_island(const Layout& layout, const SampleStore& samples, const Island& island);

/// Empties what the patch took from the loaded tiles, except samples that also place the outline of other
/// ground.
void erase_patch(const Layout& layout, SampleStore& samples, const Patch& patch);

}  // namespace isohull::detail
