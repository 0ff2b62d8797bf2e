#include "from_js.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

#include "isohull/brush_keys.generated.hpp"
#include "samples.hpp"

namespace isohull::js {
namespace {

template <class Whole>
Whole whole(Value value) {
  using Limits = std::numeric_limits<Whole>;
  const double number = value.number();
  if (number != std::floor(number)) value.refuse("must be a whole number");
  if (number < Limits::min() || number > Limits::max())
    value.refuse("must be from " + std::to_string(Limits::min()) + " to " + std::to_string(Limits::max()));
  return static_cast<Whole>(number);
}

std::string joined(std::span<const Word> words) {
  std::string text;
  for (const Word& word : words)
    text.append(text.empty() ? "" : &word == &words.back() ? " or " : ", ").append(word);
  return text;
}

/// What `read_brush` asks for.
struct BrushKeys {
  double number(Word key) const { return edit[key].number(); }
  int whole(Word key) const { return as<int>(edit[key]); }
  Point point(Word x, Word y) const { return {number(x), number(y)}; }
  std::vector<Point> points(Word key) const { return as<std::vector<Point>>(edit[key]); }
  Samples image(Word key) const { return Samples(edit[key]); }

  Settings& edit;
};

std::optional<std::uint8_t> byte_of(std::string_view digits, int base) {
  std::uint8_t byte = 0;
  const char* const last = std::to_address(digits.end());
  const auto [end, error] = std::from_chars(std::to_address(digits.begin()), last, byte, base);
  return error == std::errc() && end == last ? std::optional(byte) : std::nullopt;
}

/// None, unless it is # and pairs of digits.
std::vector<std::uint8_t> bytes_of_hex(std::string_view text) {
  constexpr int hexadecimal = 16;
  std::vector<std::uint8_t> bytes;
  if (!text.starts_with('#') || text.size() % 2 == 0) return {};
  for (std::size_t first = 1; first < text.size(); first += 2) {
    const std::optional<std::uint8_t> byte = byte_of(text.substr(first, 2), hexadecimal);
    if (!byte) return {};
    bytes.push_back(*byte);
  }
  return bytes;
}

std::map<std::uint8_t, std::uint8_t> strengths_of(Value object) {
  constexpr int decimal = 10;
  std::map<std::uint8_t, std::uint8_t> strengths;
  const std::vector<std::string> keys = object.keys();
  const std::vector<Value> values = object.values();
  for (std::size_t index = 0; index < keys.size(); ++index) {
    const std::optional<std::uint8_t> material = byte_of(keys[index], decimal);
    if (!material) object.refuse("must have materials from 0 to 255 as its keys");
    strengths[*material] = as<std::uint8_t>(values.at(index));
  }
  return strengths;
}

}  // namespace

void read(Value value, bool& out) { out = value.flag(); }
void read(Value value, double& out) { out = value.number(); }
void read(Value value, int& out) { out = whole<int>(value); }
void read(Value value, std::uint8_t& out) { out = whole<std::uint8_t>(value); }
void read(Value value, std::uint64_t& out) { out = value.uint64(); }
void read(Value value, std::string& out) { out = value.string(); }

void read(Value value, Point& out) {
  if (value.kind() == Kind::object) {
    out = {value["x"].number(), value["y"].number()};
    return;
  }
  if (value.kind() != Kind::list || value.length() < 2 || value.length() > 3)
    value.refuse("must be given as [x, y] or {x, y}");
  const std::vector<Value> numbers = value.items();
  out = {numbers[0].number(), numbers[1].number()};
}

void read(Value value, Rect& out) {
  if (value.kind() != Kind::list || value.length() != 4)
    value.refuse("must be given as [x, y, width, height]");
  const auto numbers = as<std::vector<int>>(value);
  out = {numbers[0], numbers[1], numbers[2], numbers[3]};
}

void read(Value value, Rgba& out) {
  std::vector<std::uint8_t> bytes;
  if (value.kind() == Kind::text) bytes = bytes_of_hex(value.string());
  if (value.kind() == Kind::list) read(value, bytes);
  if (bytes.size() < 3 || bytes.size() > 4)
    value.refuse(R"(must be "#rrggbb", "#rrggbbaa", or a list of 3 or 4 whole numbers from 0 to 255)");
  bytes.push_back(UINT8_MAX);
  out = {bytes[0], bytes[1], bytes[2], bytes[3]};
}

void read(Value value, Emit& out) {
  std::array<Word, emit_names.size()> names;
  std::ranges::transform(emit_names, names.begin(), [](const auto& list) { return list.first; });
  out = Emit::automatic;
  for (const Value list : value.items()) out = out | emit_names[choice(list, names)].second;
}

void read(Value value, RoundedPolygon& out) {
  out = {as<std::vector<Point>>(value["points"]), as(value["radius"], 0.0)};
}

void read(Value value, Anchors& out) {
  Settings anchors(value);
  anchors.take("left_edge", out.left_edge);
  anchors.take("right_edge", out.right_edge);
  anchors.take("top_edge", out.top_edge);
  anchors.take("bottom_edge", out.bottom_edge);
  anchors.take("materials", out.materials);
  anchors.take("max_area", out.max_area);
  anchors.take("max_side", out.max_side);
  anchors.take("regions", out.regions);
  anchors.refuse_others();
}

void read(Value value, Edit& out) {
  Settings edit(value);
  out.operation = static_cast<Edit::Operation>(choice(edit["op"], operation_words));
  const BrushKeys keys{edit};
  out.brush = require(read_brush(brush_names[choice(edit["shape"], brush_names)], keys));
  edit.take("material", out.material);
  edit.take("spare", out.spare);
  edit.take("colour", out.colour);
  edit.take("power", out.power);
  if (const Value strengths = edit["strengths"]; !strengths.is_missing())
    out.strengths = strengths_of(strengths);
  edit.refuse_others();
}

void read(Value value, std::vector<std::byte>& out) {
  if (value.kind() != Kind::uint8) value.refuse("must be a Uint8Array");
  out.resize(value.length());
  value.copy_bytes(0, out);
}

std::size_t choice(Value value, std::span<const Word> words) {
  const auto found = value.kind() == Kind::text ? std::ranges::find(words, value.string()) : words.end();
  if (found == words.end()) value.refuse("must be " + joined(words));
  return static_cast<std::size_t>(found - words.begin());
}

Value Settings::operator[](Word key) {
  known_.push_back(key);
  return (object_.is_missing() ? Value::object({}) : object_)[key];
}

Options Settings::take_options(Options defaults) {
  visit_options([this](const OptionRow& row, auto& member) { take(row.name, member); }, defaults);
  return defaults;
}

void Settings::refuse_others() const {
  if (object_.is_missing()) return;
  for (const std::string& key : object_.keys()) {
    if (std::ranges::find(known_, key) == known_.end())
      object_.refuse("cannot have \"" + key + "\", only " + joined(known_));
  }
}

}  // namespace isohull::js
