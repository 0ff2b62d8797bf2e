// Moving ground between a world's samples and debris.
#pragma once

#include "debris/debris_data.hpp"
#include "debris/islands.hpp"

namespace isohull::detail {

/// Copies the island and the empty samples round it, which place its outline.
Patch copy_island(const Layout& layout, const SampleStore& samples, const Island& island);

/// Empties what the patch took from the loaded tiles, except samples that also place the outline of other
/// ground.
void erase_patch(const Layout& layout, SampleStore& samples, const Patch& patch);

bool is_where_it_was_cut(const Debris& debris);

/// The samples that the debris may cover at its pose.
Range reach_of(const Debris& debris);

/// Adds the debris to one tile, and returns the samples that changed.
Range press(const Layout& layout, const Debris& debris, Range square, TilePlanes& planes, EditReport& report);

}  // namespace isohull::detail
