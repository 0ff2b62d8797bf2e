// Making world files.
#include "capi/io/handles.hpp"

using namespace isohull;
using namespace isohull::detail;
using namespace isohull::detail::capi;

namespace {

WorldPlan to_plan(const IsohullPlan* plan, const IsohullOptions* options) {
  const IsohullPlan in = read_struct(plan, "plan");
  WorldPlan out{to_world_options(&in.bounds, options)};
  if (to_rect(in.region) != Rect()) out.region = to_rect(in.region);
  if (in.shard_index != 0 || in.shard_count != 0) out.shard = {in.shard_index, in.shard_count};
  return out;
}

}  // namespace

IsohullStatus isohull_plan_validate(const IsohullPlan* plan, const IsohullOptions* options) {
  return call([&] { require(validate_plan(to_plan(plan, options))); });
}

IsohullStatus isohull_partial_path(const char* path, IsohullBytes** partial) {
  return give_bytes(partial, [&] { return from_path(partial_path(to_path(path))); });
}

IsohullStatus isohull_check_world_target(const char* path) {
  return call([&] { require(check_world_target(to_path(path))); });
}

IsohullStatus isohull_generate(IsohullEngine* engine, const char* path, const IsohullPlan* plan,
                               const IsohullOptions* options, const IsohullGenerator* generator) {
  return call([&] {
    const WorldPlan wanted = to_plan(plan, options);
    const EngineOrDefault chosen(engine);
    require(generate_world(chosen, to_path(path), wanted,
                           to_generator(&given(generator, "generator"), wanted.world.bounds),
                           to_monitor(chosen.watch())));
  });
}

IsohullStatus isohull_bake_world(IsohullEngine* engine, const char* path, const char* image_path,
                                 const IsohullImageOptions* reading, const IsohullOptions* options,
                                 IsohullBakedImage** result) {
  return give(result, [&](Keeper& keeper) {
    const EngineOrDefault chosen(engine);
    const BakedImage image =
        require(bake_world(chosen, to_path(path), to_path(image_path), to_image_options(reading),
                           to_options(options), to_monitor(chosen.watch())));
    return IsohullBakedImage{.level = image.level,
                             .warnings = keeper.texts(image.warnings),
                             .warning_count = image.warnings.size(),
                             .channel = static_cast<std::int32_t>(image.channel),
                             .has_solid = from_bool(image.has_solid),
                             .has_empty = from_bool(image.has_empty),
                             .is_colourful = from_bool(image.is_colourful)};
  });
}

IsohullStatus isohull_merge(IsohullEngine* engine, const char* path, const char* const* shards,
                            size_t count) {
  return call([&] {
    const EngineOrDefault chosen(engine);
    require(merge_worlds(chosen, to_path(path), converted(given(shards, count, "shards"), to_path),
                         to_monitor(chosen.watch())));
  });
}

IsohullStatus isohull_compact(IsohullEngine* engine, const char* path, const IsohullGenerator* generator) {
  return call([&] {
    const EngineOrDefault chosen(engine);
    require(compact_world(chosen, to_path(path), own_generator(generator), to_monitor(chosen.watch())));
  });
}

IsohullStatus isohull_change_generator(IsohullEngine* engine, const char* path,
                                       const IsohullGenerator* old_generator,
                                       const IsohullGenerator* new_generator) {
  return call([&] {
    given(new_generator, "new_generator");
    const Generator old = own_generator(old_generator);
    const Rect bounds = require(WorldFile::open(to_path(path), Access::read, old)).plan().world.bounds;
    const EngineOrDefault chosen(engine);
    require(change_generator(chosen, to_path(path), old, to_generator(new_generator, bounds),
                             to_monitor(chosen.watch())));
  });
}

IsohullStatus isohull_prune(IsohullEngine* engine, const char* path, const IsohullGenerator* generator) {
  return call([&] {
    const EngineOrDefault chosen(engine);
    require(prune_world(chosen, to_path(path), own_generator(generator), to_monitor(chosen.watch())));
  });
}

IsohullStatus isohull_backup(const char* path, const char* world_path, int64_t save,
                             const IsohullMonitor* monitor) {
  return call([&] {
    if (save < ISOHULL_LATEST_SAVE || save > UINT32_MAX)
      fail(ErrorCode::invalid_argument, "there is no such save");
    const auto number =
        save == ISOHULL_LATEST_SAVE ? std::nullopt : std::optional(static_cast<std::uint32_t>(save));
    const Watch watch = to_watch(monitor);
    require(backup_world(to_path(path), to_path(world_path), number, to_monitor(watch)));
  });
}

IsohullStatus isohull_salvage(const char* path, const char* damaged_path, const IsohullMonitor* monitor,
                              IsohullSalvaged** result) {
  return give(result, [&](Keeper& keeper) {
    const Watch watch = to_watch(monitor);
    const Salvaged got = require(salvage_world(to_path(path), to_path(damaged_path), to_monitor(watch)));
    return IsohullSalvaged{
        .save = got.save,
        .lost_saves = got.lost_saves,
        .lost_tiles = keeper.tiles(converted(got.lost_tiles, [](const LostTile& lost) { return lost.tile; })),
        .may_lack_tiles = from_bool(got.may_lack_tiles),
        .damaged_bytes = got.damaged_bytes,
        .report = keeper.text(got.report)};
  });
}
