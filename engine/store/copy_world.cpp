// World files made of others, page by page: merging and compacting.
#include <fmt/format.h>

#include "bake/engine_state.hpp"
#include "store/page_pipeline.hpp"
#include "store/stored_world.hpp"
#include "store/world_writer.hpp"

namespace isohull {

using namespace detail;

namespace {

using namespace detail::store;
using Shards = std::vector<std::unique_ptr<StoredWorld>>;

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
    } else if (const std::string content = record.encode(); !content.empty()) {
      packer.add_block(tile, pack_block(BlockKind::tile, content));
    }
  });
  return packer.finish();
}

std::string difference(const Settings& a, const Settings& b) {
  if (a.plan().shard.count != b.plan().shard.count) return "number of shards";
  if (a.generator_name() != b.generator_name()) return "seed or generator";
  if (a.plan().world.bounds != b.plan().world.bounds) return "size";
  if (a.plan().region != b.plan().region) return "region";
  return a.merged().encode() != b.merged().encode() ? "bake options" : "";
}

/// In the order of their indices.
Shards open_shards(std::span<const std::filesystem::path> paths) {
  const auto refuse = [](const std::string& problem) { fail(ErrorCode::invalid_argument, problem); };
  if (paths.empty()) refuse("there are no shards to merge");
  Shards shards;
  const StoredWorld* first = nullptr;
  for (const std::filesystem::path& path : paths) {
    auto shard = std::make_unique<StoredWorld>(path, Access::read, Generator());
    if (first == nullptr) first = shard.get();
    if (const std::string what = difference(first->settings(), shard->settings()); !what.empty())
      refuse(
          fmt::format("mismatched shards: {} and {} differ in their {}", first->name(), shard->name(), what));
    const auto [index, count] = shard->settings().plan().shard;
    if (shard->stored_geometry() != first->stored_geometry())
      refuse(
          fmt::format("mismatched shards: {} and {} were made by releases with different geometry versions",
                      first->name(), shard->name()));
    shards.resize(static_cast<std::size_t>(count));
    std::unique_ptr<StoredWorld>& slot = shards[static_cast<std::size_t>(index)];
    if (slot)
      refuse(fmt::format("duplicate shards: {} and {} are both {}/{}", slot->name(), shard->name(), index,
                         count));
    slot = std::move(shard);
  }
  if (const auto absent = std::find(shards.begin(), shards.end(), nullptr); absent != shards.end()) {
    const std::size_t others = shards.size() - paths.size() - 1;
    refuse(fmt::format("shard {}/{} is missing{}", absent - shards.begin(), shards.size(),
                       others > 0 ? fmt::format(", and {} more", others) : ""));
  }
  return shards;
}

void write_refreshed(const TileWorkshop& workshop, Executor& executor, const std::filesystem::path& path,
                     StoredWorld& world, bool is_same_file, const Monitor& monitor) {
  const std::vector<std::uint32_t> pages = world.present_pages();
  const PlainShapes plain(workshop, world.layout());
  WorldWriter writer(path, world.settings(), pages.size(),
                     {.rewrites_target = is_same_file,
                      .saves = world.saves(),
                      .geometry_version = world.accepted_geometry()});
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
    const Shards worlds = open_shards(shards);
    // Unlike a part, a whole world may have been saved to since it was made.
    if (worlds.size() == 1)
      return write_refreshed(state.workshop(), state.executor, path, *worlds[0], false, monitor);
    const Settings settings = worlds[0]->settings().merged();
    const std::vector<std::uint32_t> pages = settings.planned_pages();
    WorldWriter writer(path, settings, pages.size(), {.geometry_version = worlds[0]->stored_geometry()});
    std::size_t started = 0;
    run_pages(
        state.executor, pages, 0, monitor,
        [&](std::uint32_t page) {
          return [page, &world = *worlds[started++ % worlds.size()]] { return copy_page(world, page); };
        },
        [&](std::uint32_t page, PackedPage packed) { writer.add(page, std::move(packed)); });
    writer.finish();
  });
}

Status compact_world(Engine& engine, const std::filesystem::path& path, const Generator& generator,
                     const Monitor& monitor) {
  return EngineState::run(engine, [&](EngineState& state) {
    StoredWorld world(path, Access::write, generator);
    write_refreshed(state.workshop(), state.executor, path, world, true, monitor);
  });
}

}  // namespace isohull
