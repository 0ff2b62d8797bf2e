// Marching squares as docs/guarantees.md words it, slowly and with none of the engine's code.
#pragma once

#include "support/baking.hpp"

namespace isohull::test {

/// Every crossing of every ring, in the order of a bake.
std::vector<Ring> reference_trace(const scenes::Grid<double>& samples, double level);

template <class T>
std::vector<Ring> reference_trace(const scenes::Grid<T>& samples, double level = 127.5) {
  return reference_trace(
      scenes::draw<double>(samples.width, samples.height, [&](int x, int y) { return samples.at(x, y); }),
      level);
}

Ring without_collinear(const Ring& ring);

}  // namespace isohull::test
