#pragma once

#include "debris/debris_data.hpp"

namespace isohull::detail {

/// The debris as the samples of an area of the world see it.
struct TurnedDebris {
  Patch patch;
  /// Outside this, all is empty.
  Range covered;
};

/// Nothing if it covers none of the area.
std::optional<TurnedDebris> turn_debris(const Layout& layout, const Debris& debris, Range area);

}  // namespace isohull::detail
