// Continuous collision with the ground, for a physics engine that has none, as pymunk has not.
#pragma once

#include "isohull/terrain.hpp"

namespace isohull::python {

/// Such an engine moves a body by a whole step before it looks for contacts, so a fast one ends deep in the
/// ground, or past it. This lists those, each with the share of its next step that ends just inside the
/// surface.
std::vector<std::pair<BodyHandle, double>> steps_to_shorten(const BasicTerrain& terrain, const World& world,
                                                            double seconds);

}  // namespace isohull::python
