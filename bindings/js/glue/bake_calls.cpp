// The calls that keep no state.
#include "calls.hpp"
#include "samples.hpp"
#include "to_js.hpp"

namespace isohull::js {
namespace {

Value bake(Value arguments) {
  Settings settings(arguments["options"]);
  const auto [reading, materials, options] = ImageSettings(settings);
  settings.refuse_others();
  const Samples samples(arguments["image"], reading);
  Geometry geometry;
  require(engine().bake(samples.field(), materials.field(), options, geometry));
  return to_js(geometry);
}

Value take_channel(Value arguments) {
  Settings settings(arguments["options"]);
  const Reading reading(settings);
  settings.refuse_others();
  const Samples samples(arguments["image"], reading);
  if (samples.field().type() != SampleType::uint8) arguments["image"].refuse("must be of bytes");
  const Value taken = to_js(samples.field());
  const Channel channel = samples.channel();
  taken.set("channel",
            Value::word(channel == Channel::key ? "key" : channel_names[static_cast<std::size_t>(channel)]));
  return taken;
}

struct NamedFrames {
  std::vector<Value> names;
  std::vector<FramePlace> places;
};

/// src/atlas.ts has listed them.
NamedFrames frames_of_atlas(Value listed) {
  NamedFrames frames;
  for (const Value frame : listed.items()) {
    frames.names.push_back(frame["name"]);
    frames.places.push_back(
        {as<Rect>(frame["rect"]), frame["rotated"].flag(), as(frame["untrimmed"], Rect())});
  }
  return frames;
}

NamedFrames frames_of_grid(Value given, const Field& sheet, const std::string& name) {
  Settings settings(given);
  const SpriteGrid grid{as<int>(settings["width"]), as<int>(settings["height"]), as(settings["margin"], 0),
                        as(settings["spacing"], 0)};
  settings.refuse_others();
  NamedFrames frames{{}, require(grid_frames(sheet.width(), sheet.height(), grid))};
  for (std::size_t index = 0; index < frames.places.size(); ++index)
    frames.names.push_back(Value::text(name + "_" + std::to_string(index)));
  return frames;
}

Value bake_sheet(Value arguments) {
  Settings settings(arguments["options"]);
  auto [reading, materials, options] = ImageSettings(settings, sprite_defaults);
  reading.prefers_alpha = true;
  const Value grid = settings["grid"];
  const bool has_atlas = !settings["atlas"].is_missing();
  const auto name = as<std::string>(settings["name"], "sprite");
  settings.refuse_others();
  if (has_atlas && !grid.is_missing()) fail(ErrorCode::invalid_argument, "give a grid or an atlas, not both");

  const Samples samples(arguments["image"], reading);
  const Field sheet = samples.field();
  const NamedFrames frames =
      has_atlas ? frames_of_atlas(arguments["frames"])
      : grid.is_missing()
          ? NamedFrames{{Value::text(name)}, {{.rect = {0, 0, sheet.width(), sheet.height()}}}}
          : frames_of_grid(grid, sheet, name);
  const std::vector<Geometry> baked =
      require(bake_frames(engine(), sheet, frames.places, options, materials.field()));
  const Value list = Value::list();
  for (std::size_t index = 0; index < baked.size(); ++index) {
    const FramePlace& place = frames.places[index];
    const Value frame = Value::object({{"name", frames.names[index]},
                                       {"rect", to_js(place.rect)},
                                       {"rotated", place.is_rotated ? true : Value()}});
    add_geometry(frame, baked[index]);
    list.push(frame);
  }
  return Value::object({{"format", Value::word("isohull-sprites")}, {"version", 1}, {"frames", list}});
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
