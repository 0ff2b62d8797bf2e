// A scene, on a back end that is written in JavaScript. The calls of terrain_calls.cpp reach its terrain.
#include "calls.hpp"
#include "held_physics.hpp"

namespace isohull::js {
namespace {

PieceId id_in(Value arguments) { return arguments["id"].uint64(); }
Value id_or_null(std::optional<std::uint64_t> id) { return id.value_or(0) != 0 ? Value(*id) : Value::null(); }

Value create_scene(Value arguments) {
  SceneOptions options{.terrain = terrain_options_in(arguments), .engine = &engine()};
  options.terrain.materials = materials_in(arguments);
  options.piece_shapes.density = static_cast<float>(arguments["density"].number());
  Settings settings(arguments["options"]);
  settings.take("anchors", options.anchors);
  options.max_pieces =
      static_cast<std::size_t>(as<std::uint64_t>(settings["max_pieces"], options.max_pieces));
  settings.take("settles", options.settles);
  settings.take("settle_seconds", options.settle_seconds);
  settings.take("follow_distance", options.follow_distance);
  auto held = std::make_unique<HeldPhysics>(arguments);
  const ScriptBackend::Loan loan(arguments["backend"]);
  World& world = held->world->world;
  if (arguments["lockstep"].is_missing()) {
    held->scene.emplace(require(BasicScene::create(held->backend, world, std::move(options))));
  } else {
    BasicLockstep& lockstep = held->lockstep.emplace(lockstep_for(*held, arguments, options.terrain));
    held->scene.emplace(require(BasicScene::create(lockstep, world, std::move(options))));
  }
  return Value::own(std::move(held));
}

Value event_to_js(const SceneEvent& event) {
  using enum SceneEvent::Kind;
  constexpr std::array<Word, 8> kinds{"ground_changed", "piece_made",    "piece_changed", "piece_broken",
                                      "piece_settled",  "piece_removed", "dust",          "body_buried"};
  const Value object = Value::object({{"kind", Value::word(kinds[static_cast<std::size_t>(event.kind)])}});
  if (event.kind == ground_changed || event.kind == piece_changed) object.set("area", to_js(event.area));
  if (event.kind == body_buried) object.set("body", event.body);
  if (!event.debris) return object;
  object.set("piece", id_or_null(event.piece));
  object.set("parent", id_or_null(event.parent));
  object.set("debris", to_js(*event.debris));
  return object;
}

Value update_scene(Value arguments) {
  return list_of(require(SceneCall(arguments)->update(arguments["seconds"].number())), event_to_js);
}

Value list_pieces(Value arguments) {
  const SceneCall scene(arguments);
  return list_of(scene->pieces(), [&](const Debris& debris) {
    const Value piece = place_of(debris);
    piece.set("id", debris.tag);
    piece.set("body", id_or_null(scene->body_of(debris.tag)));
    return piece;
  });
}

Value move_piece(Value arguments) {
  const Value place = arguments["place"];
  return done(SceneCall(arguments)->move(
      id_in(arguments), {as<Point>(place["position"]), as(place["angle"], 0.0)},
      {as(place["velocity"], Point()), as(place["spin"], 0.0), as(place["is_asleep"], false)}));
}

Value shatter_piece(Value arguments) {
  return done(SceneCall(arguments)->shatter(id_in(arguments), as<Point>(arguments["centre"]),
                                            as<int>(arguments["shards"])));
}

Value slice_piece(Value arguments) {
  return done(SceneCall(arguments)->slice(id_in(arguments), as<Point>(arguments["from"]),
                                          as<Point>(arguments["to"])));
}

Value unfollow_body(Value arguments) {
  const SceneCall scene(arguments);
  scene->unfollow(body_in(arguments));
  return {};
}

const SceneSnapshot& moment_in(Value arguments) { return arguments["snapshot"].native<SceneSnapshot>(); }

constexpr auto calls_of_scenes = std::to_array<Call>({
    {"createScene", create_scene},
    {"editScene",
     [](Value given) { return to_js(require(SceneCall(given)->edit(as<Edit>(given["edit"])))); }},
    {"updateScene", update_scene},
    {"follow", [](Value given) { return done(SceneCall(given)->follow(body_in(given))); }},
    {"unfollow", unfollow_body},
    {"watch",
     [](Value given) { return done(SceneCall(given)->watch(as<std::vector<Rect>>(given["areas"]))); }},

    {"pieces", list_pieces},
    {"debrisOf", [](Value given) { return to_js(SceneCall(given)->piece(id_in(given))); }},
    {"bodyOf", [](Value given) { return id_or_null(SceneCall(given)->body_of(id_in(given))); }},
    {"pieceOf", [](Value given) { return id_or_null(SceneCall(given)->piece_of(body_in(given))); }},
    {"shatterPiece", shatter_piece},
    {"slicePiece", slice_piece},
    {"movePiece", move_piece},
    {"settlePiece", [](Value given) { return done(SceneCall(given)->settle(id_in(given))); }},
    {"removePiece", [](Value given) { return done(SceneCall(given)->remove(id_in(given))); }},

    {"snapshotScene", [](Value given) { return Value::own(SceneCall(given)->snapshot()); }},
    {"restoreScene", [](Value given) { return done(SceneCall(given)->restore(moment_in(given))); }},
    {"rollBackScene", [](Value given) { return done(SceneCall(given)->roll_back(moment_in(given))); }},
    {"hashScene", [](Value given) { return Value::digest(SceneCall(given)->state_hash()); }},
});

}  // namespace

std::span<const Call> scene_calls() { return calls_of_scenes; }

}  // namespace isohull::js
