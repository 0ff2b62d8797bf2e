#include "arguments.hpp"

#include <algorithm>
#include <climits>

#include "isohull/brush_keys.generated.hpp"
#include "isohull/option_table.hpp"

namespace isohull::godot {
namespace {

constexpr int rgba_channels = 4;

std::uint8_t to_byte(const Value& value, int least, const char* what) {
  return static_cast<std::uint8_t>(value.whole_between(least, UINT8_MAX, what));
}

template <class Member>
void read_option(const Value& value, const OptionRow& row, Member& member) {
  const std::string name(row.name);
  if constexpr (std::same_as<Member, bool>) {
    member = value.flag();
  } else if constexpr (WordOption<Member>) {
    const auto words = words_of(member);
    const auto word = std::ranges::find(words, value.text());
    if (word == words.end()) refuse(name + " " + std::string(row.complaint));
    member = static_cast<Member>(word - words.begin());
  } else if constexpr (std::same_as<Member, int> || std::is_enum_v<Member>) {
    member = static_cast<Member>(value.whole_between(INT_MIN, INT_MAX, name.c_str()));
  } else {
    member = value.number();
  }
}

struct BrushKeys {
  double number(const char* key) const { return given[key].number(); }
  int whole(const char* key) const { return given[key].whole_between(INT_MIN, INT_MAX, key); }
  Point point(const char* x, const char* y) const { return {number(x), number(y)}; }
  std::vector<Point> points(const char* key) const {
    std::vector<Point> all;
    for (const Value& each : given[key].items()) all.push_back({each.at(0).number(), each.at(1).number()});
    return all;
  }
  Image image(const char* key) const { return Image::from_pixels(Picture(given[key]).pixels())->to_bytes(); }

  const Value& given;
};

Rgba to_colour(const Value& packed) {
  const std::int64_t bits = packed.whole();
  const auto byte = [bits](int place) { return static_cast<std::uint8_t>(bits >> (place * CHAR_BIT)); };
  return {byte(3), byte(2), byte(1), byte(0)};
}

Anchors to_anchors(const Value& given) {
  Anchors anchors{given["left"].flag(), given["right"].flag(), given["top"].flag(), given["bottom"].flag()};
  for (const Value& material : given["materials"].items())
    anchors.materials.push_back(to_byte(material, 0, "a material's id"));
  for (const Value& region : given["regions"].items()) anchors.regions.push_back(region.rect());
  anchors.max_area =
      static_cast<std::uint64_t>(given["max_area"].whole_between(0, INT_MAX, "max_piece_area"));
  return anchors;
}

MaterialTable to_materials(const Value& given) {
  MaterialTable table;
  for (const Value& material : given.items()) {
    const MaterialProperties properties{
        .friction = static_cast<float>(material["friction"].number()),
        .restitution = static_cast<float>(material["bounce"].number()),
        .density = static_cast<float>(material["density"].number()),
        .strength = material["strength"].whole_between(1, unbreakable, "strength")};
    const std::uint8_t id = to_byte(material["id"], 0, "a material's id");
    if (!table.emplace(id, properties).second) refuse("two materials have the id " + std::to_string(id));
  }
  return table;
}

}  // namespace

Picture::Picture(const Value& image) : data_(image.call("get_data")) {
  // Constants of Image.
  constexpr int format_l8 = 0;
  constexpr int format_rgba8 = 5;
  const std::int64_t format = image.call("get_format").whole();
  if (format != format_l8 && format != format_rgba8) refuse("an image must be in FORMAT_L8 or FORMAT_RGBA8");
  pixels_.values = data_.bytes().data();
  pixels_.width = image.call("get_width").whole_between(1, max_field_side, "an image's width");
  pixels_.height = image.call("get_height").whole_between(1, max_field_side, "an image's height");
  pixels_.channels = format == format_l8 ? 1 : rgba_channels;
  pixels_.white = UINT8_MAX;
}

Field Picture::field() const {
  return {static_cast<const std::uint8_t*>(pixels_.values), pixels_.width, pixels_.height, 0,
          pixels_.channels};
}

Colours Picture::colours() const {
  if (pixels_.channels != rgba_channels) refuse("a picture must be in FORMAT_RGBA8");
  return {static_cast<const std::uint8_t*>(pixels_.values), pixels_.width, pixels_.height};
}

Options to_options(const Value& given, Options options) {
  visit_options(
      [&](const OptionRow& row, auto& member) {
        const Value value = given.call("get", std::string(row.name));
        if (!value.is_nil()) read_option(value, row, member);
      },
      options);
  return options;
}

ImageOptions to_image_options(const Value& given) {
  ImageOptions options;
  if (const Value channel = given["channel"]; !channel.is_nil())
    options.channel = *parse_channel(channel.text());
  if (const Value key = given["key"]; !key.is_nil()) options.key = *parse_colour_key(key.text());
  return options;
}

SceneOptions to_scene_options(const Value& given) {
  SceneOptions options;
  // Chains are hollow, and Godot has no use for their ghosts.
  options.terrain.lists = Emit::polygons;
  options.terrain.placement.y_axis = YAxis::down;
  options.terrain.holds_bodies = given["holds_bodies"].flag();
  options.terrain.materials = to_materials(given["materials"]);
  options.piece_shapes.friction = static_cast<float>(given["friction"].number());
  options.piece_shapes.restitution = static_cast<float>(given["bounce"].number());
  options.terrain.on_shape = [table = options.terrain.materials, usual = options.piece_shapes](
                                 const TerrainShape& shape, ShapeSettings& settings) {
    if (!table.contains(shape.material)) settings = usual;
  };
  options.anchors = to_anchors(given["anchors"]);
  options.max_pieces = static_cast<std::size_t>(given["max_pieces"].whole_between(0, INT_MAX, "max_pieces"));
  options.settles = given["settles"].flag();
  options.settle_seconds = given["settle_seconds"].number();
  options.follow_distance = given["follow_distance"].number();
  return options;
}

Edit to_edit(const Value& given) {
  constexpr std::array<std::string_view, 3> operations{"carve", "fill", "paint"};
  const auto operation = std::ranges::find(operations, given["op"].text());
  if (operation == operations.end()) refuse(R"("op" must be "carve", "fill" or "paint")");
  BrushKeys keys{given};
  Edit edit{static_cast<Edit::Operation>(operation - operations.begin()),
            *read_brush(given["shape"].text(), keys)};
  if (const Value power = given["power"]; !power.is_nil()) edit.power = to_byte(power, 1, "power");
  if (const Value material = given["material"]; !material.is_nil())
    edit.material = to_byte(material, 0, "material");
  if (const Value colour = given["colour"]; !colour.is_nil()) edit.colour = to_colour(colour);
  return edit;
}

}  // namespace isohull::godot
