// New world files.
#pragma once

#include "exec/executor.hpp"
#include "store/stored_world.hpp"

namespace isohull::detail::store {

/// `fingerprint` is that of a generator, whose work can be resumed. An image has none.
/// `reader_for(page)` is called in order. What it gives must read the page's tiles and their neighbours.
void bake_pages(const TileWorkshop& workshop, Executor& executor, const std::filesystem::path& path,
                const Settings& settings, std::optional<std::uint64_t> fingerprint, const Monitor& monitor,
                const std::function<TileReader(std::uint32_t)>& reader_for);

}  // namespace isohull::detail::store
