// What debris can do without its world.
#include "calls.hpp"
#include "held_world.hpp"
#include "samples.hpp"
#include "to_js.hpp"

namespace isohull::js {
namespace {

Value parts_of(Result<Breakage> result) {
  const Breakage breakage = require(std::move(result));
  return Value::object({{"report", to_js(breakage.report)},
                        {"parts", to_js(breakage.parts)},
                        {"kept", breakage.kept ? Value(*breakage.kept) : Value::null()}});
}

Value shatter_debris(Value arguments) {
  return parts_of(debris_in(arguments).shatter(engine(), as<Point>(arguments["centre"]),
                                               as<int>(arguments["shards"]),
                                               as<std::uint64_t>(arguments["seed"], 0)));
}

Value slice_debris(Value arguments) {
  return parts_of(
      debris_in(arguments).slice(engine(), as<Point>(arguments["from"]), as<Point>(arguments["to"])));
}

Value colours_of_debris(Value arguments) {
  const Debris debris = debris_in(arguments);
  const Rect area = as(arguments["area"], debris.frame());
  std::vector<std::uint8_t> rgba = bytes_for(area, sizeof(Rgba));
  require(debris.read_colours(area, rgba));
  return to_image(area, rgba);
}

constexpr auto calls_of_debris = std::to_array<Call>({
    {"carveDebris",
     [](Value given) { return parts_of(debris_in(given).carve(engine(), as<Edit>(given["edit"]))); }},
    {"shatterDebris", shatter_debris},
    {"sliceDebris", slice_debris},
    {"debrisSamples", [](Value given) { return to_js(debris_in(given).samples()); }},
    {"debrisMaterials", [](Value given) { return to_js(debris_in(given).materials()); }},
    {"debrisGeometry", [](Value given) { return to_js(debris_in(given).geometry()); }},
    {"debrisColours", colours_of_debris},
    {"debrisToWorld",
     [](Value given) { return to_js(debris_in(given).to_world(as<Point>(given["point"]))); }},
    {"debrisToLocal",
     [](Value given) { return to_js(debris_in(given).to_local(as<Point>(given["point"]))); }},
    {"encodeDebris", [](Value given) { return Value::bytes(require(debris_in(given).encode())); }},
});

}  // namespace

Debris debris_in(Value arguments) {
  const Value given = arguments["debris"];
  Debris debris = arguments["piece"].native<Debris>();
  debris.pose = {as<Point>(given["position"]), given["angle"].number()};
  debris.motion = {as<Point>(given["velocity"]), given["spin"].number(), given["is_asleep"].flag()};
  debris.tag = given["tag"].uint64();
  return debris;
}

std::span<const Call> debris_calls() { return calls_of_debris; }

}  // namespace isohull::js
