#include "level.hpp"

#include <SDL_stdinc.h>

#include <isohull/world_picture.hpp>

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
  file_ = require(WorldFile::open(path));
  options_ = file_->plan().world;
  region_ = file_->plan().region.value_or(options_.bounds);
  debris_ = require(file_->read_debris());
}

void Level::open_image(const std::filesystem::path& map, const std::filesystem::path& materials) {
  picture_ = require(read_world_picture(map, {}, {.materials = materials}));
  options_ = picture_->options();
  region_ = options_.bounds;
}

Result<Tile> Level::read(TileCoord tile) {
  const auto edited = edited_.find({tile.column, tile.row});
  if (edited != edited_.end()) return edited->second;
  return file_ ? file_->read(tile) : picture_->peek(tile);
}

std::span<const NamedMaterial> Level::named_materials() const {
  return file_ ? file_->named_materials() : std::span<const NamedMaterial>();
}

Status Level::write(TileCoord tile, const Tile& content) {
  edited_[{tile.column, tile.row}] = content;
  return {};
}

Status Level::write_debris(std::span<const std::byte> list) {
  debris_.assign(list.begin(), list.end());
  return {};
}

}  // namespace sandbox
