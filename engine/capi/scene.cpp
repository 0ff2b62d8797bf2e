#include "capi/scene.hpp"

#include "capi/callers_backend.hpp"

using namespace isohull;
using namespace isohull::detail;
using namespace isohull::detail::capi;

struct IsohullSceneSnapshot {
  SceneSnapshot snapshot;
};

namespace {

static_assert(static_cast<int>(SceneEvent::Kind::body_buried) == ISOHULL_BODY_BURIED);

IsohullSceneOptions default_scene_options() {
  const SceneOptions usual;
  IsohullSceneOptions out{};
  out.settles = from_bool(usual.settles);
  out.max_pieces = usual.max_pieces;
  out.settle_seconds = usual.settle_seconds;
  out.follow_distance = usual.follow_distance;
  return out;
}

SceneOptions to_scene_options(const IsohullSceneOptions& in, void* user, IsohullEngine* engine) {
  return {.terrain = to_terrain_options(in.terrain, user),
          .piece_shapes = in.piece_shapes != nullptr ? to_settings(*in.piece_shapes) : ShapeSettings(),
          .anchors = to_anchors(in.anchors),
          .max_pieces = in.max_pieces,
          .settles = in.settles != 0,
          .settle_seconds = in.settle_seconds,
          .follow_distance = in.follow_distance,
          .engine = engine != nullptr ? &engine->engine : nullptr};
}

IsohullSceneEvent keep_event(Keeper& keeper, const SceneEvent& event) {
  return {.kind = static_cast<std::int32_t>(event.kind),
          .piece = event.piece,
          .parent = event.parent,
          .area = from_rect(event.area),
          .debris = event.debris ? &keeper.keep(IsohullDebris{*event.debris}) : nullptr,
          .body = event.body};
}

IsohullDebris live_piece(const IsohullScene* scene, PieceId id) {
  std::optional<Debris> piece = scene_of(scene).piece(id);
  if (!piece) fail(ErrorCode::invalid_argument, "the scene has no piece " + std::to_string(id));
  return {*std::move(piece)};
}

}  // namespace

GivenScene::GivenScene(const IsohullSceneOptions* given_options, void* user) {
  const IsohullSceneOptions in =
      given_options != nullptr ? read_struct(given_options, "options") : default_scene_options();
  if (in.engine != nullptr)
    engine = std::make_unique<IsohullEngine>(read_struct(in.engine, "options->engine"));
  options = to_scene_options(in, user, engine.get());
}

IsohullScene GivenScene::finish(BasicScene scene, const IsohullWorld& world,
                                std::optional<BasicLockstep> lockstep) {
  SharingScene sharing(std::move(scene));
  IsohullTerrain terrain{sharing.shared_terrain(), options.terrain.materials, world.life};
  return {std::move(engine), std::move(lockstep), std::move(sharing), std::move(terrain)};
}

void isohull_scene_options_init(IsohullSceneOptions* options, size_t size) {
  init_struct(options, size, default_scene_options());
}

IsohullStatus isohull_scene_create(const IsohullBackend* backend, IsohullWorld* world,
                                   const IsohullSceneOptions* options, IsohullScene** scene) {
  return create(scene, [&] {
    const auto physics = std::make_shared<CallersBackend>(read_struct(backend, "backend"));
    GivenScene wanted(options, backend->user);
    BasicScene made = require(BasicScene::create(physics, world_of(world), wanted.options));
    return wanted.finish(std::move(made), *world);
  });
}

void isohull_scene_destroy(IsohullScene* scene) { delete scene; }

IsohullStatus isohull_scene_blast(IsohullScene* scene, const IsohullPoint* centre, double radius,
                                  int32_t power, IsohullEditReport* report) {
  return call([&] {
    check_report(report);
    write_report(report, require(scene_of(scene).blast(given_point(centre, "centre"), radius, power)));
  });
}

IsohullStatus isohull_scene_edit(IsohullScene* scene, const IsohullEdit* edit, IsohullEditReport* report) {
  return call([&] {
    check_report(report);
    write_report(report, require(scene_of(scene).edit(to_edit(edit))));
  });
}

IsohullStatus isohull_scene_update(IsohullScene* scene, double seconds, IsohullSceneEvents** events) {
  return give(events, [&](Keeper& keeper) {
    const std::vector<SceneEvent> all = require(scene_of(scene).update(seconds));
    return IsohullSceneEvents{
        keeper.array(all, [&](const SceneEvent& event) { return keep_event(keeper, event); }), all.size()};
  });
}

IsohullStatus isohull_scene_follow(IsohullScene* scene, uint64_t body) {
  return call([&] { require(scene_of(scene).follow(given_body(body))); });
}

