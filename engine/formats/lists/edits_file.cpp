#include "isohull/edits_file.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cmath>
#include <map>
#include <set>

#include "isohull/brush_keys.generated.hpp"
#include "isohull/io.hpp"
#include "platform/file.hpp"
#include "text/json_file.hpp"
#include "text/lines.hpp"

namespace isohull::detail {
namespace {

using nlohmann::json;

/// An edit whose stamp has no samples yet.
struct ListedEdit {
  Edit edit{};
  /// Those of an image, which all its stamps share. Null for a rectangle.
  std::shared_ptr<const Brush> image{};
  /// For a rectangle.
  std::size_t solid_samples = 0;
  /// If there are any, they are the whole edit.
  std::vector<std::byte> encoded{};
  std::size_t line = 0;
};

struct EditsContent {
  std::vector<ListedEdit> edits;
  std::vector<std::filesystem::path> images;
  std::vector<std::string> notes;
  std::vector<std::string> warnings;
};

/// Hands out the members of one line, and throws about any that is missing or wrong.
class Line {
 public:
  explicit Line(json object) : object_(std::move(object)) {
    if (!object_.is_object()) fail(ErrorCode::corrupt, "expected a JSON object");
  }

  bool has(const char* key) const { return object_.contains(key); }
  double number(const char* key) {
    return take(key, "a number", [](const json& value) { return value.is_number(); });
  }
  std::string text(const char* key) {
    return take(key, "a string", [](const json& value) { return value.is_string(); });
  }
  Point point(const char* x, const char* y) { return {number(x), number(y)}; }
  int pixels(const char* key) {
    constexpr double farthest = 8'000'000;
    return take(key, "a whole number within 8,000,000 of 0",
                [](const json& value) { return is_whole(value, -farthest, farthest); });
  }
  std::uint8_t material(const char* key) { return take(key, "a whole number from 0 to 255", is_byte); }
  std::vector<std::uint8_t> materials(const char* key) {
    return take_list(key, "a list of whole numbers from 0 to 255", is_byte);
  }

  std::uint8_t power(const char* key) { return take(key, "a whole number from 1 to 255", is_power); }

  std::map<std::uint8_t, std::uint8_t> strengths(const char* key) {
    constexpr const char* expected =
        R"(an object of materials and strengths from 1 to 255, such as {"2": 3})";
    const json listed = take(key, expected, [](const json& value) { return value.is_object(); });
    std::map<std::uint8_t, std::uint8_t> strengths;
    for (const auto& [name, strength] : listed.get_ref<const json::object_t&>()) {
      const std::optional<std::uint8_t> material = byte_in(name, decimal);
      if (!material || !is_power(strength)) refuse(key, expected);
      strengths[*material] = strength;
    }
    return strengths;
  }

  Rgba colour(const char* key) {
    constexpr const char* expected =
        R"("#rrggbb", "#rrggbbaa", or a list of 3 or 4 whole numbers from 0 to 255)";
    const json given = take(key, expected, [](const json& value) {
      return value.is_string() || (value.is_array() && std::all_of(value.begin(), value.end(), is_byte));
    });
    std::vector<std::uint8_t> bytes = given.is_string() ? hex_bytes(given.get_ref<const std::string&>())
                                                        : given.get<std::vector<std::uint8_t>>();
    if (bytes.size() == sizeof(Rgba) - 1) bytes.push_back(UINT8_MAX);
    if (bytes.size() != sizeof(Rgba)) refuse(key, expected);
    return {bytes[0], bytes[1], bytes[2], bytes[3]};
  }

  std::vector<Point> points(const char* key) {
    std::vector<Point> points;
    for (const json& pair : take_list(key, "a list of [x, y] pairs", is_point))
      points.push_back(point_of(pair).value());
    return points;
  }

  std::vector<std::byte> bytes(const char* key) {
    const std::vector<std::uint8_t> values = hex_bytes(text(key));
    if (values.empty()) refuse(key, "pairs of hexadecimal digits");
    const std::span all = std::as_bytes(std::span(values));
    return {all.begin(), all.end()};
  }

  const json& rest() const { return object_; }

 private:
  static constexpr int decimal = 10;
  static constexpr int hexadecimal = 16;

