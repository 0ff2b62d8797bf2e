// Making, streaming, editing and reading a world.
#include "capi/handles.hpp"

using namespace isohull;
using namespace isohull::detail;
using namespace isohull::detail::capi;

struct IsohullPreparedTile {
  PreparedTile prepared;
};

namespace {

template <class T>
T loaded(std::optional<T> value) {
  if (!value) fail(ErrorCode::invalid_argument, "that part of the world is not loaded");
  return *std::move(value);
}

}  // namespace

IsohullWorld capi::make_world(const WorldOptions& options, const std::shared_ptr<Store>& store) {
  return {store, require(World::from_source(options, *store->source, store->sink))};
}

IsohullStatus isohull_world_from_field(const IsohullField* samples, const IsohullField* materials,
                                       const IsohullOptions* options, IsohullWorld** world) {
  return create(world, [&] {
    const Field kinds = materials != nullptr ? to_field(materials, "materials") : materials_of(samples);
    return IsohullWorld{nullptr, require(World::from_field(to_field(samples, "samples"), to_options(options),
                                                           kinds, colours_in(samples)))};
  });
}

IsohullStatus isohull_world_from_source(const IsohullRect* bounds, const IsohullOptions* options,
                                        IsohullSource* source, IsohullWorld** world) {
  return create(world, [&] {
    const WorldOptions wanted = to_world_options(bounds, options);
    if (source != nullptr) return make_world(wanted, source->store);
    return IsohullWorld{nullptr, require(World::blank(wanted))};
  });
}

void isohull_world_destroy(IsohullWorld* world) { delete world; }

IsohullStatus isohull_world_options(const IsohullWorld* world, IsohullRect* bounds, IsohullOptions* options) {
  return call([&] {
    const WorldOptions& in = world_of(world).options();
    if (options != nullptr) write_struct(options, "options", from_options(in.shapes));
    if (bounds != nullptr) *bounds = from_rect(in.bounds);
  });
}

IsohullStatus isohull_world_load(IsohullWorld* world, const IsohullRect* area) {
  return call([&] { require(world_of(world).load(given_rect(area, "area"))); });
}

IsohullStatus isohull_world_unload_except(IsohullWorld* world, const IsohullRect* areas, size_t count) {
  return call(
      [&] { require(world_of(world).unload_except(converted(given(areas, count, "areas"), to_rect))); });
}

IsohullStatus isohull_world_attach(IsohullWorld* world, IsohullSource* source) {
  return call([&] {
    const Store& store = store_of(source);
    require(world_of(world).attach(*store.source, store.writable()));
    world->store = source->store;
  });
}

IsohullStatus isohull_world_save(IsohullWorld* world) {
  return call([&] { require(world_of(world).save()); });
}

IsohullStatus isohull_world_peek(IsohullWorld* world, int32_t column, int32_t row, IsohullTile* tile) {
  return call([&] { given(tile, "tile").tile = require(world_of(world).peek({column, row})); });
}

IsohullStatus isohull_world_own_tiles(IsohullWorld* world, const IsohullRect* area,
                                      IsohullTileList** result) {
  return give(result, [&](Keeper& keeper) {
    return keeper.tiles(require(world_of(world).own_tiles(given_rect(area, "area"))));
  });
}

IsohullStatus isohull_tile_prepare(IsohullEngine* engine, const IsohullRect* bounds,
                                   const IsohullOptions* options, IsohullSource* source, int32_t column,
                                   int32_t row, IsohullPreparedTile** prepared) {
  return create(prepared, [&] {
    return IsohullPreparedTile{
        require(PreparedTile::prepare(EngineOrDefault(engine), to_world_options(bounds, options),
                                      *store_of(source).source, {column, row}))};
  });
}

IsohullStatus isohull_world_adopt(IsohullWorld* world, const IsohullPreparedTile* prepared) {
  return call([&] { require(world_of(world).adopt(given(prepared, "prepared").prepared)); });
}

void isohull_prepared_tile_destroy(IsohullPreparedTile* prepared) { delete prepared; }

IsohullStatus isohull_world_edit(IsohullWorld* world, const IsohullEdit* edit, IsohullEditReport* report) {
  return call([&] {
    check_report(report);
    write_report(report, require(world_of(world).edit(to_edit(edit))));
  });
}

IsohullStatus isohull_world_write(IsohullWorld* world, int32_t x, int32_t y, const IsohullField* samples) {
  return call([&] {
    require(world_of(world).write(x, y, to_field(samples, "samples"), materials_of(samples),
                                  colours_in(samples)));
  });
}

IsohullStatus isohull_world_set_tiles(IsohullWorld* world, const IsohullTileCoord* places,
                                      const IsohullTile* const* tiles, size_t count) {
  return call([&] {
    const std::span where = given(places, count, "places");
    std::vector<PlacedTile> placed;
    for (const IsohullTile* tile : given(tiles, count, "tiles"))
      placed.push_back({to_coord(where[placed.size()]), given(tile, "one of the tiles").tile});
    require(world_of(world).set_tiles(placed));
  });
}

IsohullStatus isohull_world_snapshot(IsohullWorld* world, IsohullSnapshot** snapshot) {
  return create(snapshot, [&] { return IsohullSnapshot{world_of(world).snapshot()}; });
}

IsohullStatus isohull_world_restore(IsohullWorld* world, const IsohullSnapshot* snapshot) {
  return call([&] { require(world_of(world).restore(given(snapshot, "snapshot").snapshot)); });
}

void isohull_snapshot_destroy(IsohullSnapshot* snapshot) { delete snapshot; }

IsohullStatus isohull_world_read(const IsohullWorld* world, const IsohullRect* area, uint8_t* samples,
                                 uint8_t* materials, size_t room) {
  return call([&] {
    const Rect rect = given_rect(area, "area");
    const std::size_t count = samples_in(rect, room);
    require(world_of(world).read(rect, given(samples, count, "samples"),
                                 {materials, materials != nullptr ? count : 0}));
  });
}

IsohullStatus isohull_world_tile(const IsohullWorld* world, int32_t column, int32_t row, IsohullTile* tile) {
  return call([&] { given(tile, "tile").tile = loaded(world_of(world).tile({column, row})); });
}

IsohullStatus isohull_world_tile_hash(const IsohullWorld* world, int32_t column, int32_t row,
                                      uint64_t* hash) {
  return call([&] { given(hash, "hash") = loaded(world_of(world).state_hash(TileCoord{column, row})); });
}

IsohullStatus isohull_world_state_hash(const IsohullWorld* world, const IsohullRect* area, uint64_t* hash) {
  return call([&] {
    given(hash, "hash") =
        area != nullptr ? loaded(world_of(world).state_hash(to_rect(*area))) : world_of(world).state_hash();
  });
}
