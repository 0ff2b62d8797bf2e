// The JSON of TexturePacker, as a hash, an array or Phaser's list of textures, and that of Aseprite.
#include <charconv>
#include <cmath>

#include "bake/frames.hpp"
#include "geometry/failure.hpp"
#include "pixels/sheets.hpp"

namespace isohull::detail {
namespace {

using Kind = Document::Kind;

std::string in_quotes(std::string_view text) { return std::string("\"").append(text).append("\""); }

/// An object of an atlas. Its failures say which.
class AtlasObject {
 public:
  AtlasObject(const Document& document, Document::Node node, std::string what)
      : document_(document), node_(node), what_(std::move(what)) {
    if (document.kind(node) != Kind::object) fail(ErrorCode::corrupt, what_ + ": it must be an object");
  }

  [[noreturn]] void refuse(std::string_view key, std::string_view problem) const {
    fail(ErrorCode::corrupt, (what_ + ": " + in_quotes(key)).append(problem));
  }

  bool has(std::string_view key) const { return document_.member(node_, key).has_value(); }

  Document::Node any(std::string_view key) const {
    const std::optional<Document::Node> found = document_.member(node_, key);
    if (!found) refuse(key, " is missing");
    return *found;
  }

  AtlasObject object(std::string_view key) const {
    return {document_, any(key), what_ + ", " + in_quotes(key)};
  }

  std::vector<Document::Entry> entries(std::string_view key) const {
    const Kind kind = document_.kind(any(key));
    if (kind != Kind::list && kind != Kind::object) refuse(key, " must be a list");
    return document_.entries(any(key));
  }

  /// Empty if it is missing.
  std::string text(std::string_view key) const {
    if (!has(key)) return "";
    if (document_.kind(any(key)) != Kind::text) refuse(key, " must be text");
    return document_.text(any(key));
  }

  /// It may be written as text, as in XML.
  int whole(std::string_view key, int least) const {
    const Document::Node node = any(key);
    const Kind kind = document_.kind(node);
    double value = kind == Kind::number ? document_.number(node) : NAN;
    if (kind == Kind::text) {
      const std::string digits = document_.text(node);
      const char* const end = digits.data() + digits.size();
      int read = 0;
      const std::from_chars_result parsed = std::from_chars(digits.data(), end, read);
      if (parsed.ec == std::errc() && parsed.ptr == end) value = read;
    }
    if (!(value >= least && value <= max_field_side && value == std::floor(value)))
      refuse(key, " must be a whole number from " + std::to_string(least) + " to " +
                      std::to_string(max_field_side));
    return static_cast<int>(value);
  }

  bool flag(std::string_view key, bool if_missing) const {
    return has(key) ? whole(key, -max_field_side) != 0 : if_missing;
  }

 private:
  const Document& document_;
  Document::Node node_;
  std::string what_;
};

FramePlace place_of(const AtlasObject& frame) {
  const AtlasObject place = frame.object("frame");
  const Rect rect{place.whole("x", 0), place.whole("y", 0), place.whole("w", 0), place.whole("h", 0)};
  Rect untrimmed{0, 0, rect.width, rect.height};
  if (frame.flag("trimmed", true) && frame.has("spriteSourceSize") && frame.has("sourceSize")) {
    const AtlasObject kept = frame.object("spriteSourceSize");
    const AtlasObject whole = frame.object("sourceSize");
    untrimmed = {-kept.whole("x", -max_field_side), -kept.whole("y", -max_field_side), whole.whole("w", 0),
                 whole.whole("h", 0)};
  }
  return {rect, frame.flag("rotated", false), untrimmed};
}

std::vector<SpriteFrame> frames_of(const Document& document, const AtlasObject& page) {
  const std::vector<Document::Entry> listed = page.entries("frames");
  check_frame_count(listed.size());
  const bool is_list = document.kind(page.any("frames")) == Kind::list;
  std::vector<SpriteFrame> frames;
  for (const auto& [key, node] : listed) {
    const std::string number = std::to_string(frames.size());
    std::string name = is_list ? AtlasObject(document, node, "frame " + number).text("filename") : key;
    if (is_list && name.empty()) name = number;
    frames.push_back({place_of({document, node, "frame " + in_quotes(name)}), name});
  }
  return frames;
}

std::string_view without_folders(std::string_view path) { return path.substr(path.find_last_of("/\\") + 1); }

}  // namespace

std::vector<AtlasPage> read_atlas(const Document& atlas) {
  const AtlasObject root(atlas, atlas.root(), "the atlas");
  std::vector<AtlasPage> pages;
  if (root.has("textures")) {
    for (const Document::Entry& texture : root.entries("textures")) {
      const AtlasObject page(atlas, texture.node, "a texture");
      pages.push_back({page.text("image"), frames_of(atlas, page)});
    }
  }
  if (pages.empty())
    pages.push_back({root.has("meta") ? root.object("meta").text("image") : "", frames_of(atlas, root)});
  return pages;
}

void keep_pages_of(std::string_view picture, std::vector<AtlasPage>& pages) {
  if (pages.size() == 1) return;
  std::string names;
  std::vector<AtlasPage> kept;
  for (AtlasPage& page : pages) {
    names.append(names.empty() ? "" : ", ").append(page.picture);
    if (without_folders(page.picture) == without_folders(picture)) kept.push_back(std::move(page));
  }
  if (kept.empty())
    fail(ErrorCode::invalid_argument,
         "none of its textures is " + in_quotes(picture) + "; they are " + names);
  pages.swap(kept);
}

}  // namespace isohull::detail
