// Frames and their shapes in JSON, and in the formats of game engines and of Tiled.
#include "formats/sprites/frames.hpp"
#include "formats/write/bodies.hpp"
#include "formats/write/tiled.hpp"
#include "pixels/image.hpp"
#include "platform/file.hpp"
#include "text/quoting.hpp"

namespace isohull::detail {
namespace {

std::vector<NamedBody> bodies_of(const Sprites& sprites) {
  const FrameLayout layout(sprites);
  std::vector<NamedBody> bodies;
  bodies.reserve(layout.cells.size());
  for (const auto& [sheet, frame, place, origin] : layout.cells)
    bodies.push_back(
        {frame->name, &frame->geometry, {1.0 * (origin.x - layout.gap), 1.0 * (origin.y - layout.gap)}});
  return bodies;
}

void check_tiled_can_show(const SpriteSheet& sheet) {
  const auto refuse = [&](const std::string& problem) {
    require(in_file(sheet.file, {ErrorCode::unsupported, "a tileset cannot " + problem}));
  };
  if (sheet.file == "-") refuse("refer to standard input");
  if (sheet.image.was_turned() || sheet.image.was_cropped())
    refuse("show a picture turned or cropped; save it as it should be seen");
  for (const SpriteFrame& frame : sheet.frames) {
    if (frame.is_rotated || frame.is_half_turned)
      refuse(fmt::format(R"(show the rotated frame "{}"; pack without rotation)", frame.name));
  }
}

std::string image_element(const SpriteSheet& sheet, const std::filesystem::path& tileset) {
  const ImageData& picture = ImageData::of(sheet.image);
  return fmt::format(
      R"(<image source="{}"{} width="{}" height="{}"/>)", xml_text(reference_to(sheet.file, tileset)),
      picture.key ? fmt::format(R"( trans="{:06x}")", *picture.key) : "", picture.width, picture.height);
}

/// A tile shows only what the packer kept, so its shapes start at that corner.
std::string collision_objects(const SpriteFrame& frame) {
  if (frame.geometry.polygons().empty()) return "";
  TiledLayers layers(TiledFormat::xml,
                     {-frame.untrimmed.x * units_per_pixel, -frame.untrimmed.y * units_per_pixel});
  layers.add_polygons(frame.geometry);
  return layers.take();
}

void write_grid_tiles(Text& text, const SpriteSheet& sheet, const std::filesystem::path& tileset) {
  const SpriteGrid& grid = sheet.grid.value();
  text.print(R"(tilewidth="{}" tileheight="{}" spacing="{}" margin="{}" tilecount="{}" columns="{}">)",
             grid.width, grid.height, grid.spacing, grid.margin, sheet.frames.size(),
             frames_along(sheet.image.field().width(), grid.width, grid));
  text.print("\n {}\n", image_element(sheet, tileset));
  for (std::size_t id = 0; id < sheet.frames.size(); ++id) {
    if (const std::string objects = collision_objects(sheet.frames[id]); !objects.empty())
      text.print(" <tile id=\"{}\">\n{} </tile>\n", id, objects);
  }
}

/// What Tiled calls a collection of images.
void write_separate_tiles(Text& text, const Sprites& sprites, const std::filesystem::path& tileset) {
  Text tiles;
  std::size_t count = 0;
  Rect largest{0, 0, 1, 1};
  for (const SpriteSheet& sheet : sprites.sheets) {
    const std::string image = image_element(sheet, tileset);
    for (const SpriteFrame& frame : sheet.frames) {
      const auto [x, y, width, height] = frame.rect;
      largest = {0, 0, std::max(largest.width, width), std::max(largest.height, height)};
      tiles.print(R"( <tile id="{}")", count++);
      if (frame.rect != Rect{0, 0, sheet.image.field().width(), sheet.image.field().height()})
        tiles.print(R"( x="{}" y="{}" width="{}" height="{}")", x, y, width, height);
      tiles.print(">\n  <properties><property name=\"frame\" value=\"{}\"/></properties>\n  {}\n{} </tile>\n",
                  xml_text(frame.name), image, collision_objects(frame));
    }
  }
  text.print("tilewidth=\"{}\" tileheight=\"{}\" tilecount=\"{}\" columns=\"0\">\n", largest.width,
             largest.height, count)
      << tiles.take();
}

}  // namespace
}  // namespace isohull::detail

namespace isohull {

using namespace detail;

std::string to_json(const Sprites& sprites) {
  Text text;
  text << R"({"format":"isohull-sprites","version":1,"frames":[)";
  std::string_view before_frame = "\n";
  for (const SpriteSheet& sheet : sprites.sheets) {
    const std::string picture = json_string(portable_name_of(sheet.file));
    for (const SpriteFrame& frame : sheet.frames) {
      const auto [x, y, width, height] = frame.rect;
      text.print(R"({}{{"name":{},"image":{},"rect":[{},{},{},{}],{})", std::exchange(before_frame, ","),
                 json_string(frame.name), picture, x, y, width, height,
                 frame.is_rotated ? R"("rotated":true,)" : "");
      if (frame.is_half_turned) text << R"("half_turned":true,)";
      // A frame has all the members of a bake, from its size on.
      const std::string bake = to_json(frame.geometry);
      text << std::string_view(bake).substr(bake.find(R"("width")"));
    }
  }
  return (text << "]}\n").take();
}

std::string to_godot(const Sprites& sprites, std::string_view name) {
  return godot_scene(name, bodies_of(sprites));
}

std::string to_matter(const Sprites& sprites) { return matter_bodies(bodies_of(sprites)); }

Result<std::string> to_tileset(const Sprites& sprites, const std::filesystem::path& path) {
  return guarded([&] {
    std::ranges::for_each(sprites.sheets, check_tiled_can_show);
    Text text;
    text.print("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<tileset version=\"1.8\" name=\"{}\" ",
               xml_text(name_of(path.stem())));
    if (sprites.sheets.size() == 1 && sprites.sheets[0].grid) {
      write_grid_tiles(text, sprites.sheets[0], path);
    } else {
      write_separate_tiles(text, sprites, path);
    }
    return (text << "</tileset>\n").take();
  });
}

}  // namespace isohull
