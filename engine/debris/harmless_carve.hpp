// Most carves part nothing, and a look at the box round them shows that. It takes far less than a search for
// anchors.
#pragma once

#include "isohull/debris.hpp"
#include "simd/kernels.hpp"
#include "tiles/sample_store.hpp"

namespace isohull::detail {

/// True only if the edits took ground away and none of its anchors, and all that was connected near them
/// still is. `earlier` has the edited tiles as they were.
bool is_harmless_carve(const Kernels& kernels, const Layout& layout, const SampleStore& samples,
                       const TilesByCoord& earlier, const Anchors& anchors);

}  // namespace isohull::detail
