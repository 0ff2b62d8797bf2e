// Finds the ground that edits have cut off, by comparing what holds each piece beside them now and before.
#pragma once

#include "debris/islands.hpp"

namespace isohull::detail {

struct SeveredGround {
  /// In the order of their first samples.
  std::vector<Island> islands;
  std::vector<LargePiece> too_large;
};

/// `earlier` has the edited tiles as they were. The two finders must be of that world.
SeveredGround find_severed(const Kernels& kernels, const Layout& layout, const SampleStore& samples,
                           const TileMap& earlier, const Anchors& anchors, IslandFinder& now,
                           IslandFinder& before);

}  // namespace isohull::detail
