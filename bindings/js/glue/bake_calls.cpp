// The calls that keep no state.
#include "calls.hpp"
#include "samples.hpp"
#include "to_js.hpp"
#include "value_document.hpp"

namespace isohull::js {
namespace {

Value bake(Value arguments) {
  Settings settings(arguments["options"]);
  const auto [reading, materials, options] = ImageSettings(settings);
  settings.refuse_others();
  const Image image = *Image::from_pixels(pixels_of(arguments["image"]), reading);
  Geometry geometry;
  require(engine().bake(image.field(), materials.field(), options, geometry));
  return to_js(geometry);
}

Value take_channel(Value arguments) {
  Settings settings(arguments["options"]);
  const ImageOptions reading = reading_of(settings);
  settings.refuse_others();
  const Samples samples(arguments["image"], reading);
  const Value taken = to_js(samples.field());
  taken.set("channel", Value::word(name(samples.channel())));
  return taken;
}

std::optional<SpriteGrid> grid_of(Value given) {
  if (given.is_missing()) return std::nullopt;
  Settings settings(given);
  const SpriteGrid grid{as<int>(settings["width"]), as<int>(settings["height"]), as(settings["margin"], 0),
                        as(settings["spacing"], 0)};
  settings.refuse_others();
  return grid;
}

Value bake_sheet(Value arguments) {
  Settings settings(arguments["options"]);
  const auto [reading, materials, options] = ImageSettings(settings, sprite_defaults);
  const Value given_atlas = settings["atlas"];
  const ValueDocument atlas(given_atlas);
  const auto name = as<std::string>(settings["name"], "sprite");
  const SheetCut cut{name, grid_of(settings["grid"]), given_atlas.is_missing() ? nullptr : &atlas, name};
  settings.refuse_others();

  const Pixels pixels = pixels_of(arguments["image"]);
  Result<Sprites> sprites = cut_sheet(*Image::from_pixels(pixels, alpha_by_default(reading, pixels)), cut);
  // Here an atlas is an argument, not a file.
  if (sprites.status().code() == ErrorCode::corrupt)
    fail(ErrorCode::invalid_argument, sprites.status().message());
  require(bake_sprites(engine(), *sprites, options, materials.field()));
  const Value frames = list_of(sprites->sheets[0].frames, [](const SpriteFrame& frame) {
    const Value object = Value::object({{"name", Value::text(frame.name)},
                                        {"rect", to_js(frame.rect)},
                                        {"rotated", frame.is_rotated ? true : Value()}});
    add_geometry(object, frame.geometry);
    return object;
  });
  return Value::object({{"format", Value::word("isohull-sprites")}, {"version", 1}, {"frames", frames}});
}

Value decompose_polygon(Value arguments) {
  Settings settings(arguments["options"]);
  DecomposeOptions options;
  std::vector<std::vector<Point>> holes;
  settings.take("holes", holes);
  settings.take("max_vertices", options.max_vertices);
  settings.take("pixels_per_meter", options.pixels_per_meter);
  settings.refuse_others();
  const Decomposition cut = require(decompose(as<std::vector<Point>>(arguments["points"]), holes, options));
  const auto piece = [](const std::vector<Point>& points) {
    return Value::object({{"points", to_js(points)}});
  };
  return Value::object({{"polygons", list_of(cut.polygons, piece)}, {"dropped", to_js(cut.dropped)}});
}

Value simplify_line(Value arguments) {
  Settings settings(arguments["options"]);
  FreeLine line{as<std::vector<Point>>(arguments["points"])};
  SimplifyOptions options;
  settings.take("closed", line.closed);
  settings.take("epsilon", options.epsilon);
  settings.take("keep_topology", options.keep_topology);
  settings.take("any_start", options.any_start);
  settings.refuse_others();
  return to_js(require(simplify_lines({&line, 1}, options)).front().points);
}

constexpr auto calls_of_bakes = std::to_array<Call>({
    {"bake", bake},
    {"takeChannel", take_channel},
    {"sprites", bake_sheet},
    {"decompose", decompose_polygon},
    {"simplify", simplify_line},
    {"convexHull",
     [](Value given) { return to_js(require(convex_hull(as<std::vector<Point>>(given["points"])))); }},
    {"encodeEdit", [](Value given) { return Value::bytes(require(as<Edit>(given["edit"]).encode())); }},
    {"decodeEdit",
     [](Value given) { return to_js(require(Edit::decode(as<std::vector<std::byte>>(given["bytes"])))); }},
});

}  // namespace

std::span<const Call> bake_calls() { return calls_of_bakes; }

}  // namespace isohull::js
