// The JSON of TexturePacker, as a hash, an array or Phaser's list of textures, and that of Aseprite.
#include <fmt/format.h>

#include "formats/sprites/frames.hpp"
#include "platform/file.hpp"
#include "text/json_file.hpp"

namespace isohull::detail {
namespace {

SpriteFrame read_frame(const nlohmann::json& listed, const std::string& name) {
  const Members frame(listed, fmt::format(R"(frame "{}")", name));
  const auto side = [](const Members& of, const char* key) { return of.whole(key, 0, max_field_side); };
  const Members place = frame.object("frame");
  const Rect rect{side(place, "x"), side(place, "y"), side(place, "w"), side(place, "h")};
  Rect untrimmed{0, 0, rect.width, rect.height};
  if (frame.flag("trimmed", true) && frame.has("spriteSourceSize") && frame.has("sourceSize")) {
    const Members kept = frame.object("spriteSourceSize");
    const Members whole = frame.object("sourceSize");
    const auto offset = [&](const char* key) { return -kept.whole(key, -max_field_side, max_field_side); };
    untrimmed = {offset("x"), offset("y"), side(whole, "w"), side(whole, "h")};
  }
  return {{rect, frame.flag("rotated", false), untrimmed}, name};
}

/// `names` are the keys of a hash of frames, in their order.
std::vector<SpriteFrame> read_frames(const Members& page, const std::vector<std::string>& names) {
  const nlohmann::json& listed = page.any("frames");
  check_frame_count(listed.size());
  std::vector<SpriteFrame> frames;
  if (listed.is_object() && listed.empty()) return frames;
  if (listed.is_object() && !names.empty()) {
    if (names.size() != listed.size()) page.refuse("two frames have the same name");
    for (const std::string& name : names) frames.push_back(read_frame(page.object("frames").any(name), name));
    return frames;
  }
  for (const nlohmann::json& frame : page.list("frames")) {
    const std::string number = std::to_string(frames.size());
    const std::string name = Members(frame, "frame " + number).text("filename");
    frames.push_back(read_frame(frame, name.empty() ? number : name));
  }
  return frames;
}

}  // namespace

std::vector<AtlasPage> read_atlas(const std::filesystem::path& path) {
  const std::string text = require(read_whole_file(path));
  std::vector<AtlasPage> pages;
  naming_file(path, [&] {
    std::vector<std::string> names;
    const nlohmann::json document = parse_json_file(text, "frames", &names);
    const Members atlas(document, "the atlas");
    const auto add_page = [&](const Members& page, const std::string& picture) {
      pages.push_back({picture.empty() ? "" : path_beside(path, picture), read_frames(page, names)});
    };
    for (const nlohmann::json& texture : atlas.list("textures")) {
      const Members page(texture, "a texture");
      add_page(page, page.text("image"));
    }
    if (pages.empty()) add_page(atlas, atlas.has("meta") ? atlas.object("meta").text("image") : "");
  });
  return pages;
}

}  // namespace isohull::detail