  static std::optional<std::uint8_t> byte_in(std::string_view digits, int base) {
    std::uint8_t byte = 0;
    const char* const last = digits.data() + digits.size();
    const auto [end, error] = std::from_chars(digits.data(), last, byte, base);
    return error == std::errc() && end == last ? std::optional(byte) : std::nullopt;
  }
  /// None unless it is all pairs of digits, which may follow a #.
  static std::vector<std::uint8_t> hex_bytes(std::string_view text) {
    if (text.starts_with('#')) text.remove_prefix(1);
    std::vector<std::uint8_t> bytes;
    for (; !text.empty(); text.remove_prefix(2)) {
      const std::optional<std::uint8_t> byte = byte_in(text.substr(0, 2), hexadecimal);
      if (!byte || text.size() < 2) return {};
      bytes.push_back(*byte);
    }
    return bytes;
  }
  [[noreturn]] static void refuse(const char* key, const char* expected) {
    fail(ErrorCode::corrupt, fmt::format(R"("{}" must be {})", key, expected));
  }
  static bool is_power(const json& value) { return is_whole(value, 1, UINT8_MAX); }
  static bool is_whole(const json& value, double least, double most) {
    if (!value.is_number()) return false;
    const double number = value;
    return number >= least && number <= most && number == std::floor(number);
  }
  static bool is_point(const json& value) { return point_of(value).has_value(); }
  static bool is_byte(const json& value) { return is_whole(value, 0, UINT8_MAX); }

  template <class Test>
  json take(const char* key, const char* expected, const Test& is_right) {
    if (!has(key)) fail(ErrorCode::corrupt, fmt::format(R"("{}" is missing)", key));
    json value = std::move(object_[key]);
    object_.erase(key);
    if (!is_right(value)) refuse(key, expected);
    return value;
  }

  template <class Test>
  json take_list(const char* key, const char* expected, const Test& is_right) {
    return take(key, expected, [&](const json& list) {
      return list.is_array() && std::all_of(list.begin(), list.end(), is_right);
    });
  }

  json object_;
};

class EditsReader {
 public:
  EditsReader(const std::filesystem::path& path, EditsContent& out) : path_(path), out_(out) {}

  void read(std::string_view whole) {
    std::string_view text = whole;
    for (std::size_t number = 1; !text.empty(); ++number) {
      const std::string_view line = take_line(text);
      const std::size_t start = line.find_first_not_of(" \t\xef\xbb\xbf");  // Blanks, or a byte-order mark.
      if (start == line.npos || line.substr(start).starts_with("//")) continue;
      if (out_.edits.empty() && line[start] == '[') return read_array(whole);
      read_edit(parse_json_file(line, {}, nullptr, number), number);
    }
  }

 private:
  void read_array(std::string_view text) {
    json edits = parse_json_file(text);
    const std::vector<std::size_t> lines = lines_of_elements(text);
    for (std::size_t index = 0; index < edits.size(); ++index) {
      const bool shares_line = (index > 0 && lines[index - 1] == lines[index]) ||
                               (index + 1 < lines.size() && lines[index + 1] == lines[index]);
      read_edit(std::move(edits[index]), lines[index],
                shares_line ? fmt::format(", edit {}", index + 1) : "");
    }
  }

  void read_edit(json object, std::size_t number, const std::string& which = {}) {
    const Status status = guarded([&] { read_line(Line(std::move(object)), number); });
    if (!status) fail(ErrorCode::corrupt, fmt::format("line {}{}: {}", number, which, status.message()));
  }

  void read_line(Line line, std::size_t number) {
    ListedEdit& listed = out_.edits.emplace_back();
    listed.line = number;
    if (line.has("encoded") && !line.has("op")) {
      listed.encoded = line.bytes("encoded");
      listed.edit.colour = require(Edit::decode(listed.encoded)).colour;
    } else {
      read_members(line, listed);
    }
    for (const auto& [key, value] : line.rest().get_ref<const json::object_t&>()) {
      if (ignored_keys_.insert(key).second)
        out_.notes.push_back(fmt::format(R"(line {}: "{}" means nothing to this edit)", number, key));
    }
  }

