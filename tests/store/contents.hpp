// What the tests of backups, salvaging and forks share.
#pragma once

#include "store/block.hpp"
#include "store/header.hpp"
#include "store/worlds.hpp"
#include "support/messages.hpp"

namespace isohull::test {

/// All that a game can see of a saved world.
struct Content {
  std::vector<std::uint8_t> values;
  /// Sorted.
  std::vector<std::vector<std::uint64_t>> debris;

  bool operator==(const Content&) const = default;
};

inline Content content_of(World& world, std::span<const Debris> debris) {
  world.load(world.options().bounds).throw_if_failed();
  Content content{values_in(world, world.options().bounds), {}};
  for (const Debris& piece : debris) content.debris.push_back(facts_of({&piece, 1}));
  std::ranges::sort(content.debris);
  return content;
}

inline Content content_of(WorldFile& file) {
  Engine engine({.threads = 1});
  World world = *World::from_source(file.plan().world, file);
  return content_of(world, *world.debris(engine));
}

inline Content saved_in(const fs::path& path, const Generator& generator = {}) {
  WorldFile file = *WorldFile::open(path, Access::read, generator);
  return content_of(file);
}

struct PlacedBlock {
  detail::store::BlockKind kind;
  std::size_t offset;
  std::size_t end;
};

/// As docs/formats.md lays them out.
inline std::vector<PlacedBlock> blocks_in(const std::string& file) {
  std::vector<PlacedBlock> blocks;
  for (std::size_t offset = detail::store::Root::size; offset < file.size(); offset = blocks.back().end) {
    detail::store::BlockKind kind = detail::store::BlockKind::tile;
    std::uint32_t payload = 0;
    detail::store::Reader(std::string_view(file).substr(offset), "a block").get(kind, payload);
    blocks.push_back({kind, offset, offset + detail::store::block_header_size + payload});
  }
  return blocks;
}

inline std::string with_bit_flipped(std::string bytes, std::size_t offset) {
  bytes[offset] = static_cast<char>(bytes[offset] ^ 1 << offset % 8);
  return bytes;
}

/// The generator of version-2.ihw and never-saved.ihw, which release 0.1 made: a floor of two materials.
inline Generator banded(int floor_y = 12) {
  return {"banded 1",
          [floor_y](Rect area, std::span<std::uint8_t> samples, std::span<std::uint8_t> materials) {
            std::size_t index = 0;
            for (int y = area.y; y < area.y + area.height; ++y) {
              for (int x = area.x; x < area.x + area.width; ++x, ++index) {
                const bool is_solid = x < 40 && y >= floor_y;
                samples[index] = is_solid ? 255 : 0;
                materials[index] = is_solid && x >= 20 ? 3 : 0;
              }
            }
            return Status();
          }};
}

}  // namespace isohull::test
