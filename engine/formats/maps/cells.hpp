#pragma once

#include <functional>

#include "text/json_file.hpp"

namespace isohull::detail {

/// Unset unless the number is whole, as 1.0 is, and has at most 32 bits.
std::optional<std::uint32_t> tile_id_of(double number);

/// Adds a layer's cells to the sum for its map. It throws once that is over `max_map_cells`.
void count_cells(std::uint64_t& sum, std::uint64_t count);

/// Calls `visit(index, id)` for each cell of a layer's or a chunk's `data` that holds a tile. It throws
/// unless there are exactly `count` cells. Compressed ones are never held all at once.
void read_cells(const Members& layer, const nlohmann::json& data, std::uint64_t count,
                const std::function<void(std::uint64_t, std::uint32_t)>& visit);

}  // namespace isohull::detail
