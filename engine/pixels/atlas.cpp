// The JSON of TexturePacker, as a hash, an array or Phaser's list of textures, and that of Aseprite.
#include <cmath>

#include "bake/frames.hpp"
#include "geometry/areas.hpp"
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

  /// It may be written as text, as in XML. NaN if it is no number.
  double number(std::string_view key) const {
    const Document::Node node = any(key);
    if (document_.kind(node) == Kind::text) return decimal_of(document_.text(node)).value_or(NAN);
    return document_.kind(node) == Kind::number ? document_.number(node) : NAN;
  }

  /// A list of lists of so many numbers, as one list.
  std::vector<double> tuples(std::string_view key, std::size_t size) const {
    std::vector<double> numbers;
    const auto insist = [&](bool is_right) {
      if (!is_right) refuse(key, " must be a list of lists of " + std::to_string(size) + " numbers");
    };
    for (const Document::Entry& tuple : entries(key)) {
      insist(document_.kind(tuple.node) == Kind::list);
      const std::vector<Document::Entry> values = document_.entries(tuple.node);
      insist(values.size() == size);
      for (const Document::Entry& value : values) {
        insist(document_.kind(value.node) == Kind::number);
        numbers.push_back(document_.number(value.node));
      }
    }
    return numbers;
  }

  int whole(std::string_view key, int least) const {
    const double value = number(key);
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

/// Aseprite counts its inner padding in a frame's rectangle, but not in the size of what it kept.
Rect without_padding(Rect rect, const AtlasObject& kept) {
  if (!kept.has("w") || !kept.has("h")) return rect;
  const double excess = rect.width - kept.number("w");
  if (!(excess > 0 && excess <= std::min(rect.width, rect.height)) ||
      excess != rect.height - kept.number("h"))
    return rect;
  return widened(rect, -static_cast<int>(excess / 2));
}

/// Without triangles, the points are one polygon.
std::vector<std::vector<Point>> mesh_of(const AtlasObject& frame) {
  if (!frame.has("verticesUV")) return {};
  const std::vector<double> numbers = frame.tuples("verticesUV", 2);
  std::vector<Point> points;
  for (std::size_t first = 0; first < numbers.size(); first += 2)
    points.push_back({numbers[first], numbers[first + 1]});
  if (points.empty()) return {};
  if (!frame.has("triangles")) return {points};
  std::vector<std::vector<Point>> mesh;
  for (const double index : frame.tuples("triangles", 3)) {
    if (!(index >= 0 && index < static_cast<double>(points.size())))
      frame.refuse("triangles", " names a point that \"verticesUV\" does not have");
    if (mesh.empty() || mesh.back().size() == 3) mesh.emplace_back();
    mesh.back().push_back(points[static_cast<std::size_t>(index)]);
  }
  return mesh;
}

FramePlace place_of(const AtlasObject& frame) {
  const AtlasObject place = frame.object("frame");
  Rect rect{place.whole("x", 0), place.whole("y", 0), place.whole("w", 0), place.whole("h", 0)};
  if (frame.has("spriteSourceSize")) rect = without_padding(rect, frame.object("spriteSourceSize"));
  Rect untrimmed{0, 0, rect.width, rect.height};
  if (frame.flag("trimmed", true) && frame.has("spriteSourceSize") && frame.has("sourceSize")) {
    const AtlasObject kept = frame.object("spriteSourceSize");
    const AtlasObject whole = frame.object("sourceSize");
    untrimmed = {-kept.whole("x", -max_field_side), -kept.whole("y", -max_field_side), whole.whole("w", 0),
                 whole.whole("h", 0)};
  }
  return {.rect = rect,
          .is_rotated = frame.flag("rotated", false),
          .untrimmed = untrimmed,
          .mesh = mesh_of(frame)};
}

/// It only gives a note, so one that makes no sense is passed over.
double scale_in(const AtlasObject& object) {
  return object.has("scale") && object.number("scale") > 0 ? object.number("scale") : 1;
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
      pages.push_back({page.text("image"), frames_of(atlas, page), scale_in(page)});
    }
  }
  if (!pages.empty()) return pages;
  pages.push_back({"", frames_of(atlas, root)});
  if (root.has("meta")) {
    pages[0].picture = root.object("meta").text("image");
    pages[0].scale = scale_in(root.object("meta"));
  }
  return pages;
}

std::optional<double> decimal_of(std::string_view text) {
  constexpr double base = 10;
  const bool is_negative = text.starts_with('-');
  if (is_negative) text.remove_prefix(1);
  if (text.empty() || text == ".") return std::nullopt;
  const std::size_t point = text.find('.');
  double digits = 0;
  double divisor = is_negative ? -1 : 1;
  for (std::size_t index = 0; index < text.size(); ++index) {
    if (index == point) continue;
    if (text[index] < '0' || text[index] > '9') return std::nullopt;
    digits = digits * base + (text[index] - '0');
    if (index > point) divisor *= base;
  }
  return digits / divisor;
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
