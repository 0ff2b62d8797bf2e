// Open world files.
#include "capi/io/handles.hpp"

using namespace isohull;
using namespace isohull::detail;
using namespace isohull::detail::capi;

struct IsohullFile {
  std::shared_ptr<WorldFile> file;
  /// The same file.
  IsohullSource source;
};

namespace {

WorldFile& file_of(const IsohullFile* handle) { return *given(handle, "file").file; }

IsohullFile make_file(Result<WorldFile> opened, Access access) {
  const auto file = std::make_shared<WorldFile>(require(std::move(opened)));
  return {file, make_source(file, access == Access::write ? file.get() : nullptr)};
}

}  // namespace

IsohullStatus isohull_file_create(const char* path, const IsohullRect* bounds, const IsohullOptions* options,
                                  const IsohullGenerator* generator, IsohullFile** file) {
  return create(file, [&] {
    const WorldOptions world = to_world_options(bounds, options);
    return make_file(WorldFile::create(to_path(path), world, to_generator(generator, world.bounds)),
                     Access::write);
  });
}

IsohullStatus isohull_file_open(const char* path, int32_t writable, const IsohullGenerator* generator,
                                IsohullFile** file) {
  return create(file, [&] {
    const Access access = writable != 0 ? Access::write : Access::read;
    return make_file(WorldFile::open(to_path(path), access, own_generator(generator)), access);
  });
}

void isohull_file_close(IsohullFile* file) { delete file; }

IsohullStatus isohull_world_from_file(IsohullFile* file, IsohullWorld** world) {
  return create(world, [&] {
    const WorldOptions& options = file_of(file).plan().world;
    return make_world(options, file->source.store);
  });
}

IsohullStatus isohull_source_from_file(IsohullFile* file, IsohullSource** source) {
  return create(source, [&] { return given(file, "file").source; });
}

IsohullStatus isohull_file_plan(const IsohullFile* file, IsohullPlan* plan, IsohullOptions* options) {
  return call([&] {
    const WorldPlan& in = file_of(file).plan();
    write_struct(plan, "plan",
                 {.size = 0,
                  .bounds = from_rect(in.world.bounds),
                  .region = from_rect(in.region.value_or(Rect())),
                  .shard_index = in.shard.index,
                  .shard_count = in.shard.count});
    if (options != nullptr) write_struct(options, "options", from_options(in.world.shapes));
  });
}

IsohullStatus isohull_file_generator_name(const IsohullFile* file, IsohullBytes** name) {
  return give_bytes(name, [&] { return file_of(file).generator_name(); });
}

IsohullStatus isohull_file_recipe(const IsohullFile* file, IsohullRecipe** recipe) {
  return call([&] {
    IsohullRecipe*& out = given(recipe, "the place for the handle");
    const std::optional<Recipe>& held = file_of(file).recipe();
    out = held ? new IsohullRecipe{*held} : nullptr;
  });
}

IsohullStatus isohull_file_format_version(const IsohullFile* file, uint32_t* version) {
  return call([&] { given(version, "version") = file_of(file).format_version(); });
}

IsohullStatus isohull_file_verify(const IsohullFile* file, IsohullEngine* engine, IsohullSummary* summary) {
  return call([&] {
    check_size(summary, "summary");  // A wrong size is refused before the long work.
    const EngineOrDefault chosen(engine);
    const WorldSummary in = require(file_of(file).verify(chosen, to_monitor(chosen.watch())));
    IsohullSummary out{.size = 0,
                       .hash = in.hash,
                       .state_hash = in.state_hash,
                       .tiles = in.tiles,
                       .stale_tiles = in.stale_tiles,
                       .skipped_tiles = in.skipped_tiles,
                       .polygons = in.polygons,
                       .chains = in.chains,
                       .bytes = in.bytes,
                       .unused_bytes = in.unused_bytes,
                       .saves = in.saves,
                       .oldest_save = in.held_saves.empty() ? in.saves : in.held_saves.front().number,
                       .plain_tiles = in.plain_tiles,
                       .vertices = in.vertices,
                       .debris = in.debris,
                       .dropped_shapes = in.dropped.shapes,
                       .dropped_area = in.dropped.area,
                       .solid_samples = {}};
    static_assert(sizeof out.solid_samples == sizeof in.solid_samples);
    std::ranges::copy(in.solid_samples, out.solid_samples);
    write_struct(summary, "summary", out);
  });
}

IsohullStatus isohull_file_shapes(const IsohullFile* file, IsohullEngine* engine, const IsohullRect* area,
                                  IsohullShapes* shapes) {
  return call([&] {
    IsohullShapes& out = given(shapes, "shapes");
    const EngineOrDefault chosen(engine);
    out.geometry =
        require(file_of(file).shapes(chosen, given_rect(area, "area"), to_monitor(chosen.watch())));
    out.take_geometry();
  });
}

IsohullStatus isohull_file_image(const IsohullFile* file, const IsohullRect* area, int32_t step,
                                 const IsohullMonitor* monitor, IsohullImage** image) {
  return create(image, [&] {
    const Watch watch = to_watch(monitor);
    return IsohullImage{require(file_of(file).image(given_rect(area, "area"), step, to_monitor(watch)))};
  });
}

IsohullStatus isohull_file_colours(const IsohullFile* file, const IsohullRect* area, int32_t step,
                                   const IsohullMonitor* monitor, uint8_t* rgba, size_t room) {
  return call([&] {
    const Watch watch = to_watch(monitor);
    const std::vector<std::uint8_t> pixels =
        require(file_of(file).colours(given_rect(area, "area"), step, to_monitor(watch)));
    require_room(room, pixels.size(), "bytes");
    std::ranges::copy(pixels, &given(rgba, "rgba"));
  });
}

IsohullStatus isohull_file_game_data(const IsohullFile* file, int32_t column, int32_t row, void* bytes,
                                     size_t room, size_t* length) {
  return call([&] { copy_out(require(file_of(file).game_data({column, row})), bytes, room, length); });
}

IsohullStatus isohull_file_set_game_data(IsohullFile* file, int32_t column, int32_t row, const void* bytes,
                                         size_t length) {
  return call([&] {
    require(file_of(file).set_game_data({column, row}, given_bytes(bytes, length, "bytes")));
  });
}

IsohullStatus isohull_file_debris(const IsohullFile* file, IsohullEngine* engine,
                                  IsohullDebrisList** result) {
  return give(result, [&](Keeper& keeper) {
    return keep_debris(keeper, require(file_of(file).debris(EngineOrDefault(engine))));
  });
}

IsohullStatus isohull_file_set_debris(IsohullFile* file, const IsohullDebris* const* pieces, size_t count) {
  return call([&] { require(file_of(file).set_debris(to_debris(pieces, count))); });
}

IsohullStatus isohull_file_flush(IsohullFile* file) {
  return call([&] { require(file_of(file).flush()); });
}

IsohullStatus isohull_file_compact(IsohullFile* file, IsohullEngine* engine) {
  return call([&] {
    const EngineOrDefault chosen(engine);
    require(file_of(file).compact(chosen, to_monitor(chosen.watch())));
  });
}