IsohullStatus isohull_scene_unfollow(IsohullScene* scene, uint64_t body) {
  return call([&] { scene_of(scene).unfollow(body); });
}

IsohullStatus isohull_scene_watch(IsohullScene* scene, const IsohullRect* areas, size_t count) {
  return call([&] { require(scene_of(scene).watch(converted(given(areas, count, "areas"), to_rect))); });
}

IsohullStatus isohull_scene_pieces(const IsohullScene* scene, IsohullDebrisList** pieces) {
  return give(pieces, [&](Keeper& keeper) { return keep_debris(keeper, scene_of(scene).pieces()); });
}

IsohullStatus isohull_scene_piece_count(const IsohullScene* scene, size_t* count) {
  return call([&] { given(count, "count") = scene_of(scene).piece_count(); });
}

IsohullStatus isohull_scene_piece(const IsohullScene* scene, uint64_t piece, IsohullDebris** debris) {
  return create(debris, [&] { return live_piece(scene, piece); });
}

IsohullStatus isohull_scene_piece_state(const IsohullScene* scene, uint64_t piece,
                                        IsohullDebrisState* state) {
  return call([&] { write_struct(state, "state", state_of_debris(live_piece(scene, piece).debris)); });
}

IsohullStatus isohull_scene_body_of(const IsohullScene* scene, uint64_t piece, uint64_t* body) {
  return call([&] { given(body, "body") = scene_of(scene).body_of(piece).value_or(no_handle); });
}

IsohullStatus isohull_scene_piece_of(const IsohullScene* scene, uint64_t body, uint64_t* piece) {
  return call([&] { given(piece, "piece") = scene_of(scene).piece_of(body).value_or(0); });
}

IsohullStatus isohull_scene_shatter(IsohullScene* scene, uint64_t piece, const IsohullPoint* centre,
                                    int32_t shards) {
  return call([&] { require(scene_of(scene).shatter(piece, given_point(centre, "centre"), shards)); });
}

IsohullStatus isohull_scene_slice(IsohullScene* scene, uint64_t piece, const IsohullPoint* start,
                                  const IsohullPoint* end) {
  return call(
      [&] { require(scene_of(scene).slice(piece, given_point(start, "start"), given_point(end, "end"))); });
}

IsohullStatus isohull_scene_move(IsohullScene* scene, uint64_t piece, const IsohullDebrisState* state) {
  return call([&] {
    const IsohullDebrisState in = read_struct(state, "state");
    require(scene_of(scene).move(piece, pose_in(in), motion_in(in)));
  });
}

IsohullStatus isohull_scene_settle(IsohullScene* scene, uint64_t piece) {
  return call([&] { require(scene_of(scene).settle(piece)); });
}

IsohullStatus isohull_scene_remove(IsohullScene* scene, uint64_t piece) {
  return call([&] { require(scene_of(scene).remove(piece)); });
}

IsohullStatus isohull_scene_save(IsohullScene* scene) {
  return call([&] { require(scene_of(scene).save()); });
}

IsohullStatus isohull_scene_snapshot(IsohullScene* scene, IsohullSceneSnapshot** snapshot) {
  return create(snapshot, [&] { return IsohullSceneSnapshot{scene_of(scene).snapshot()}; });
}

void isohull_scene_snapshot_destroy(IsohullSceneSnapshot* snapshot) { delete snapshot; }

IsohullStatus isohull_scene_restore(IsohullScene* scene, const IsohullSceneSnapshot* snapshot) {
  return call([&] { require(scene_of(scene).restore(given(snapshot, "snapshot").snapshot)); });
}

IsohullStatus isohull_scene_roll_back(IsohullScene* scene, const IsohullSceneSnapshot* snapshot) {
  return call([&] { require(scene_of(scene).roll_back(given(snapshot, "snapshot").snapshot)); });
}

IsohullStatus isohull_scene_state_hash(const IsohullScene* scene, uint64_t* hash) {
  return call([&] { given(hash, "hash") = scene_of(scene).state_hash(); });
}

IsohullStatus isohull_scene_terrain(const IsohullScene* scene, const IsohullTerrain** terrain) {
  return call([&] { given(terrain, "terrain") = &given(scene, "scene").terrain; });
}

IsohullStatus isohull_scene_rescue(IsohullScene* scene, uint64_t body, double max_distance,
                                   int32_t* has_room) {
  return call([&] {
    std::int32_t& out = given(has_room, "has_room");
    out = from_bool(scene_of(scene).terrain().rescue(given_body(body), max_distance));
  });
}

IsohullStatus isohull_scene_shift_origin(IsohullScene* scene, const IsohullMeters* new_origin) {
  return call([&] { scene_of(scene).shift_origin(given_origin(new_origin)); });
}
