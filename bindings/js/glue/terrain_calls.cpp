// Terrain and the bodies of debris, on a back end that is written in JavaScript.
#include <cmath>

#include "calls.hpp"
#include "held_physics.hpp"
#include "isohull/bodies.hpp"

namespace isohull::js {
namespace {

class TerrainCall : public PhysicsCall {
 public:
  using PhysicsCall::PhysicsCall;
  BasicTerrain* operator->() const { return held().scene ? &held().scene->terrain() : &*held().terrain; }
};

Value create_terrain(Value arguments) {
  auto held = std::make_unique<HeldPhysics>(arguments);
  const ScriptBackend::Loan loan(arguments["backend"]);
  held->terrain.emplace(
      require(BasicTerrain::create(held->backend, held->world->world, terrain_options_in(arguments))));
  return Value::own(std::move(held));
}

Value destroy_physics(Value arguments) {
  HeldPhysics& held = held_physics_in(arguments);
  const ScriptBackend::Loan loan(arguments["backend"]);
  held.terrain.reset();
  held.scene.reset();
  held.lockstep.reset();
  return {};
}

/// Only the latest commit's shapes are at hand. The terrain is told that any other was skipped.
Value apply_changes(Value arguments) {
  const Changes& latest = held_world_in(arguments)->changes;
  Changes skipped;
  skipped.from_version = skipped.to_version = arguments["changes"]["to_version"].uint64();
  return ScriptBackend::handles(
      TerrainCall(arguments)->apply(skipped.to_version == latest.to_version ? latest : skipped));
}

Value part_of_terrain(Value arguments) {
  const std::optional<TerrainPart> part =
      TerrainCall(arguments)->part_of(body_in(arguments), arguments["shape"].uint64());
  if (!part) return Value::null();
  return Value::object(
      {{"tile", to_js(part->tile)}, {"id", Value::digest(part->id)}, {"material", part->material}});
}

Value shift_terrain(Value arguments) {
  const TerrainCall terrain(arguments);
  const auto [x, y] = as<Point>(arguments["origin"]);
  // A back end here lists all its bodies, so a scene need not name those of its pieces.
  terrain->shift_origin({static_cast<float>(x), static_cast<float>(y)});
  return to_js(terrain->placement().origin);
}

Value body_of_debris(Value arguments) {
  const TerrainCall terrain(arguments);
  const MaterialTable table = materials_in(arguments);
  const ShapeSettings usual{.density = static_cast<float>(arguments["density"].number())};
  return require(
      create_debris_body(terrain->backend(), debris_in(arguments), terrain->placement(), table, usual));
}

Value place_of_debris(Value arguments) {
  const TerrainCall terrain(arguments);
  Debris debris = debris_in(arguments);
  update_debris(terrain->backend(), debris, body_in(arguments), terrain->placement());
  return place_of(debris);
}

constexpr auto calls_of_terrain = std::to_array<Call>({
    {"createTerrain", create_terrain},
    {"destroyPhysics", destroy_physics},
    {"setActiveRegions",
     [](Value given) {
       TerrainCall { given } -> set_active_regions(as<std::vector<Rect>>(given["regions"]));
       return Value();
     }},
    {"apply", apply_changes},
    {"isBuried", [](Value given) { return Value(TerrainCall(given)->is_buried(body_in(given))); }},
    {"rescue",
     [](Value given) {
       return Value(
           TerrainCall(given)->rescue(body_in(given), as(given["maxDistance"], usual_rescue_distance)));
     }},
    {"holdStrays",
     [](Value given) {
       TerrainCall { given } -> hold_strays();
       return Value();
     }},
    {"isHeld", [](Value given) { return Value(TerrainCall(given)->is_held(body_in(given))); }},
    {"letGo",
     [](Value given) {
       TerrainCall { given } -> let_go(body_in(given));
       return Value();
     }},
    {"shiftOrigin", shift_terrain},
    {"tileOf", [](Value given) { return to_js(TerrainCall(given)->tile_of(body_in(given))); }},
    {"partOf", part_of_terrain},
    {"createDebrisBody", body_of_debris},
    {"updateDebris", place_of_debris},
});

}  // namespace

TerrainOptions terrain_options_in(Value arguments) {
  constexpr std::array<Word, 2> axes{"up", "down"};
  constexpr std::array<Word, 2> lists{"chains", "polygons"};
  const auto set_filter = [category = arguments["categoryBits"].uint64(),
                           mask = arguments["maskBits"].uint64()](const TerrainShape&,
                                                                  ShapeSettings& settings) {
    settings.category_bits = category;
    settings.mask_bits = mask;
  };
  TerrainOptions options{
      .lists = choice(arguments["list"], lists) == 0 ? Emit::chains : Emit::polygons,
      .placement = {static_cast<YAxis>(choice(arguments["y_axis"], axes)), as<Point>(arguments["origin"])},
      .on_shape = set_filter};
  options.holds_bodies = as(arguments["holds_bodies"], options.holds_bodies);
  return options;
}

MaterialTable materials_in(Value arguments) {
  MaterialTable table;
  for (const Value row : arguments["materials"].items()) {
    MaterialProperties& properties = table[as<std::uint8_t>(row["material"])];
    properties.density = static_cast<float>(row["density"].number());
    const Value strength = row["strength"];
    if (!strength.is_missing())
      properties.strength = strength.number() == INFINITY ? unbreakable : as<std::uint8_t>(strength);
  }
  return table;
}

std::span<const Call> terrain_calls() { return calls_of_terrain; }

}  // namespace isohull::js
