// A save's live debris. It is a section of the world's first tile, so it is saved and compacted as tiles are,
// and releases that know nothing of it carry it along.
#pragma once

#include "store/container.hpp"

namespace isohull::detail::store {

std::vector<Debris> load_debris(Engine& engine, Container& file);
void store_debris(Container& file, std::span<const Debris> debris);

}  // namespace isohull::detail::store
