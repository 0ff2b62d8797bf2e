// Where a slope clips a tile's corner, both ends of that piece are fixed on seams, so a step of half a pixel
// stays as steep as it was traced. The tile cannot mend that, because the top of a cliff gives it the same
// samples. Only the ghosts tell the two apart, so the step is replaced when its chain is turned into metres.
#pragma once

#include <array>
#include <optional>

#include "isohull/geometry.hpp"

namespace isohull::detail {

/// An edge, in the direction of its chain. One end lies on the next tile's edge, which goes on underneath it.
using Ramp = std::array<Vertex, 2>;

/// What takes the place of the chain's points, if they are such a step.
std::optional<Ramp> ramp_over_corner(const Chain& chain, const Options& options);

}  // namespace isohull::detail
