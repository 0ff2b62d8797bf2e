#include <fmt/format.h>

#include "bake/frames.hpp"
#include "formats/sprites/atlas_files.hpp"
#include "geometry/failure.hpp"
#include "text/quoting.hpp"
#include "text/xml_file.hpp"

namespace isohull::detail {

#ifdef ISOHULL_HAS_TMX

namespace {

/// Its width and height are those in the sheet, even if it was turned, which is clockwise.
SpriteFrame starling_frame(const pugi::xml_node& element, std::size_t number) {
  SpriteFrame frame{{}, valid_utf8(element.attribute("name").value())};
  if (frame.name.empty()) frame.name = std::to_string(number);
  const auto pixels = [&](const char* key, const char* if_missing = "") {
    const std::optional<int> value = atlas_pixels(element.attribute(key).as_string(if_missing));
    if (value) return *value;
    fail(ErrorCode::corrupt,
         fmt::format(R"(frame "{}": "{}" must be a number within {} of 0)", frame.name, key, max_field_side));
  };
  frame.rect = {pixels("x"), pixels("y"), pixels("width"), pixels("height")};
  frame.is_rotated = element.attribute("rotated").as_bool();
  if (frame.is_rotated) std::swap(frame.rect.width, frame.rect.height);
  frame.untrimmed = {pixels("frameX", "0"), pixels("frameY", "0"), pixels("frameWidth", "0"),
                     pixels("frameHeight", "0")};
  if (std::min(frame.untrimmed.width, frame.untrimmed.height) <= 0)
    frame.untrimmed = {0, 0, frame.rect.width, frame.rect.height};
  return frame;
}

}  // namespace

AtlasPage read_starling_atlas(const std::string& text) {
  pugi::xml_document document;
  parse_xml(text, document);
  const pugi::xml_node atlas = document.child("TextureAtlas");
  AtlasPage page{atlas.attribute("imagePath").value()};
  for (const pugi::xml_node& element : atlas.children("SubTexture")) {
    page.frames.push_back(starling_frame(element, page.frames.size()));
    check_frame_count(page.frames.size());
  }
  if (page.frames.empty())
    fail(ErrorCode::corrupt,
         "the XML is not an atlas of Starling or Sparrow: it has no <SubTexture> in a <TextureAtlas>");
  return page;
}

#else

AtlasPage read_starling_atlas(const std::string&) {
  fail(ErrorCode::unsupported, "reading an atlas in XML needs pugixml, and isohull was built without it");
}

#endif

}  // namespace isohull::detail
