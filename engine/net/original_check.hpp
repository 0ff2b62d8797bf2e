// How a joiner finds out that its ground is not the original that a join was made for, also where nobody has
// edited anything. docs/formats.md has the format.
#pragma once

#include "tiles/bytes.hpp"
#include "tiles/layout.hpp"

namespace isohull::detail::wire {

/// The state hash of the tiles, unless that would take long to generate.
std::optional<std::uint64_t> affordable_state_hash(World& world, const Layout& layout, Range tiles);

/// Appends digests of a few telling tiles from all over the original.
void put_probes(std::string& out, const Layout& layout, TileSource& original);
/// Reads those, and says whether the world has the same, as far as it has not edited them.
bool fits_probes(Reader& reader, World& world, const Layout& layout);

}  // namespace isohull::detail::wire
