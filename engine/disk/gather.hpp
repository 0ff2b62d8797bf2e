// Reading many tiles of a world file at once.
#pragma once

#include "exec/executor.hpp"
#include "store/stored_world.hpp"

namespace isohull::detail::store {

Geometry collect_shapes(const TileWorkshop& workshop, StoredWorld& world, Rect area, const Monitor& monitor);
Image collect_samples(StoredWorld& world, Rect area, int step, const Monitor& monitor);
std::vector<std::uint8_t> collect_colours(StoredWorld& world, Rect area, int step, const Monitor& monitor);
/// Gives a PNG.
std::string draw_materials(StoredWorld& world, Rect area, int step, const Monitor& monitor);
WorldSummary verify(const TileWorkshop& workshop, Executor& executor, StoredWorld& world,
                    const Monitor& monitor);

}  // namespace isohull::detail::store
