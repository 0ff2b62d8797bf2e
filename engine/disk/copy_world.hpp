#pragma once

#include "store/stored_world.hpp"

namespace isohull::detail::store {

/// Replaces the file at `path`, whose writer's lock the caller holds. Afterwards `world` reads the old file.
Status compact(Engine& engine, const std::filesystem::path& path, StoredWorld& world, const Monitor& monitor);

}  // namespace isohull::detail::store