  void read_members(Line& line, ListedEdit& listed) {
    const std::string operation = line.text("op");
    if (operation != "carve" && operation != "fill" && operation != "paint")
      fail(ErrorCode::corrupt, R"("op" must be "carve", "fill" or "paint")");
    Edit& edit = listed.edit;
    if (operation == "fill") edit.operation = Edit::Operation::fill;
    if (operation == "paint") edit.operation = Edit::Operation::paint;
    edit.brush = take_brush(line, listed);
    if (line.has("material")) edit.material = line.material("material");
    if (line.has("spare")) edit.spare = line.materials("spare");
    if (operation == "carve") {
      if (line.has("power")) edit.power = line.power("power");
      if (line.has("strengths")) edit.strengths = line.strengths("strengths");
    } else if (line.has("color") && !line.has("colour")) {
      edit.colour = line.colour("color");
    } else if (operation == "paint" || line.has("colour")) {
      edit.colour = line.colour("colour");
    }
  }

  /// What `read_brush` asks for.
  struct BrushKeys {
    struct Picture {
      Field field() const { return samples; }
      Field samples;
    };

    double number(const char* key) const { return line.number(key); }
    int whole(const char* key) const { return line.pixels(key); }
    Point point(const char* x, const char* y) const { return line.point(x, y); }
    std::vector<Point> points(const char* key) const { return line.points(key); }
    /// A plain stamp gets no rows, because its edit shares them with the others of that image.
    Picture image(const char* key) const {
      const std::shared_ptr<const Brush> stamp =
          reader.stamp_of(reader.path_.parent_path() / path_from_utf8(line.text(key)));
      if (shape != "stamp") return {stamp->stamp_image()};
      listed.image = stamp;
      return {Field(stamp->stamp_samples.data(), stamp->stamp_width, 0)};
    }

    EditsReader& reader;
    Line& line;
    ListedEdit& listed;
    std::string shape;
  };

  Brush take_brush(Line& line, ListedEdit& listed) {
    const BrushKeys keys{*this, line, listed, line.text("shape")};
    Brush brush = require(read_brush(keys.shape, keys));
    if (keys.shape == "rectangle")
      listed.solid_samples = std::exchange(brush.stamp_samples, std::vector<std::uint8_t>()).size();
    return brush;
  }

  std::shared_ptr<const Brush> stamp_of(const std::filesystem::path& file) {
    std::shared_ptr<const Brush>& stamp = stamps_[one_name_for(file)];
    if (stamp) return stamp;
    const Image image = require(read_image(file));
    out_.images.push_back(file);
    out_.warnings.insert(out_.warnings.end(), image.warnings().begin(), image.warnings().end());
    stamp = std::make_shared<Brush>(require(Brush::stamp(image.to_bytes().field(), {})));
    return stamp;
  }

  const std::filesystem::path& path_;
  EditsContent& out_;
  std::map<std::filesystem::path, std::shared_ptr<const Brush>> stamps_;
  std::set<std::string> ignored_keys_;
};

}  // namespace
}  // namespace isohull::detail

namespace isohull {

using namespace detail;

struct EditsFile::Data : EditsContent {};

Result<EditsFile> EditsFile::parse(const std::filesystem::path& path, const std::string& text) {
  return guarded([&] {
    auto data = std::make_shared<Data>();
    naming_file(path, [&] { EditsReader(path, *data).read(text); });
    return EditsFile(std::move(data));
  });
}

std::size_t EditsFile::size() const { return data_->edits.size(); }

Edit EditsFile::edit(std::size_t index) const {
  const ListedEdit& listed = data_->edits[index];
  if (!listed.encoded.empty()) return *Edit::decode(listed.encoded);
  Edit whole = listed.edit;
  if (listed.image) {
    whole.brush.stamp_samples = listed.image->stamp_samples;
  } else if (listed.solid_samples > 0) {
    whole.brush.stamp_samples.assign(listed.solid_samples, UINT8_MAX);
  }
  return whole;
}

std::size_t EditsFile::line(std::size_t index) const { return data_->edits[index].line; }

bool EditsFile::has_colours() const {
  return std::ranges::any_of(data_->edits,
                             [](const ListedEdit& listed) { return listed.edit.colour.has_value(); });
}

std::span<const std::filesystem::path> EditsFile::images() const { return data_->images; }
std::span<const std::string> EditsFile::notes() const { return data_->notes; }
std::span<const std::string> EditsFile::warnings() const { return data_->warnings; }

}  // namespace isohull
