#pragma once

#include <vector>

#include "isohull/world.hpp"

namespace isohull::test {

/// All that a commit reported, in its order. An id stands for its shape.
inline std::vector<std::uint64_t> numbers_of(const Changes& changes) {
  std::vector<std::uint64_t> numbers{changes.tiles_left, changes.removed.size(), changes.polygons.size(),
                                     changes.chains.size()};
  for (const RemovedShape& shape : changes.removed) numbers.push_back(shape.id);
  for (const Identified<Polygon>& polygon : changes.polygons) numbers.push_back(polygon.id);
  for (const Identified<Chain>& chain : changes.chains) numbers.push_back(chain.id);
  for (const Rect rect : changes.redraw) {
    for (const int value : {rect.x, rect.y, rect.width, rect.height})
      numbers.push_back(static_cast<std::uint64_t>(value));
  }
  return numbers;
}

}  // namespace isohull::test
