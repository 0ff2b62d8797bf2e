// How far a world's shapes, and the bodies that rest on them, may lie from its traced outline. Both are in
// px.
#pragma once

#include "tiles/layout.hpp"

namespace isohull::detail {

inline double outline_tolerance(const Layout& layout) {
  constexpr double to_a_sharp_corner = 0.5;
  const Options& options = layout.options().shapes;
  if (options.outline == OutlineStyle::blocky) return 0;
  return options.outline == OutlineStyle::sharp ? options.epsilon + to_a_sharp_corner : options.epsilon;
}

/// Fitting moves the outline further, and Box2D keeps a gap between shapes.
inline double fitting_and_skin(const Layout& layout) {
  constexpr double meters = 0.04;
  return meters * layout.options().shapes.pixels_per_meter;
}

}  // namespace isohull::detail
