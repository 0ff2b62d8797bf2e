#include "text/json_file.hpp"

#include <clocale>
#include <cmath>
#include <cstdlib>
#include <set>

#include "exec/fork_safe_mutex.hpp"
#include "geometry/failure.hpp"
#include "isohull/sprites.hpp"
#include "text/quoting.hpp"

namespace isohull::detail {
namespace {

std::string key_in_quotes(const std::string& key) { return '"' + key + '"'; }

/// An iterator over text that notes how far it has come, because the parser tells no positions.
struct TrackedText {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  reference operator*() const { return *at; }
  TrackedText& operator++() {
    *latest = at++;
    return *this;
  }
  bool operator==(const TrackedText& other) const { return at == other.at; }

  pointer at;
  pointer* latest;
};

/// Takes the events of a first pass over the text. It stops at a mistake, or at the place that is `sought`.
struct JsonScan {
  struct Place {
    /// The latest key of the outermost object, and how many elements of its value have begun.
    std::string key;
    std::size_t elements = 0;

    bool operator==(const Place&) const = default;
  };

  void run() {
    latest = text.data();
    nlohmann::json::sax_parse(
        TrackedText{text.data(), &latest}, TrackedText{text.data() + text.size(), &latest}, this,
        nlohmann::json::input_format_t::json, /*strict=*/true, /*ignore_comments=*/true);
  }

  /// A line ends with LF, CRLF or CR.
  std::size_t line() {
    for (; text.data() + counted < latest; ++counted)
      line_number += text[counted] == '\n' || (text[counted] == '\r' && text[counted + 1] != '\n') ? 1U : 0U;
    return line_number;
  }

  bool null() { return value(); }
  bool boolean(bool) { return value(); }
  bool number_integer(std::int64_t) { return value(); }
  bool number_unsigned(std::uint64_t) { return value(); }
  bool number_float(double, const std::string&) { return value(); }
  bool string(std::string&) { return value(); }
  bool binary(nlohmann::json::binary_t&) { return value(); }
  bool start_object(std::size_t) { return enter(); }
  bool start_array(std::size_t) { return enter(); }
  bool end_object() { return leave(); }
  bool end_array() { return leave(); }

  bool key(std::string& name) {
    if (refuses_repeats && !keys_of_levels.back().insert(name).second)
      fail(ErrorCode::invalid_argument,
           "line " + std::to_string(line()) + ": the key " + key_in_quotes(name) + " comes twice");
    if (depth == 1) place = {name, 0};
    if (depth == 2 && key_order != nullptr && place.key == ordered_member) key_order->push_back(name);
    return place != sought;
  }
  bool parse_error(std::size_t, const std::string&, const nlohmann::json::exception& error) {
    // The message starts with the exception's id, and for a syntax error with its own count of lines.
    std::string_view reason = error.what();
    reason.remove_prefix(reason.find(reason.find("parse error") != reason.npos ? ": " : "] ") + 2);
    const std::string near = place.key.empty() ? "" : ", at or after " + key_in_quotes(place.key);
    fail(ErrorCode::corrupt, "line " + std::to_string(line()) + near +
                                 ": not UTF-8 JSON with finite numbers: " + valid_utf8(reason));
  }

  bool value() {
    if (depth == 1 && element_lines != nullptr) element_lines->push_back(line());
    if (depth == 2) ++place.elements;
    return place != sought;
  }
  bool enter() {
    if (depth == max_nesting)
      fail(ErrorCode::too_large, "line " + std::to_string(line()) + ": the JSON is nested over " +
                                     std::to_string(max_nesting) + " deep");
    const bool goes_on = value();
    ++depth;
    if (refuses_repeats) keys_of_levels.emplace_back();
    return goes_on;
  }
  bool leave() {
    --depth;
    if (refuses_repeats) keys_of_levels.pop_back();
    return true;
  }

