#include "json_input.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <sstream>

#include "isohull/sprites.hpp"

namespace isohull::cli {
namespace {

using nlohmann::json;

struct Place {
  std::size_t lines_before = 0;
  /// The latest key of the outermost object, and how many elements of its value have begun.
  std::string key;
  std::size_t elements = 0;
};

/// Parses until `is_there(place)` or a mistake. The parser tells no positions, but its stream does.
template <class Test>
Place find_place(const std::string& text, const Test& is_there) {
  struct Found {};
  Place place;
  std::istringstream stream(text);
  const auto on_event = [&](int depth, json::parse_event_t event, json& parsed) {
    using Event = json::parse_event_t;
    if (depth == 1 && event == Event::key) place = {0, parsed, 0};
    if (depth == 2 && (event == Event::value || event == Event::array_start || event == Event::object_start))
      ++place.elements;
    if (is_there(place)) throw Found();
    return event != Event::object_end && event != Event::array_end;  // Nothing needs keeping.
  };
  const auto here = [&] {
    const std::streamoff taken = stream.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in);
    const auto end = text.begin() + std::max<std::streamoff>(taken - 1, 0);
    place.lines_before = static_cast<std::size_t>(std::count(text.begin(), end, '\n'));
    return place;
  };
  try {
    const json ignored = json::parse(stream, on_event, /*allow_exceptions=*/false, /*ignore_comments=*/true);
    return here();
  } catch (const Found&) {
    return here();
  }
}

/// The parser quotes what it last read, which may be a part of a character.
std::string valid_utf8(std::string_view text) {
  return json::parse(json(text).dump(-1, ' ', false, json::error_handler_t::replace));
}

bool is_nested_over(const json& value, int levels) {
  if (!value.is_structured()) return false;
  return levels == 0 || std::any_of(value.begin(), value.end(),
                                    [&](const json& inner) { return is_nested_over(inner, levels - 1); });
}

}  // namespace

void refuse_input(std::string problem) { throw StatusError({ErrorCode::corrupt, std::move(problem)}); }

std::string with_plain_line_ends(std::string text) {
  boost::replace_all(text, "\r\n", "\n");
  std::ranges::replace(text, '\r', '\n');
  return text;
}

json parse_json(const std::string& text, std::size_t first_line) {
  try {
    json document = json::parse(text, nullptr, true, /*ignore_comments=*/true);
    if (is_nested_over(document, max_nesting))
      refuse_input(fmt::format("line {}: the JSON is nested over {} deep", first_line, max_nesting));
    return document;
  } catch (const json::exception& error) {
    // The message starts with the exception's id, and for a syntax error its own count of lines.
    std::string_view reason = error.what();
    reason.remove_prefix(reason.find(reason.find("parse error") != reason.npos ? ": " : "] ") + 2);
    const Place place = find_place(text, [](const Place&) { return false; });
    refuse_input(fmt::format(
        "line {}{}: not UTF-8 JSON with finite numbers: {}", first_line + place.lines_before,
        place.key.empty() ? "" : fmt::format(R"(, at or after "{}")", place.key), valid_utf8(reason)));
  }
}

bool is_point(const json& value) {
  if (value.is_object())
    return value.contains("x") && value.contains("y") && value["x"].is_number() && value["y"].is_number();
  return value.is_array() && value.size() >= 2 &&
         std::all_of(value.begin(), value.end(), std::mem_fn(&json::is_number));
}

Point to_point(const json& point) {
  return point.is_object() ? Point{point["x"], point["y"]} : Point{point[0], point[1]};
}

std::size_t line_of(const std::string& text, const std::string& key, std::optional<std::size_t> element) {
  const std::size_t begun = element ? *element + 1 : 0;
  return 1 + find_place(text, [&](const Place& place) {
               return place.key == key && place.elements == begun;
             }).lines_before;
}

}  // namespace isohull::cli
