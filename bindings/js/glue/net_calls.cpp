// Joins and repairs.
#include "calls.hpp"
#include "held_physics.hpp"
#include "isohull/net.hpp"

namespace isohull::js {
namespace {

using Bytes = std::vector<std::byte>;

MessageLimits limits_among(Settings& settings) {
  MessageLimits limits;
  settings.take("max_bytes", limits.max_bytes);
  settings.refuse_others();
  return limits;
}

MessageLimits limits_in(Value arguments) {
  Settings settings(arguments["options"]);
  return limits_among(settings);
}

Bytes message_in(Value arguments) { return as<Bytes>(arguments["message"]); }

/// Of a scene if there is one, and else of a world.
Value encode_any_join(Value arguments) {
  Settings settings(arguments["options"]);
  const auto game_data = as(settings["game_data"], Bytes());
  JoinOptions options{.area = as<std::optional<Rect>>(settings["area"]), .game_data = game_data};
  std::optional<WorldTiles> original;
  if (!settings["original"].is_missing())
    options.original = &original.emplace(arguments["original"].native<std::shared_ptr<HeldWorld>>()->world);
  if (!arguments["scene"].is_missing()) {
    options.limits = limits_among(settings);
    return Value::bytes(require(encode_join(*SceneCall(arguments), options)));
  }
  std::vector<Debris> debris;
  if (!settings["debris"].is_missing()) debris = pieces_in(arguments);
  options.debris = debris;
  options.limits = limits_among(settings);
  return Value::bytes(require(encode_join(world_in(arguments), options)));
}

Value join_world(Value arguments) {
  const Joined joined =
      require(apply_join(engine(), world_in(arguments), message_in(arguments), limits_in(arguments)));
  return Value::object({{"debris", to_js(joined.debris)}, {"game_data", Value::bytes(joined.game_data)}});
}

Value join_scene(Value arguments) {
  return Value::bytes(
      require(apply_join(*SceneCall(arguments), message_in(arguments), limits_in(arguments))));
}

Value request_repair(Value arguments) {
  return Value::bytes(
      require(start_repair(world_in(arguments), as<Rect>(arguments["area"]), limits_in(arguments))));
}

Value answer_request(Value arguments) {
  return Value::bytes(
      require(answer_repair(world_in(arguments), message_in(arguments), limits_in(arguments))));
}

Value take_answer(Value arguments) {
  const RepairStep step =
      require(continue_repair(world_in(arguments), message_in(arguments), limits_in(arguments)));
  return Value::object({{"reply", Value::bytes(step.reply)}, {"repaired", to_js(step.repaired)}});
}

constexpr auto calls_of_messages = std::to_array<Call>({
    {"encodeJoin", encode_any_join},
    {"blankWorldFor",
     [](Value given) { return hold(require(World::blank(require(world_options_of(message_in(given)))))); }},
    {"applyJoin", join_world},
    {"applySceneJoin", join_scene},
    {"startRepair", request_repair},
    {"answerRepair", answer_request},
    {"continueRepair", take_answer},
});

}  // namespace

std::span<const Call> net_calls() { return calls_of_messages; }

}  // namespace isohull::js
