#include "net/original_check.hpp"

#include "generate/probes.hpp"
#include "net/tile_list.hpp"
#include "world/world_state.hpp"

namespace isohull::detail::wire {
namespace {

// A server's tick waits for all of this.
constexpr std::int64_t most_generated_samples = 1 << 22;
constexpr std::int64_t most_stored_samples = 1 << 28;
constexpr std::int64_t probed_samples = 1 << 20;
constexpr std::int64_t fewest_probed_tiles = 4;
constexpr std::int64_t most_probed_tiles = 256;
constexpr std::size_t most_sent_probes = 16;

std::int64_t samples_of_a_tile(const Layout& layout) {
  return std::int64_t{layout.tile_size()} * layout.tile_size();
}

}  // namespace

std::optional<std::uint64_t> affordable_state_hash(World& world, const Layout& layout, Range tiles) {
  const Rect area = layout.area_of(tiles);
  if (const std::optional<std::uint64_t> loaded = world.state_hash(area)) return loaded;
  const std::int64_t samples = tiles.count() * samples_of_a_tile(layout);
  if (samples > most_stored_samples || tiles.count() > most_tiles_a_call) return std::nullopt;
  if (samples > most_generated_samples && std::ssize(require(world.own_tiles(area))) < tiles.count())
    return std::nullopt;
  SampleStore& store = WorldState::of(world).samples;
  if (!store.knows(tiles))
    fail(ErrorCode::invalid_argument, "the world has not received all of the join's area");
  return store.hash_by_reading(tiles);
}

void put_probes(std::string& out, const Layout& layout, TileSource& original) {
  const auto look = [&](TileCoord tile) {
    const Tile content = require(normalised(layout, tile, require(original.read(tile))));
    return GroundProbe{tile, TileData::digest_of(content), content.is_uniform()};
  };
  const std::int64_t count =
      std::clamp(probed_samples / samples_of_a_tile(layout), fewest_probed_tiles, most_probed_tiles);
  std::vector<GroundProbe> probes = probe_ground(layout.tiles(), count, look);
  if (!std::ranges::all_of(probes, &GroundProbe::is_uniform))
    std::erase_if(probes, [](const GroundProbe& probe) { return probe.is_uniform; });
  const std::size_t sent = std::min(probes.size(), most_sent_probes);
  put_varint(out, sent);
  for (std::size_t index = 0; index < sent; ++index) {
    const GroundProbe& probe = probes[index * probes.size() / sent];
    put_tile_range(out, layout, Range::of(probe.cell));
    put(out, static_cast<std::uint32_t>(probe.digest));
  }
}

bool fits_probes(Reader& reader, World& world, const Layout& layout) {
  bool fits = true;
  for (std::size_t left = reader.count(most_sent_probes); left > 0; --left) {
    const Range place = take_tile_range(reader, layout);
    reader.expect(place.count() == 1);
    std::uint32_t expected = 0;
    reader.get(expected);
    place.for_each_tile([&](TileCoord tile) {
      const WorldState& state = WorldState::of(world);
      if (state.samples.is_edited(tile)) return;
      // What its own sink stores may have been edited in an earlier run.
      if (state.samples.sink() != nullptr && !require(world.own_tiles(layout.area_of(place))).empty()) return;
      fits &= static_cast<std::uint32_t>(TileData::digest_of(require(world.peek(tile)))) == expected;
    });
  }
  return fits;
}

}  // namespace isohull::detail::wire
