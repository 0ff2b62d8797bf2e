#include "text/json_file.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cmath>

#include "geometry/failure.hpp"
#include "isohull/sprites.hpp"
#include "text/quoting.hpp"

namespace isohull::detail {
namespace {

/// Takes the events of a first pass over the text.
struct JsonSurvey {
  bool null() { return true; }
  bool boolean(bool) { return true; }
  bool number_integer(std::int64_t) { return true; }
  bool number_unsigned(std::uint64_t) { return true; }
  bool number_float(double, const std::string&) { return true; }
  bool string(std::string&) { return true; }
  bool binary(nlohmann::json::binary_t&) { return true; }
  bool start_object(std::size_t) { return enter(); }
  bool start_array(std::size_t) { return enter(); }
  bool end_object() { return leave(); }
  bool end_array() { return leave(); }

  bool key(std::string& name) {
    if (depth == 1) is_in_ordered_member = name == ordered_member;
    if (depth == 2 && is_in_ordered_member && key_order != nullptr) key_order->push_back(name);
    return true;
  }
  bool parse_error(std::size_t, const std::string&, const nlohmann::json::exception& error) {
    std::string_view reason = error.what();
    reason.remove_prefix(reason.find("] ") + 2);  // The exception's id.
    fail(ErrorCode::corrupt, fmt::format("not UTF-8 JSON: {}", valid_utf8(reason)));
  }

  bool enter() {
    if (++depth > max_nesting)
      fail(ErrorCode::too_large, fmt::format("it is nested over {} deep", max_nesting));
    return true;
  }
  bool leave() {
    --depth;
    return true;
  }

  std::string_view ordered_member;
  std::vector<std::string>* key_order;
  int depth = 0;
  bool is_in_ordered_member = false;
};

}  // namespace

nlohmann::json parse_json_file(const std::string& text, std::string_view ordered_member,
                               std::vector<std::string>* key_order) {
  if (text.empty()) fail(ErrorCode::corrupt, "the file is empty");
  JsonSurvey survey{ordered_member, key_order};
  nlohmann::json::sax_parse(text, &survey, nlohmann::json::input_format_t::json, /*strict=*/true,
                            /*ignore_comments=*/true);
  return nlohmann::json::parse(text, nullptr, /*allow_exceptions=*/false, /*ignore_comments=*/true);
}

Members::Members(const nlohmann::json& object, std::string what) : object_(&object), what_(std::move(what)) {
  if (!object.is_object()) refuse("it must be an object");
}

void Members::refuse(const std::string& problem) const { fail(ErrorCode::corrupt, what_ + ": " + problem); }

const nlohmann::json& Members::any(const std::string& key) const {
  if (!has(key)) refuse(fmt::format(R"("{}" is missing)", key));
  return (*object_)[key];
}

Members Members::object(const std::string& key) const {
  return {any(key), fmt::format(R"({}, "{}")", what_, key)};
}

const nlohmann::json& Members::list(const std::string& key) const {
  static const nlohmann::json none = nlohmann::json::array();
  if (!has(key)) return none;
  if (!any(key).is_array()) refuse(fmt::format(R"("{}" must be a list)", key));
  return any(key);
}

std::string Members::text(const std::string& key) const {
  if (!has(key)) return "";
  if (!any(key).is_string()) refuse(fmt::format(R"("{}" must be text)", key));
  return any(key);
}

double Members::number(const std::string& key, double if_missing) const {
  if (!has(key)) return if_missing;
  const nlohmann::json& value = any(key);
  if (value.is_boolean()) return value.get<bool>() ? 1 : 0;
  if (value.is_number()) return value;
  const std::string digits = value.is_string() ? value.get<std::string>() : "";
  double read = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), read);
  if (error != std::errc() || end != digits.data() + digits.size() || !std::isfinite(read))
    refuse(fmt::format(R"("{}" must be a number)", key));
  return read;
}

int Members::whole(const std::string& key, int least, int most, std::optional<int> if_missing) const {
  if (if_missing && !has(key)) return *if_missing;
  static_cast<void>(any(key));
  const double value = number(key, 0);
  if (value < least || value > most || value != std::floor(value))
    refuse(fmt::format(R"("{}" must be a whole number from {} to {})", key, least, most));
  return static_cast<int>(value);
}

}  // namespace isohull::detail
