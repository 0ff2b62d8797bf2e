// Live worlds and their debris.
#include "calls.hpp"
#include "held_world.hpp"
#include "samples.hpp"
#include "to_js.hpp"

namespace isohull::js {
namespace {

World& world_in(Value arguments) { return held_world_in(arguments).world; }

Value hold(World world, std::unique_ptr<GeneratedTiles> source = nullptr) {
  const WorldOptions options = world.options();
  return Value::object({{"handle", Value::own(HeldWorld{std::move(source), std::move(world)})},
                        {"bounds", to_js(options.bounds)},
                        {"options", to_js(options.shapes)}});
}

Value world_of_image(Value arguments) {
  Settings settings(arguments["options"]);
  const auto [reading, materials, options] = ImageSettings(settings);
  settings.refuse_others();
  const Image bytes = Image::from_pixels(pixels_of(arguments["image"]), reading)->to_bytes(options.invert);
  return hold(require(World::from_field(bytes.field(), options, materials.field())));
}

WorldOptions world_options(Rect bounds, Value options) {
  Settings settings(options);
  const Options shapes = settings.take_options();
  settings.refuse_others();
  return {bounds, shapes};
}

Value generated_world(Value arguments) {
  Settings landscape(arguments["landscape"]);
  const Rect bounds{0, 0, as<int>(landscape["width"]), as<int>(landscape["height"])};
  NoiseOptions noise = require(noise_preset(as<std::string>(landscape["preset"], "mixed"), bounds.height));
  landscape.take("seed", noise.seed);
  landscape.take("surface", noise.surface);
  landscape.take("hill_height", noise.hill_height);
  landscape.take("hill_size", noise.hill_size);
  landscape.take("caves", noise.caves);
  landscape.take("cave_size", noise.cave_size);
  landscape.take("islands", noise.islands);
  landscape.take("island_size", noise.island_size);
  landscape.refuse_others();
  const WorldOptions options = world_options(bounds, arguments["options"]);
  auto source = std::make_unique<GeneratedTiles>(options, require(noise_generator(noise)));
  World world = require(World::from_source(options, *source));
  return hold(std::move(world), std::move(source));
}

Value commit(Value arguments) {
  World& world = world_in(arguments);
  const int max_tiles = as(arguments["maxTiles"], 0);
  if (max_tiles < 0) arguments["maxTiles"].refuse("must be at least 0");
  Changes& changes = held_world_in(arguments).changes;
  require(world.commit(engine(), changes, static_cast<std::size_t>(max_tiles)));
  return to_js(changes, world.options().shapes);
}

Value shapes_in(Value arguments) {
  const World& world = world_in(arguments);
  Changes changes = world.shapes_in(as<Rect>(arguments["area"]));
  changes.to_version = world.shapes_version();
  return to_js(changes, world.options().shapes);
}

Value read_area(Value arguments) {
  const Rect area = as<Rect>(arguments["area"]);
  const std::int64_t count = std::int64_t{std::max(area.width, 0)} * std::max(area.height, 0);
  if (count > PTRDIFF_MAX) arguments["area"].refuse("is too large to read at once");
  std::vector<std::uint8_t> samples(static_cast<std::size_t>(count));
  std::vector<std::uint8_t> materials(samples.size());
  require(world_in(arguments).read(area, samples, materials));
  const Value image = to_js(Field(samples.data(), area.width, area.height));
  image.set("materials", Value::bytes(std::as_bytes(std::span(materials))));
  return image;
}

Status write_area(Value arguments) {
  return world_in(arguments).write(as<int>(arguments["x"]), as<int>(arguments["y"]),
                                   Samples(arguments["image"]).field(),
                                   Samples::if_any(arguments["materials"]).field());
}

Value state_hash(Value arguments) {
  const World& world = world_in(arguments);
  const Value area = arguments["area"];
  const std::optional<std::uint64_t> hash =
      area.is_missing() ? world.state_hash() : world.state_hash(as<Rect>(area));
  return hash ? Value::digest(*hash) : Value::null();
}

Value cut_severed(Value arguments) {
  const Severed severed = require(world_in(arguments).cut_severed(
      engine(), arguments["snapshot"].native<Snapshot>(), as<Anchors>(arguments["anchors"])));
  return Value::object({{"debris", to_js(severed.debris)}, {"too_large", to_js(severed.too_large)}});
}

Value cut_islands(Value arguments) {
  return to_js(require(world_in(arguments).cut_islands(engine(), as<Rect>(arguments["area"]),
                                                       as<Anchors>(arguments["anchors"]))));
}

Value carve_debris(Value arguments) {
  const Breakage breakage = require(debris_in(arguments).carve(engine(), as<Edit>(arguments["edit"])));
  return Value::object({{"report", to_js(breakage.report)}, {"parts", to_js(breakage.parts)}});
}

Value decode_debris(Value arguments) {
  const auto bytes = as<std::vector<std::byte>>(arguments["bytes"]);
  Debris debris = require(Debris::decode(engine(), world_in(arguments).options(), bytes));
  world_in(arguments).track(debris);
  return to_js(debris);
}

Value done(Status status) {
  require(std::move(status));
  return {};
}

Point point(Value arguments) { return as<Point>(arguments["point"]); }
double reach(Value arguments) { return as(arguments["maxDistance"], any_distance); }

constexpr auto calls_of_worlds = std::to_array<Call>({
    {"worldOfImage", world_of_image},
    {"blankWorld",
     [](Value given) {
       return hold(require(World::blank(world_options(as<Rect>(given["bounds"]), given["options"]))));
     }},
    {"generatedWorld", generated_world},
    {"load", [](Value given) { return done(world_in(given).load(as<Rect>(given["area"]))); }},
    {"unloadExcept",
     [](Value given) { return done(world_in(given).unload_except(as<std::vector<Rect>>(given["areas"]))); }},
    {"edit", [](Value given) { return to_js(require(world_in(given).edit(as<Edit>(given["edit"])))); }},
    {"write", [](Value given) { return done(write_area(given)); }},
    {"read", read_area},
    {"commit", commit},
    {"snapshot", [](Value given) { return Value::own(world_in(given).snapshot()); }},
    {"restore",
     [](Value given) { return done(world_in(given).restore(given["snapshot"].native<Snapshot>())); }},
    {"stateHash", state_hash},
    {"shapesIn", shapes_in},
    {"geometry", [](Value given) { return to_js(world_in(given).geometry()); }},
    {"isCommitted", [](Value given) { return Value(world_in(given).is_committed(as<Rect>(given["area"]))); }},

    {"groundAt", [](Value given) { return to_js(world_in(given).ground_at(point(given))); }},
    {"nearestEmpty",
     [](Value given) { return to_js(world_in(given).nearest_empty(point(given), reach(given))); }},
    {"nearestRoom",
     [](Value given) {
       return to_js(
           world_in(given).nearest_room(as<std::vector<RoundedPolygon>>(given["body"]), reach(given)));
     }},

    {"cutSevered", cut_severed},
    {"cutIslands", cut_islands},
    {"stamp", [](Value given) { return to_js(require(world_in(given).stamp(debris_in(given)))); }},
    {"discard", [](Value given) { return Value(world_in(given).discard(debris_in(given))); }},
    {"carveDebris", carve_debris},
    {"debrisToWorld", [](Value given) { return to_js(debris_in(given).to_world(point(given))); }},
    {"encodeDebris", [](Value given) { return Value::bytes(require(debris_in(given).encode())); }},
    {"decodeDebris", decode_debris},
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

const Surface& surface_in(Value arguments) { return world_in(arguments); }

std::span<const Call> world_calls() { return calls_of_worlds; }

}  // namespace isohull::js
