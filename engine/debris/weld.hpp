// Joins stamped debris to the ground that it rests on. A physics engine keeps two simplified outlines a
// little apart, so their samples need not touch.
#pragma once

#include "debris/press.hpp"
#include "tiles/sample_store.hpp"

namespace isohull::detail {

/// The most empty samples that may lie between resting debris and its ground.
int longest_weld(const Layout& layout);

/// Call it once the debris is pressed, with all of `window` loaded. If it touches no ground, this
/// bridges the gap to the nearest, and adds to the report.
void weld(const Layout& layout, const Pressing& debris, Range window, SampleStore& samples,
          EditReport& report);

}  // namespace isohull::detail
