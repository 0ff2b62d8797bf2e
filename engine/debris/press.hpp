// Pressing debris into a world's samples, at its pose.
#pragma once

#include "debris/debris_data.hpp"
#include "tiles/tile_data.hpp"

namespace isohull::detail {

bool is_where_it_was_cut(const Debris& debris);

/// The samples that the debris may cover at its pose.
Range reach_of(const Debris& debris);

/// Adds the debris to one tile, and returns the samples that changed.
Range press(const Layout& layout, const Debris& debris, Range square, TilePlanes& planes, EditReport& report);

}  // namespace isohull::detail
