#include "level.hpp"

#include <algorithm>
#include <climits>

#include "arguments.hpp"
#include "isohull/net.hpp"
#include "isohull/recipe_json.hpp"
#include "isohull/world_picture.hpp"
#include "isohull/world_reader.hpp"
#include "textures.hpp"

namespace isohull::godot {

World& Level::opened_world() {
  if (!world) refuse("the terrain has no ground");
  return *world;
}

BasicScene& Level::started_scene() {
  if (!scene) refuse("the terrain has no ground");
  return *scene;
}

void Level::close() {
  scene.reset();
  backend.reset();
  world.reset();
  file.reset();
  original.reset();
  original_pixels.reset();
}

namespace {

Value succeeded(const Status& status) {
  status.throw_if_failed();
  return true;
}

Value to_value(const std::vector<std::byte>& bytes) { return std::span<const std::byte>(bytes); }
PieceId to_piece(const Value& id) { return static_cast<PieceId>(id.whole()); }

// Making a level.

/// (image, image of materials or null, options)
Value open_picture(Level& level, Arguments given) {
  level.close();
  struct Map {
    Image samples;
    std::optional<Picture> materials;
  };
  const Options options = to_options(given[2]);
  ImageOptions reading = to_image_options(given[2]);
  reading.keeps_colours = true;
  auto map = std::make_shared<Map>(
      Map{Image::from_pixels(Picture(given[0]).pixels(), reading)->to_bytes(options.invert), std::nullopt});
  const Field materials = given[1].is_nil() ? Field() : map->materials.emplace(given[1]).field();
  const Colours colours = colours_of(map->samples);
  level.world = *World::from_field(map->samples.field(), options, materials, colours);
  level.original =
      std::make_unique<MapTiles>(level.world->options(), map->samples.field(), materials, colours);
  level.original_pixels = std::move(map);
  return true;
}

/// (JSON, a Callable from a picture's name to its Image, seed, bounds, options)
Value open_recipe(Level& level, Arguments given) {
  level.close();
  std::optional<Picture> picture;
  const Recipe recipe = *recipe_from_json(given[0].text(), [&](const std::string& name) -> Result<Colours> {
    const Value image = given[1].call("call", name);
    if (image.is_nil()) return Status(ErrorCode::io, "cannot read the picture " + name);
    return picture.emplace(image).colours();
  });
  const WorldOptions options{given[3].rect(), to_options(given[4])};
  level.original = std::make_unique<GeneratedTiles>(
      options, *recipe_generator(recipe, static_cast<std::uint64_t>(given[2].whole())));
  level.world = *World::from_source(options, *level.original);
  return true;
}

/// (the bytes of a world file, the scale to use if it has none)
Value open_file(Level& level, Arguments given) {
  const std::span<const std::byte> bytes = given[0].bytes();
  auto file = std::make_unique<WorldReader>(WorldReader::expect("the saved world"));
  file->supply({0, bytes.size()}, {.bytes = bytes, .file_size = bytes.size()}).throw_if_failed();
  WorldOptions options = file->world()->options();
  if (options.shapes.pixels_per_meter == 0) options.shapes.pixels_per_meter = given[1].number();
  options.shapes.emit = options.shapes.emit | Emit::polygons;
  World world = *World::from_source(options, *file);
  level.close();
  level.file = std::move(file);
  level.world = std::move(world);
  return true;
}

/// (node_bodies.gd, settings)
Value start_scene(Level& level, Arguments given) {
  World& world = level.opened_world();
  level.scene.reset();
  level.backend = std::make_shared<Backend>(given[0], world.options().shapes.pixels_per_meter);
  level.scene = *BasicScene::create(level.backend, world, to_scene_options(given[1]));
  return true;
}

/// (space, global transform, layer, mask, the node's instance id)
Value place_ground(Level& level, Arguments given) {
  level.started_scene();
  level.backend->ground().place(
      {given[0], given[1].transform(), given[2].whole(), given[3].whole(), given[4].whole()});
  return true;
}

// Edits.

Value make_edit(Level& level, const Edit& edit) {
  const EditReport report = *level.started_scene().edit(edit);
  Value removed = Value::empty(GDEXTENSION_VARIANT_TYPE_DICTIONARY);
  for (std::size_t material = 0; material < report.removed.size(); ++material) {
    if (report.removed[material] > 0) removed.call("set", material, report.removed[material]);
  }
  Value result = Value::empty(GDEXTENSION_VARIANT_TYPE_DICTIONARY);
  result.set("removed", removed);
  result.set("added", report.added);
  result.set("damaged", report.damaged);
  return result;
}

// Each frame.

/// The ids of pieces that have ended since give no body.
Value to_value(const BasicScene& scene, const SceneEvent& event) {
  Value result = Value::empty(GDEXTENSION_VARIANT_TYPE_DICTIONARY);
  result.set("kind", static_cast<int>(event.kind));
  result.set("piece", event.piece);
  result.set("area", event.area);
  result.set("body", scene.body_of(event.piece).value_or(event.body));
  if (event.debris) {
    result.set("frame", event.debris->frame());
    result.set("centroid", event.debris->centroid());
    result.set("position", event.debris->pose.position);
    result.set("size", event.debris->area());
  }
  return result;
}

Value update_scene(Level& level, Arguments given) {
  BasicScene& scene = level.started_scene();
  std::vector<Value> events;
  for (const SceneEvent& event : *scene.update(given[0].number())) events.push_back(to_value(scene, event));
  return events;
}

Value watch_areas(Level& level, Arguments given) {
  std::vector<Rect> areas;
  for (const Value& area : given[0].items()) areas.push_back(area.rect());
  return succeeded(level.started_scene().watch(areas));
}

/// (the id of a piece or 0 for the ground, area). It gives no bytes if nothing is to be seen there.
Value read_texels(Level& level, Arguments given) {
  const Rect area = given[1].rect();
  if (area.width <= 0 || area.height <= 0) refuse("the area is empty");
  Value texels = Value::byte_array(sizeof(Rgba) * static_cast<std::size_t>(area.width) *
                                   static_cast<std::size_t>(area.height));
  const std::span<std::uint8_t> rgba = texels.bytes_to_fill();
  bool was_read = false;
  if (given[0].whole() == 0) {
    was_read = level.opened_world().read_colours(area, rgba).ok();
  } else if (const std::optional<Debris> piece = level.started_scene().piece(to_piece(given[0]))) {
    was_read = piece->read_colours(area, rgba).ok();
  }
  if (!was_read || !has_visible_texel(rgba)) return Value::byte_array(0);
  spread_colours(rgba, static_cast<std::size_t>(area.width));
  return texels;
}

// Questions.

/// It is -1 where there is no ground, or none is loaded.
Value material_at(Level& level, Arguments given) {
  const std::optional<Ground> ground = level.opened_world().ground_at(given[0].point());
  return ground && ground->solid ? int{ground->material} : -1;
}

/// [position, angle, velocity, spin, whether it sleeps], as `move_piece` takes them after the id.
Value pose_of_piece(Level& level, Arguments given) {
  const std::optional<Debris> piece = level.started_scene().piece(to_piece(given[0]));
  if (!piece) refuse("there is no such piece");
  return std::vector<Value>{piece->pose.position, piece->pose.angle, piece->motion.velocity,
                            piece->motion.spin, piece->motion.is_asleep};
}

Value move_piece(Level& level, Arguments given) {
  const Value& pose = given[1];
  return succeeded(level.started_scene().move(to_piece(given[0]), {pose.at(0).point(), pose.at(1).number()},
                                              {pose.at(2).point(), pose.at(3).number(), pose.at(4).flag()}));
}

/// (image, options)
Value bake_picture(Level&, Arguments given) {
  const Picture picture(given[0]);
  const Image image =
      *Image::view_of(picture.pixels(), alpha_by_default(to_image_options(given[1]), picture.pixels()));
  const Geometry geometry = *bake(image, to_options(given[1]));
  std::vector<Value> polygons;
  for (const Polygon& polygon : geometry.polygons()) {
    std::vector<Meters> points;
    for (const Vertex vertex : polygon.points)
      points.push_back({static_cast<float>(vertex.pixels().x), static_cast<float>(vertex.pixels().y)});
    polygons.emplace_back(std::span<const Meters>(points));
  }
  Value result = Value::empty(GDEXTENSION_VARIANT_TYPE_DICTIONARY);
  result.set("polygons", polygons);
  result.set("hash", geometry.hash());
  return result;
}

constexpr GDExtensionVariantType gives_bool = GDEXTENSION_VARIANT_TYPE_BOOL;
constexpr GDExtensionVariantType gives_int = GDEXTENSION_VARIANT_TYPE_INT;
constexpr GDExtensionVariantType gives_array = GDEXTENSION_VARIANT_TYPE_ARRAY;
constexpr GDExtensionVariantType gives_dictionary = GDEXTENSION_VARIANT_TYPE_DICTIONARY;
constexpr GDExtensionVariantType gives_bytes = GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY;

// Places are in the world's px, and a body is a node's instance id.
constexpr auto methods = std::to_array<Method>({
    {"bake", 2, gives_dictionary, bake_picture},
    {"open_picture", 3, gives_bool, open_picture},
    {"open_recipe", 5, gives_bool, open_recipe},
    {"open_file", 2, gives_bool, open_file},
    {"start", 2, gives_bool, start_scene},
    {"place", 5, gives_bool, place_ground},
    {"close", 0, gives_bool,
     [](Level& level, Arguments) -> Value {
       level.close();
       return true;
     }},

    {"edit", 1, gives_dictionary,
     [](Level& level, Arguments given) { return make_edit(level, to_edit(given[0])); }},
    {"encode_edit", 1, gives_bytes,
     [](Level&, Arguments given) { return to_value(*to_edit(given[0]).encode()); }},
    {"apply_edit", 1, gives_dictionary,
     [](Level& level, Arguments given) { return make_edit(level, *Edit::decode(given[0].bytes())); }},

    {"update", 1, gives_array, update_scene},
    {"watch", 1, gives_bool, watch_areas},
    {"follow", 1, gives_bool,
     [](Level& level, Arguments given) {
       return succeeded(level.started_scene().follow(Backend::handle_of(given[0])));
     }},
    {"unfollow", 1, gives_bool,
     [](Level& level, Arguments given) -> Value {
       level.started_scene().unfollow(Backend::handle_of(given[0]));
       return true;
     }},
    {"rescue", 1, gives_bool,
     [](Level& level, Arguments given) -> Value {
       return level.started_scene().terrain().rescue(Backend::handle_of(given[0]));
     }},
    {"read_texels", 2, gives_bytes, read_texels},

    {"piece_of", 1, gives_int,
     [](Level& level, Arguments given) -> Value {
       return level.started_scene().piece_of(Backend::handle_of(given[0])).value_or(0);
     }},
    {"pose_of", 1, gives_array, pose_of_piece},
    {"move", 2, gives_bool, move_piece},
    {"shatter", 3, gives_bool,
     [](Level& level, Arguments given) {
       return succeeded(level.started_scene().shatter(to_piece(given[0]), given[1].point(),
                                                      given[2].whole_between(INT_MIN, INT_MAX, "shards")));
     }},
    {"slice", 3, gives_bool,
     [](Level& level, Arguments given) {
       return succeeded(level.started_scene().slice(to_piece(given[0]), given[1].point(), given[2].point()));
     }},
    {"settle", 1, gives_bool,
     [](Level& level, Arguments given) {
       return succeeded(level.started_scene().settle(to_piece(given[0])));
     }},
    {"remove", 1, gives_bool,
     [](Level& level, Arguments given) {
       return succeeded(level.started_scene().remove(to_piece(given[0])));
     }},

    {"bounds", 0, GDEXTENSION_VARIANT_TYPE_RECT2I,
     [](Level& level, Arguments) -> Value { return level.opened_world().options().bounds; }},
    {"has_shapes", 1, gives_bool,
     [](Level& level, Arguments given) -> Value {
       return level.opened_world().is_committed(given[0].rect());
     }},
    {"is_loaded", 1, gives_bool,
     [](Level& level, Arguments given) -> Value {
       return level.opened_world().ground_at(given[0].point()).has_value();
     }},
    {"material_at", 1, gives_int, material_at},
    {"polygons", 0, gives_array,
     [](Level& level, Arguments) -> Value {
       level.started_scene();
       return level.backend->ground().polygons();
     }},
    {"state_hash", 0, gives_int,
     [](Level& level, Arguments) -> Value { return level.opened_world().state_hash(); }},
    {"shapes_hash", 0, gives_int,
     [](Level& level, Arguments) -> Value { return level.opened_world().geometry().hash(); }},

    {"to_bytes", 0, gives_bytes,
     [](Level& level, Arguments) { return to_value(*world_to_bytes(level.started_scene())); }},
    {"encode_join", 1, gives_bytes,
     [](Level& level, Arguments given) {
       TileSource* original = given[0].flag() ? level.original.get() : nullptr;
       return to_value(*encode_join(level.started_scene(), {.original = original}));
     }},
    {"apply_join", 1, gives_bool,
     [](Level& level, Arguments given) {
       return succeeded(apply_join(level.started_scene(), given[0].bytes()).status());
     }},
});

}  // namespace

std::span<const Method> level_methods() { return methods; }

}  // namespace isohull::godot
