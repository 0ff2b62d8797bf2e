#include "isohull/detail/json_value.hpp"

#include <algorithm>
#include <cmath>

#include "geometry/failure.hpp"
#include "isohull/detail/json_string.hpp"
#include "text/json_file.hpp"

namespace isohull::detail {
namespace {

JsonValue plain_value_of(const nlohmann::json& source) {
  constexpr double largest_exact_whole = 0x1p53;
  JsonValue value;
  if (source.is_object()) {
    value.kind = JsonValue::Kind::object;
    for (const auto& [key, member] : source.get_ref<const nlohmann::json::object_t&>())
      value.items.emplace_back(plain_value_of(member)).key = key;
  } else if (source.is_array()) {
    value.kind = JsonValue::Kind::list;
    for (const nlohmann::json& element : source) value.items.push_back(plain_value_of(element));
  } else if (source.is_string()) {
    value.kind = JsonValue::Kind::string;
    value.text = source.get_ref<const std::string&>();
  } else if (source.is_number()) {
    value.kind = JsonValue::Kind::number;
    value.number = source;
    const bool is_whole =
        value.number == std::floor(value.number) && std::abs(value.number) < largest_exact_whole;
    value.text = is_whole ? std::to_string(static_cast<std::int64_t>(value.number)) : json_text(source);
  } else {
    value.kind = source.is_boolean() ? JsonValue::Kind::flag : JsonValue::Kind::null;
    value.text = json_text(source);
  }
  return value;
}

}  // namespace

const JsonValue* JsonValue::find(std::string_view member) const {
  const auto found = std::ranges::find(items, member, &JsonValue::key);
  return kind == Kind::object && found != items.end() ? &*found : nullptr;
}

std::string JsonValue::to_text() const {
  if (kind == Kind::string) return json_string(text);
  if (kind != Kind::list && kind != Kind::object) return text;
  std::string out(1, kind == Kind::list ? '[' : '{');
  for (const JsonValue& item : items) {
    if (out.size() > 1) out += ',';
    if (kind == Kind::object) out += json_string(item.key) + ':';
    out += item.to_text();
  }
  return out + (kind == Kind::list ? ']' : '}');
}

Result<JsonValue> parse_json_value(std::string_view text) {
  return guarded([&] { return plain_value_of(parse_json_file(text)); });
}

}  // namespace isohull::detail
