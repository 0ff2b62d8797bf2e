// At a convex corner, Box2D 3 has each edge stop the faces that are nearer to its own direction than to its
// ghost's. A kept edge has old ghosts, which may make the corner seem too flat. Then neither edge stops the
// faces in between, and a box that balances there falls into the ground. Replacing the edge would wake the
// bodies on it, so it gets a patch: a copy of itself, with a ghost that closes the blind angle.
#pragma once

#include "fit/chain_edges.hpp"

namespace isohull::detail {

/// `cut` was made from `chain`, and has no patches yet.
void add_patches(const Chain& chain, CutChain& cut);

}  // namespace isohull::detail
