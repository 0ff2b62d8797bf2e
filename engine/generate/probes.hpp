// Tells one ground from another by looking at a small part of each. An even grid of looks could meet only sky
// and solid rock, so it also searches each of its columns and rows for the place where those end.
#pragma once

#include <functional>

#include "isohull/generator.hpp"
#include "tiles/layout.hpp"

namespace isohull::detail {

/// What one cell of the ground holds.
struct GroundProbe {
  TileCoord cell;
  std::uint64_t digest = 0;
  bool is_uniform = false;
};

/// Looks at every cell if there are at most `grid_cells`. Otherwise it looks at about that many, and at those
/// that the searches pass. They come row by row.
std::vector<GroundProbe> probe_ground(Range cells, std::int64_t grid_cells,
                                      const std::function<GroundProbe(TileCoord)>& look);

/// A digest of what a generator makes within the bounds, which world files store, so its method is fixed. It
/// is 0 for no generator, and for the built-in one and recipes, whose names say all. It throws if the
/// generator fails, or has the name of a built-in one but other ground.
std::uint64_t fingerprint_of(const Generator& generator, Rect bounds);

}  // namespace isohull::detail
