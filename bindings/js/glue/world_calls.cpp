// Live worlds.
#include "calls.hpp"
#include "held_world.hpp"
#include "isohull/world_picture.hpp"
#include "landscape.hpp"
#include "samples.hpp"
#include "to_js.hpp"

namespace isohull::js {
namespace {

Value world_of_image(Value arguments) {
  Settings settings(arguments["options"]);
  auto [reading, materials, options] = ImageSettings(settings);
  const Value given_colours = settings["colours"];
  const bool is_flag = given_colours.kind() == Kind::boolean;
  reading.keeps_colours = is_flag && given_colours.flag();
  const Picture picture(is_flag ? Value() : given_colours);
  settings.refuse_others();
  const Image image = *Image::from_pixels(pixels_of(arguments["image"]), reading);
  const Colours colours = is_flag ? colours_of(image) : picture.view();
  return hold(require(
      World::from_field(image.to_bytes(options.invert).field(), options, materials.field(), colours)));
}

WorldOptions world_options(Rect bounds, Value options) {
  Settings settings(options);
  const Options shapes = settings.take_options();
  settings.refuse_others();
  return {bounds, shapes};
}

Value generated_world(Value arguments) {
  auto [bounds, generator] = landscape_of(arguments["landscape"]);
  const WorldOptions options = world_options(bounds, arguments["options"]);
  auto source = std::make_unique<GeneratedTiles>(options, std::move(generator));
  World world = require(World::from_source(options, *source));
  const std::span<const NamedMaterial> materials = source->named_materials();
  return hold(std::move(world), materials, std::move(source));
}

Value commit(Value arguments) {
  World& world = world_in(arguments);
  const int max_tiles = as(arguments["maxTiles"], 0);
  if (max_tiles < 0) arguments["maxTiles"].refuse("must be at least 0");
  Changes& changes = held_world_in(arguments)->changes;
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
  std::vector<std::uint8_t> samples = bytes_for(area, 1);
  std::vector<std::uint8_t> materials(samples.size());
  require(world_in(arguments).read(area, samples, materials));
  const Value image = to_image(area, samples);
  image.set("materials", Value::bytes(std::as_bytes(std::span(materials))));
  return image;
}

Value read_colours(Value arguments) {
  const Rect area = as<Rect>(arguments["area"]);
  std::vector<std::uint8_t> rgba = bytes_for(area, sizeof(Rgba));
  require(world_in(arguments).read_colours(area, rgba));
  return to_image(area, rgba);
}

Value read_damage(Value arguments) {
  const Rect area = as<Rect>(arguments["area"]);
  std::vector<std::uint8_t> damage = bytes_for(area, 1);
  require(world_in(arguments).read_damage(area, damage));
  return to_image(area, damage);
}

Status write_area(Value arguments) {
  return world_in(arguments).write(
      as<int>(arguments["x"]), as<int>(arguments["y"]), Samples(arguments["image"]).field(),
      Samples::if_any(arguments["materials"]).field(), Picture(arguments["colours"]).view());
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

Value decode_debris(Value arguments) {
  const auto bytes = as<std::vector<std::byte>>(arguments["bytes"]);
  Debris debris = require(Debris::decode(engine(), world_in(arguments).options(), bytes));
  world_in(arguments).track(debris);
  return to_js(debris);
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
    {"readColours", read_colours},
    {"readDamage", read_damage},
    {"hasColours", [](Value given) { return Value(world_in(given).has_colours()); }},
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
    {"decodeDebris", decode_debris},
    {"setDebris", [](Value given) { return done(world_in(given).set_debris(pieces_in(given))); }},
});

}  // namespace

Value hold(World world, std::span<const NamedMaterial> materials, std::unique_ptr<GeneratedTiles> source) {
  const WorldOptions options = world.options();
  auto held = std::make_shared<HeldWorld>(HeldWorld{std::move(source), std::move(world)});
  return Value::object({{"handle", Value::own(std::move(held))},
                        {"bounds", to_js(options.bounds)},
                        {"options", to_js(options.shapes)},
                        {"materials", to_js(materials)}});
}

std::vector<Debris> pieces_in(Value arguments) {
  std::vector<Debris> pieces;
  for (const Value item : arguments["pieces"].items()) pieces.push_back(debris_in(item));
  return pieces;
}

const Surface& surface_in(Value arguments) { return world_in(arguments); }

std::span<const Call> world_calls() { return calls_of_worlds; }

}  // namespace isohull::js
