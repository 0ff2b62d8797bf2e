#include "capi/boundary.hpp"

using namespace isohull;
using namespace isohull::detail;
using namespace isohull::detail::capi;

namespace {

WorldFile& file_of(const IsohullFile* handle) { return *given(handle, "file").file; }

/// Empty unless the caller brings a generator of their own.
Generator own_generator(const IsohullGenerator* generator) {
  if (generator == nullptr) return {};
  const IsohullGenerator in = read_struct(generator, "generator");
  if (in.fill == nullptr) return {};
  const auto fill = [callback = in.fill, user = in.user](Rect area, std::span<std::uint8_t> samples,
                                                         std::span<std::uint8_t> materials) {
    const IsohullRect rect = from_rect(area);
    const std::int32_t result = callback(user, &rect, samples.data(), materials.data());
    return result == 0 ? Status()
                       : Status(ErrorCode::cancelled, "the generator returned " + std::to_string(result));
  };
  return {&given(in.name, "generator->name"), fill};
}

Generator to_generator(const IsohullGenerator* generator, Rect bounds) {
  if (generator == nullptr) return {};
  const IsohullGenerator in = read_struct(generator, "generator");
  if (in.fill != nullptr) return own_generator(generator);
  NoiseOptions noise = require(noise_preset(in.name != nullptr ? in.name : "mixed", bounds.height));
  noise.seed = in.seed;
  return require(noise_generator(noise));
}

WorldPlan to_plan(const IsohullPlan& in, const IsohullOptions* options) {
  WorldPlan plan{{to_rect(in.bounds), to_options(options)}};
  if (to_rect(in.region) != Rect()) plan.region = to_rect(in.region);
  if (in.shard_index != 0 || in.shard_count != 0) plan.shard = {in.shard_index, in.shard_count};
  return plan;
}

}  // namespace

IsohullStatus isohull_generate(IsohullEngine* engine, const char* path, const IsohullPlan* plan,
                               const IsohullOptions* options, const IsohullGenerator* generator) {
  return call([&] {
    const WorldPlan wanted = to_plan(read_struct(plan, "plan"), options);
    require(generate_world(EngineOrDefault(engine), to_path(path), wanted,
                           to_generator(&given(generator, "generator"), wanted.world.bounds)));
  });
}

IsohullStatus isohull_merge(IsohullEngine* engine, const char* path, const char* const* shards,
                            size_t count) {
  return call([&] {
    std::vector<std::filesystem::path> paths;
    for (const char* shard : given(shards, count, "shards")) paths.push_back(to_path(shard));
    require(merge_worlds(EngineOrDefault(engine), to_path(path), paths));
  });
}

IsohullStatus isohull_compact(IsohullEngine* engine, const char* path, const IsohullGenerator* generator) {
  return call(
      [&] { require(compact_world(EngineOrDefault(engine), to_path(path), own_generator(generator))); });
}

IsohullStatus isohull_file_create(const char* path, const IsohullRect* bounds, const IsohullOptions* options,
                                  const IsohullGenerator* generator, IsohullFile** file) {
  return create(file, [&] {
    const WorldOptions world{to_rect(given(bounds, "bounds")), to_options(options)};
    return IsohullFile{std::make_shared<WorldFile>(require(
                           WorldFile::create(to_path(path), world, to_generator(generator, world.bounds)))),
                       true};
  });
}

IsohullStatus isohull_file_open(const char* path, int32_t writable, const IsohullGenerator* generator,
                                IsohullFile** file) {
  return create(file, [&] {
    const Access access = writable != 0 ? Access::write : Access::read;
    return IsohullFile{std::make_shared<WorldFile>(
                           require(WorldFile::open(to_path(path), access, own_generator(generator)))),
                       writable != 0};
  });
}

void isohull_file_close(IsohullFile* file) { delete file; }

IsohullStatus isohull_file_plan(const IsohullFile* file, IsohullPlan* plan, IsohullOptions* options) {
  return call([&] {
    const WorldPlan& in = file_of(file).plan();
    write_struct(plan, "plan",
                 {.size = 0,
                  .reserved = 0,
                  .bounds = from_rect(in.world.bounds),
                  .region = from_rect(in.region.value_or(Rect())),
                  .shard_index = in.shard.index,
                  .shard_count = in.shard.count});
    if (options != nullptr) write_struct(options, "options", from_options(in.world.shapes));
  });
}

IsohullStatus isohull_file_verify(const IsohullFile* file, IsohullEngine* engine, IsohullSummary* summary) {
  return call([&] {
    write_struct(summary, "summary", {});  // A wrong size is refused before the long work.
    const WorldSummary in = require(file_of(file).verify(EngineOrDefault(engine)));
    write_struct(summary, "summary",
                 {.size = 0,
                  .reserved = 0,
                  .hash = in.hash,
                  .tiles = in.tiles,
                  .stale_tiles = in.stale_tiles,
                  .skipped_tiles = in.skipped_tiles,
                  .polygons = in.polygons,
                  .chains = in.chains,
                  .bytes = in.bytes,
                  .unused_bytes = in.unused_bytes,
                  .saves = in.saves});
  });
}

IsohullStatus isohull_file_shapes(const IsohullFile* file, IsohullEngine* engine, const IsohullRect* area,
                                  IsohullShapes* shapes) {
  return call([&] {
    given(shapes, "shapes").geometry =
        require(file_of(file).shapes(EngineOrDefault(engine), to_rect(given(area, "area"))));
    shapes->take_geometry();
  });
}

IsohullStatus isohull_file_game_data(const IsohullFile* file, int32_t column, int32_t row, void* bytes,
                                     size_t room, size_t* length) {
  return call([&] { copy_out(require(file_of(file).game_data({column, row})), bytes, room, length); });
}

IsohullStatus isohull_file_set_game_data(IsohullFile* file, int32_t column, int32_t row, const void* bytes,
                                         size_t length) {
  return call([&] {
    require(file_of(file).set_game_data({column, row},
                                        given(static_cast<const std::byte*>(bytes), length, "bytes")));
  });
}

IsohullStatus isohull_file_flush(IsohullFile* file) {
  return call([&] { require(file_of(file).flush()); });
}
