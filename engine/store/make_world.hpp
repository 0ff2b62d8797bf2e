// New world files.
#pragma once

#include "exec/executor.hpp"
#include "store/stored_world.hpp"

namespace isohull::detail::store {

/// `reader_for(page)` is called in order. What it gives must read the page's tiles and their neighbours.
void bake_pages(const TileWorkshop& workshop, Executor& executor, const std::filesystem::path& path,
                const Settings& settings, bool resumes, const Monitor& monitor,
                const std::function<TileReader(std::uint32_t)>& reader_for);

}  // namespace isohull::detail::store
