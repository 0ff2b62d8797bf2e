// A save's live debris. It is a section of the world's first tile, so it is saved and compacted as tiles are.
#pragma once

#include "debris/debris_codec.hpp"
#include "store/container.hpp"

namespace isohull::detail::store {

/// The list as it is stored.
std::string stored_debris(Container& file);
/// Throws unless the list could be read again.
void require_storable(std::string_view list, const std::string& file_name);
void store_debris(Container& file, std::string_view list);
std::vector<Debris> load_debris(Engine& engine, const Container& file, std::string_view list);
/// Checks the debris in a tile's record without baking it, and gives the number of pieces.
std::size_t check_stored_debris(const Layout& layout, const TileRecord& record, const std::string& file_name);

}  // namespace isohull::detail::store
