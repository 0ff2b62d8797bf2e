// A whole world file in memory. It has samples but no shapes, as the tiles of any save do.
#include "generate/probes.hpp"
#include "physics/scene_state.hpp"
#include "ranges/reader_state.hpp"
#include "store/page_packer.hpp"
#include "store/saved_debris.hpp"
#include "world/world_state.hpp"

namespace isohull {

using namespace detail;
using namespace detail::store;

namespace {

/// What a world's new file takes over from its source.
struct Heritage {
  Settings settings;
  std::uint64_t fingerprint = 0;
  /// Whether the file can leave out the tiles that the source computes.
  bool gives_the_rest = true;
  /// The file that the world was read from, if any, whose game data is kept.
  StoredWorld* earlier = nullptr;
};

Heritage heritage_of(const World& world) {
  const WorldPlan plan{world.options()};
  TileSource* const source = WorldState::of(world).samples.source();
  if (const auto* const reader = dynamic_cast<WorldReader*>(source)) {
    StoredWorld& file = ReaderState::of(*reader).file();
    const Settings& old = file.settings();
    return {{plan, old.generator_name(), old.recipe()}, file.note().fingerprint, true, &file};
  }
  const auto* const generated = dynamic_cast<GeneratedTiles*>(source);
  if (generated == nullptr || generated->generator().name.empty()) return {{plan, ""}, 0, source == nullptr};
  const Generator& generator = generated->generator();
  return {settings_for(plan, generator), fingerprint_of(generator, plan.world.bounds)};
}

/// Row by row.
std::vector<TileCoord> tiles_to_store(World& world, const Heritage& heritage, bool has_debris) {
  const Layout& layout = heritage.settings.layout();
  std::vector<TileCoord> tiles;
  if (heritage.gives_the_rest) {
    tiles = require(world.own_tiles(world.options().bounds));
  } else {
    require(check_tile_count(layout.tiles()));
    layout.tiles().for_each_tile([&](TileCoord tile) { tiles.push_back(tile); });
  }
  if (has_debris) tiles.push_back(tile_of_debris(layout));
  put_in_order(tiles);
  return tiles;
}

TileRecord record_to_store(World& world, const Heritage& heritage, TileCoord tile,
                           const std::string& debris) {
  StoredWorld* const earlier = heritage.earlier;
  TileRecord record = earlier != nullptr ? earlier->record(earlier->entry(tile)) : TileRecord();
  record.set_content(require(world.peek(tile)));
  record.remove(TileRecord::debris);
  if (!debris.empty() && tile == tile_of_debris(heritage.settings.layout()))
    record.set(TileRecord::debris, debris);
  return record;
}

}  // namespace

Result<std::vector<std::byte>> world_to_bytes(World& world) {
  return guarded([&] {
    const WorldState& state = WorldState::of(world);
    if (!state.samples.knows(state.layout.tiles()))
      fail(ErrorCode::invalid_argument,
           "the world has received only part of its ground, so it cannot be saved");
    const Heritage heritage = heritage_of(world);
    const Settings& settings = heritage.settings;
    const std::string debris = write_debris_list(state.debris->list());
    require_storable(debris, "the saved world");

    std::map<std::uint32_t, std::vector<TileCoord>> pages;
    for (const TileCoord tile : tiles_to_store(world, heritage, !debris.empty()))
      pages[settings.page_of(tile)].push_back(tile);
    std::string file = std::string(Root::size, '\0') + pack_block(BlockKind::settings, settings.encode());
    Directory directory;
    for (const auto& [number, tiles] : pages) {
      PagePacker packer(settings, number);
      for (const TileCoord tile : tiles)
        packer.add_without_shapes(tile, record_to_store(world, heritage, tile, debris));
      PackedPage page = packer.finish();
      if (page.entry.kind == Entry::Kind::block) page.entry.value += file.size();
      directory.set(number, page.entry);
      file += page.bytes;
    }

    // As a save, so that no command replaces it as if it could be made again.
    const SaveNote note{.number = 1,
                        .directory = file.size(),
                        .format = settings.format(),
                        .geometry_version = current_geometry,
                        .fingerprint = heritage.fingerprint,
                        .may_have_debris = !debris.empty(),
                        .has_colours = world.has_colours()};
    file += pack_ending(directory, settings.encode(), note);
    const Root root{
        .format = note.format, .length = file.size(), .directory = note.directory, .saves = note.number};
    return copy_of_bytes(file.replace(0, Root::size, root.encode()));
  });
}

Result<std::vector<std::byte>> world_to_bytes(BasicScene& scene) {
  SceneState& state = SceneState::of(scene);
  const Status status = guarded([&] {
    for (auto& [id, piece] : state.pieces) state.read_body(piece);
  });
  return status ? world_to_bytes(scene.world()) : status;
}

}  // namespace isohull