  std::string_view text;
  /// That of the first `counted` characters' end.
  std::size_t line_number = 1;
  std::string_view ordered_member{};
  std::vector<std::string>* key_order = nullptr;
  std::optional<Place> sought{};
  std::vector<std::size_t>* element_lines = nullptr;
  bool refuses_repeats = false;
  std::vector<std::set<std::string>> keys_of_levels{};
  std::size_t counted = 0;
  /// The character that the parser read last.
  const char* latest = nullptr;
  Place place{};
  int depth = 0;
};

}  // namespace

nlohmann::json parse_json_file(std::string_view text, std::string_view ordered_member,
                               std::vector<std::string>* key_order, std::size_t first_line) {
  if (text.empty()) fail(ErrorCode::corrupt, "the file is empty");
  JsonScan{text, first_line, ordered_member, key_order}.run();
  const char* latest = nullptr;
  return nlohmann::json::parse(TrackedText{text.data(), &latest},
                               TrackedText{text.data() + text.size(), &latest}, nullptr,
                               /*allow_exceptions=*/false, /*ignore_comments=*/true);
}

void require_unique_keys(std::string_view text) { JsonScan{.text = text, .refuses_repeats = true}.run(); }

std::size_t line_of(std::string_view text, std::string_view key, std::optional<std::size_t> element) {
  JsonScan scan{.text = text, .sought = JsonScan::Place{std::string(key), element ? *element + 1 : 0}};
  scan.run();
  return scan.line();
}

std::vector<std::size_t> lines_of_elements(std::string_view text) {
  std::vector<std::size_t> lines;
  JsonScan{.text = text, .element_lines = &lines}.run();
  return lines;
}

std::string json_text(const nlohmann::json& value) {
  return value.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

// libc++ has no std::from_chars for doubles before version 20.
std::optional<double> number_in_text(std::string_view text) {
  // strtod alone would also take spaces, hexadecimal numbers and words.
  const bool is_decimal = text.find_first_not_of("0123456789+-.eE") == std::string_view::npos;
  if (text.empty() || text.starts_with('+') || !is_decimal) return std::nullopt;
  std::string local(text);
  if (const std::size_t point = local.find('.'); point != std::string::npos)
    local.replace(point, 1, std::localeconv()->decimal_point);
  char* end = nullptr;
  const double number = std::strtod(local.c_str(), &end);
  return *end == '\0' && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

std::optional<Point> point_of(const nlohmann::json& value) {
  if (value.is_array() && value.size() >= 2 &&
      std::all_of(value.begin(), value.end(), std::mem_fn(&nlohmann::json::is_number)))
    return Point{value[0], value[1]};
  if (value.contains("x") && value.contains("y") && value["x"].is_number() && value["y"].is_number())
    return Point{value["x"], value["y"]};
  return std::nullopt;
}

Members::Members(const nlohmann::json& object, std::string what) : object_(&object), what_(std::move(what)) {
  if (!object.is_object()) refuse("it must be an object");
}

void Members::refuse(const std::string& problem) const { fail(ErrorCode::corrupt, what_ + ": " + problem); }

void Members::refuse(const std::string& key, const std::string& problem) const {
  refuse(key_in_quotes(key) + " " + problem);
}

const nlohmann::json& Members::any(const std::string& key) const {
  if (!has(key)) refuse(key, "is missing");
  return (*object_)[key];
}

Members Members::object(const std::string& key) const {
  return {any(key), what_ + ", " + key_in_quotes(key)};
}

const nlohmann::json& Members::list(const std::string& key) const {
  struct EmptyList {
    nlohmann::json list = nlohmann::json::array();
  };
  if (!has(key)) return only_one<EmptyList>().list;
  if (!any(key).is_array()) refuse(key, "must be a list");
  return any(key);
}

std::string Members::text(const std::string& key) const {
  if (!has(key)) return "";
  if (!any(key).is_string()) refuse(key, "must be text");
  return any(key);
}

double Members::number(const std::string& key, double if_missing) const {
  if (!has(key)) return if_missing;
  const nlohmann::json& value = any(key);
  if (value.is_boolean()) return value.get<bool>() ? 1 : 0;
  if (value.is_number()) return value;
  const std::optional<double> read = number_in_text(value.is_string() ? value.get<std::string>() : "");
  if (!read) refuse(key, "must be a number");
  return *read;
}

int Members::whole(const std::string& key, int least, int most, std::optional<int> if_missing) const {
  if (if_missing && !has(key)) return *if_missing;
  static_cast<void>(any(key));
  const double value = number(key, 0);
  if (value < least || value > most || value != std::floor(value))
    refuse(key, "must be a whole number from " + std::to_string(least) + " to " + std::to_string(most));
  return static_cast<int>(value);
}

}  // namespace isohull::detail
