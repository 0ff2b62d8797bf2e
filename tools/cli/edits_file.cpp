#include "edits_file.hpp"

#include <fmt/format.h>

#include <cmath>
#include <set>
#include <sstream>

#include "command.hpp"
#include "isohull/io.hpp"
#include "json_input.hpp"
#include "paths.hpp"
#include "running.hpp"

namespace isohull::cli {
namespace {

using nlohmann::json;

/// Hands out the members of one line, and throws std::runtime_error about any that is missing or wrong.
class Line {
 public:
  explicit Line(json object) : object_(std::move(object)) {
    if (!object_.is_object()) throw std::runtime_error("expected a JSON object");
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

  std::vector<Point> points(const char* key) {
    std::vector<Point> points;
    for (const json& pair : take_list(key, "a list of [x, y] pairs", is_point))
      points.push_back(to_point(pair));
    return points;
  }

  const json& rest() const { return object_; }

 private:
  static bool is_whole(const json& value, double least, double most) {
    if (!value.is_number()) return false;
    const double number = value;
    return number >= least && number <= most && number == std::floor(number);
  }
  static bool is_byte(const json& value) { return is_whole(value, 0, UINT8_MAX); }

  template <class Test>
  json take(const char* key, const char* expected, const Test& is_right) {
    if (!has(key)) throw std::runtime_error(fmt::format(R"("{}" is missing)", key));
    json value = std::move(object_[key]);
    object_.erase(key);
    if (!is_right(value)) throw std::runtime_error(fmt::format(R"("{}" must be {})", key, expected));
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

Result<Brush> take_brush(Line& line, const std::filesystem::path& folder,
                         std::vector<std::string>& stamp_files) {
  const std::string shape = line.text("shape");
  if (shape == "polygon") return Brush::polygon(line.points("points"));
  if (shape == "rectangle")
    return Brush::rectangle(
        {line.pixels("x"), line.pixels("y"), line.pixels("width"), line.pixels("height")});
  if (shape != "circle" && shape != "capsule" && shape != "stamp") {
    throw std::runtime_error(R"("shape" must be "circle", "capsule", "polygon", "rectangle" or "stamp")");
  }
  const Point at = line.point("x", "y");
  if (shape == "stamp") {
    const std::filesystem::path file = folder / path_of(line.text("image"));
    stamp_files.push_back(file.string());
    const Result<Image> image = read_image(file);
    if (!image) return image.status();
    say("{}", describe_warnings(image->warnings()));
    return Brush::stamp(image->to_bytes().field(), at);
  }
  const double radius = line.number("radius");
  return shape == "circle" ? Brush::circle(at, radius) : Brush::capsule(at, line.point("x2", "y2"), radius);
}

Edit take_edit(Line& line, const std::filesystem::path& folder, std::vector<std::string>& stamp_files) {
  const std::string operation = line.text("op");
  if (operation != "carve" && operation != "fill")
    throw std::runtime_error(R"("op" must be "carve" or "fill")");
  Result<Brush> brush = take_brush(line, folder, stamp_files);
  if (!brush) throw std::runtime_error(brush.status().message());
  Edit edit{operation == "fill" ? Edit::Operation::fill : Edit::Operation::carve, *std::move(brush)};
  if (line.has("material")) edit.material = line.material("material");
  if (line.has("spare")) edit.spared = line.materials("spare");
  return edit;
}

}  // namespace

Result<Edits> parse_edits(const std::string& path, const std::string& text) {
  Edits edits;
  std::istringstream lines(with_plain_line_ends(text));
  std::set<std::string> ignored_keys;
  std::string line;
  for (std::size_t number = 1; std::getline(lines, line); ++number) {
    const std::size_t start = line.find_first_not_of(" \t\r\xef\xbb\xbf");  // Blanks, or a byte-order mark.
    if (start == std::string::npos || line.compare(start, 2, "//") == 0) continue;
    try {
      Line members(parse_json(line, number));
      edits.list.push_back(take_edit(members, path_of(path).parent_path(), edits.stamp_files));
      for (const auto& member : members.rest().items()) {
        if (!ignored_keys.insert(member.key()).second) continue;
        say("note: {}: line {}: \"{}\" means nothing to this edit\n", path, number, member.key());
      }
    } catch (const StatusError& error) {
      return in_input(path, error.status());
    } catch (const std::runtime_error& error) {
      return in_input(path, {ErrorCode::corrupt, fmt::format("line {}: {}", number, error.what())});
    }
  }
  return edits;
}

}  // namespace isohull::cli
