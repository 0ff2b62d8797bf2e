// Counts the rings that `min_area` removes.
#pragma once

#include <span>

#include "geometry/storage.hpp"

namespace isohull::detail {

/// The area counted is the one that changes side, so a ring inside a removed one gives its area back.
///
/// `twice_areas` has an entry for each ring, which is 0 if it stays, and is used up. `parent_of(index)` is an
/// earlier index, or `Contour::no_parent`. A parent that stays may be left out.
template <class ParentOf>
DropCount count_small_rings(std::span<std::int64_t> twice_areas, const ParentOf& parent_of) {
  DropCount dropped;
  for (std::size_t ring = 0; ring < twice_areas.size(); ++ring) {
    if (twice_areas[ring] == 0) continue;
    const std::int32_t parent = parent_of(ring);
    assert(parent < static_cast<std::int64_t>(ring));
    if (parent != Contour::no_parent && twice_areas[static_cast<std::size_t>(parent)] > 0)
      twice_areas[ring] = -twice_areas[ring];
    dropped += {1, twice_areas[ring]};
  }
  return dropped;
}

}  // namespace isohull::detail
