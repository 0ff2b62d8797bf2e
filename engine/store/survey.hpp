// Reading many tiles of a world file at once.
#pragma once

#include "store/stored_world.hpp"

namespace isohull::store {

Geometry collect_shapes(EngineState& engine, StoredWorld& world, Rect area);
Image collect_samples(StoredWorld& world, Rect area, int step);
WorldSummary verify(EngineState& engine, StoredWorld& world, const Monitor& monitor);

}  // namespace isohull::store
