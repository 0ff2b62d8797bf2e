#include "level.hpp"

#include <SDL_stdinc.h>

#include <isohull/net.hpp>

#include "require.hpp"

namespace sandbox {

using namespace isohull;

Level::Level(const std::filesystem::path& map, const std::filesystem::path& materials) {
  if (SDL_strcasecmp(map.extension().string().c_str(), ".ihw") != 0) {
    open_image(map, materials);
  } else if (materials.empty()) {
    open_world(map);
  } else {
    throw std::runtime_error("a world file has its own materials");
  }
}

void Level::open_world(const std::filesystem::path& path) {
  auto file = std::make_unique<WorldFile>(require(WorldFile::open(path)));
  options_ = file->plan().world;
  region_ = file->plan().region.value_or(options_.bounds);
  Engine engine;
  debris_ = require(file->debris(engine));
  original_ = std::move(file);
}

void Level::open_image(const std::filesystem::path& map, const std::filesystem::path& materials) {
  const Image image = require(read_image(map, {.materials = materials}));
  images_ = {image, image.to_bytes()};
  const Field samples = images_.back().field();
  const Field kinds = image.materials().value_or(Field());
  options_ = require(World::from_field(samples)).options();
  region_ = options_.bounds;
  original_ = std::make_unique<MapTiles>(options_, samples, kinds);
}

Result<Tile> Level::read(TileCoord tile) {
  const auto edited = edited_.find({tile.column, tile.row});
  return edited != edited_.end() ? edited->second : original_->read(tile);
}

Status Level::write(TileCoord tile, const Tile& content) {
  edited_[{tile.column, tile.row}] = content;
  return {};
}

}  // namespace sandbox
