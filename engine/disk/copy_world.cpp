// World files made of others, page by page: merging and compacting.
#include "disk/copy_world.hpp"

#include "bake/engine_state.hpp"
#include "disk/disk_file.hpp"
#include "disk/page_pipeline.hpp"
#include "disk/shards.hpp"
#include "disk/world_writer.hpp"

namespace isohull {

using namespace detail;

namespace {

using namespace detail::store;

PackedPage copy_page(StoredWorld& world, std::uint32_t number) {
  PagePacker packer(world.settings(), number);
  Page page = world.page(number);
  page.tiles.for_each_tile([&](TileCoord tile) {
    const Entry entry = page[tile];
    if (entry.kind == Entry::Kind::plain) packer.add_plain(tile, entry.plain_tile());
    if (entry.kind == Entry::Kind::block) packer.add_block(tile, world.block(entry).stored());
  });
  return packer.finish();
}

PackedPage refresh_page(const TileWorkshop& workshop, StoredWorld& world, const PlainShapes& plain,
                        std::uint32_t number) {
  PagePacker packer(world.settings(), number);
  ShapeSource source(workshop, world, plain);
  Page page = world.page(number);
  page.tiles.for_each_tile([&](TileCoord tile) {
    const Entry entry = page[tile];
    if (source.plain_shapes(entry)) return packer.add_plain(tile, entry.plain_tile());
    TileRecord record = world.record(entry);
    if (record.find(TileRecord::samples) != nullptr && world.can_give_shapes(tile, record)) {
      std::string shapes = source.shapes(tile, record);
      packer.add(tile, std::move(record), std::move(shapes), plain);
    } else {
      packer.add_without_shapes(tile, std::move(record));
    }
  });
  return packer.finish();
}

void write_refreshed(const TileWorkshop& workshop, Executor& executor, const std::filesystem::path& path,
                     StoredWorld& world, bool is_same_file, const Monitor& monitor) {
  const std::vector<std::uint32_t> pages = world.present_pages();
  const PlainShapes plain(workshop, world.layout());
  WorldWriter writer(path, world.settings(), pages.size(), world.note(), {.rewrites_target = is_same_file});
  run_pages(
      executor, pages, 0, monitor,
      [&](std::uint32_t page) { return [&, page] { return refresh_page(workshop, world, plain, page); }; },
      [&](std::uint32_t page, PackedPage packed) { writer.add(page, std::move(packed)); });
  writer.finish();
}

}  // namespace

Status merge_worlds(Engine& engine, const std::filesystem::path& path,
                    std::span<const std::filesystem::path> shards, const Monitor& monitor) {
  return EngineState::run(engine, [&](EngineState& state) {
    const Shards worlds(shards);
    const std::shared_ptr<StoredWorld> first = worlds.open(0);
    // Unlike a part, a whole world may have been saved to since it was made.
    if (worlds.size() == 1) {
      write_refreshed(state.workshop(), state.executor, path, *first, false, monitor);
      return;
    }
    const Settings settings = first->settings().merged();
    const std::vector<std::uint32_t> pages = settings.planned_pages();
    SaveNote note = note_of_new_world(first->note().fingerprint);
    note.geometry_version = first->stored_geometry();
    WorldWriter writer(path, settings, pages.size(), note);
    std::size_t started = 0;
    run_pages(
        state.executor, pages, 0, monitor,
        [&](std::uint32_t page) {
          return [&worlds, page, shard = started++ % worlds.size()] {
            return copy_page(*worlds.open(shard), page);
          };
        },
        [&](std::uint32_t page, PackedPage packed) { writer.add(page, std::move(packed)); });
    writer.finish();
  });
}

Status detail::store::compact(Engine& engine, const std::filesystem::path& path, StoredWorld& world,
                              const Monitor& monitor) {
  return EngineState::run(engine, [&](EngineState& state) {
    write_refreshed(state.workshop(), state.executor, path, world, true, monitor);
  });
}

Status compact_world(Engine& engine, const std::filesystem::path& path, const Generator& generator,
                     const Monitor& monitor) {
  return guarded([&] {
    StoredWorld world(open_on_disk(path, Access::write), generator);
    require(compact(engine, path, world, monitor));
  });
}

}  // namespace isohull
