#include "isohull/net.hpp"

#include "capi/scene.hpp"

using namespace isohull;
using namespace isohull::detail;
using namespace isohull::detail::capi;

namespace {

MessageLimits to_limits(std::uint64_t max_bytes) {
  return max_bytes != 0 ? MessageLimits{max_bytes} : MessageLimits();
}

/// The options of a join, with the debris that they refer to. Null gives the defaults.
struct GivenJoin {
  explicit GivenJoin(const IsohullJoinOptions* given_options);

  std::vector<Debris> debris;
  JoinOptions options;
};

GivenJoin::GivenJoin(const IsohullJoinOptions* given_options) {
  if (given_options == nullptr) return;
  const IsohullJoinOptions in = read_struct(given_options, "options");
  debris = to_debris(in.debris, in.debris_count);
  options = {.debris = debris,
             .game_data = given_bytes(in.game_data, in.game_data_length, "options->game_data"),
             .limits = to_limits(in.max_bytes)};
  if (in.original != nullptr) options.original = in.original->store->source.get();
  if (in.area != nullptr) options.area = to_rect(*in.area);
}

}  // namespace

IsohullStatus isohull_source_from_world(IsohullWorld* world, IsohullSource** source) {
  return create(source, [&] { return make_source(std::make_shared<WorldTiles>(world_of(world))); });
}

IsohullStatus isohull_source_from_field(const IsohullField* samples, const IsohullRect* bounds,
                                        const IsohullOptions* options, IsohullSource** source) {
  return create(source, [&] {
    return make_source(std::make_shared<MapTiles>(to_world_options(bounds, options),
                                                  to_field(samples, "samples"), materials_of(samples),
                                                  colours_in(samples)));
  });
}

IsohullStatus isohull_world_encode_join(IsohullWorld* world, const IsohullJoinOptions* options,
                                        IsohullBytes** join) {
  return give_bytes(join, [&] { return require(encode_join(world_of(world), GivenJoin(options).options)); });
}

IsohullStatus isohull_join_world_options(const void* join, size_t length, IsohullRect* bounds,
                                         IsohullOptions* options) {
  return call([&] {
    IsohullRect& out = given(bounds, "bounds");
    const WorldOptions sent = require(world_options_of(given_bytes(join, length, "join")));
    write_struct(options, "options", from_options(sent.shapes));
    out = from_rect(sent.bounds);
  });
}

IsohullStatus isohull_world_apply_join(IsohullWorld* world, IsohullEngine* engine, const void* join,
                                       size_t length, uint64_t max_bytes, IsohullJoined** joined) {
  return give(joined, [&](Keeper& keeper) {
    const Joined got = require(apply_join(EngineOrDefault(engine), world_of(world),
                                          given_bytes(join, length, "join"), to_limits(max_bytes)));
    return IsohullJoined{&keeper.keep(keep_debris(keeper, got.debris)),
                         &keeper.keep(keeper.bytes(got.game_data))};
  });
}

IsohullStatus isohull_scene_encode_join(IsohullScene* scene, const IsohullJoinOptions* options,
                                        IsohullBytes** join) {
  return give_bytes(join, [&] { return require(encode_join(scene_of(scene), GivenJoin(options).options)); });
}

IsohullStatus isohull_scene_apply_join(IsohullScene* scene, const void* join, size_t length,
                                       uint64_t max_bytes, IsohullBytes** game_data) {
  return give_bytes(game_data, [&] {
    return require(apply_join(scene_of(scene), given_bytes(join, length, "join"), to_limits(max_bytes)));
  });
}

IsohullStatus isohull_world_start_repair(IsohullWorld* world, const IsohullRect* area, uint64_t max_bytes,
                                         IsohullBytes** request) {
  return give_bytes(request, [&] {
    return require(start_repair(world_of(world), given_rect(area, "area"), to_limits(max_bytes)));
  });
}

IsohullStatus isohull_world_answer_repair(IsohullWorld* world, const void* request, size_t length,
                                          uint64_t max_bytes, IsohullBytes** answer) {
  return give_bytes(answer, [&] {
    return require(
        answer_repair(world_of(world), given_bytes(request, length, "request"), to_limits(max_bytes)));
  });
}

IsohullStatus isohull_world_continue_repair(IsohullWorld* world, const void* answer, size_t length,
                                            uint64_t max_bytes, IsohullRepairStep** step) {
  return give(step, [&](Keeper& keeper) {
    const RepairStep got = require(
        continue_repair(world_of(world), given_bytes(answer, length, "answer"), to_limits(max_bytes)));
    return IsohullRepairStep{&keeper.keep(keeper.bytes(got.reply)), &keeper.keep(keeper.tiles(got.repaired))};
  });
}
