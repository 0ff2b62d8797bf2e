// Worlds that own the file which they save to.
#include "isohull/world_file.hpp"
#include "world/world_state.hpp"

namespace isohull {

using namespace detail;

Result<World> open_world(const std::filesystem::path& path, const Generator& generator) {
  return guarded([&] {
    const auto file = std::make_shared<WorldFile>(require(WorldFile::open(path, Access::write, generator)));
    World world = require(World::from_source(file->plan().world, *file, file.get()));
    WorldState::of(world).own_store = file;
    return world;
  });
}

Status keep_in_file(World& world, const std::filesystem::path& path) {
  return guarded([&] {
    auto file = std::make_shared<WorldFile>(require(WorldFile::create(path, world.options())));
    if (const Status attached = world.attach(*file, *file); !attached) {
      file.reset();
      std::error_code ignored;  // The failure to report is the world's.
      std::filesystem::remove(path, ignored);
      require(attached);
    }
    WorldState::of(world).own_store = file;
    require(world.save());
  });
}

}  // namespace isohull
