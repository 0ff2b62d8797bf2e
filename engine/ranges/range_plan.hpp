// Chooses which bytes of a world file to fetch. The index says where a block starts but not where it ends, so
// ends are guessed, and a guess that was short costs one more round.
#pragma once

#include "ranges/supplied_bytes.hpp"
#include "store/container.hpp"

namespace isohull::detail::store {

/// For a file that could not be opened for want of those bytes.
ByteRange range_to_open(SuppliedBytes& bytes, ByteRange failed_read);

/// The next round for these tiles and the debris: the pages of the index, or once it has them, the tiles.
std::vector<ByteRange> ranges_to_read(SuppliedBytes& bytes, Container& file, Range tiles);

}  // namespace isohull::detail::store
