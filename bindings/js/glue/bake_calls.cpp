// The calls that keep no state.
#include <bit>

#include "calls.hpp"
#include "samples.hpp"
#include "to_js.hpp"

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

/// A node is the slot of a value.
class ValueDocument final : public Document {
 public:
  explicit ValueDocument(Value root) : root_(root) {}

  Node root() const override { return node_of(root_); }

  Kind kind(Node node) const override {
    const js::Kind own = at(node).kind();
    if (own == js::Kind::number || own == js::Kind::boolean) return Kind::number;
    if (own == js::Kind::text) return Kind::text;
    if (own == js::Kind::list) return Kind::list;
    return own == js::Kind::object ? Kind::object : Kind::other;
  }

  double number(Node node) const override {
    return at(node).kind() == js::Kind::boolean ? static_cast<double>(at(node).flag()) : at(node).number();
  }

  std::string text(Node node) const override { return at(node).string(); }

  std::optional<Node> member(Node object, std::string_view key) const override {
    const Value value = at(object)[key];
    return value.is_missing() ? std::nullopt : std::optional(node_of(value));
  }

  std::vector<Entry> entries(Node node) const override {
    const std::vector<std::string> keys =
        kind(node) == Kind::object ? at(node).keys() : std::vector<std::string>();
    std::vector<Entry> entries;
    for (const Value value : at(node).values())
      entries.push_back({entries.size() < keys.size() ? keys[entries.size()] : "", node_of(value)});
    return entries;
  }

 private:
  static Node node_of(Value value) { return std::bit_cast<Node>(std::intptr_t{value.slot()}); }
  static Value at(Node node) {
    return Value::at(static_cast<int>(std::bit_cast<std::intptr_t>(node)), "atlas");
  }

  Value root_;
};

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
