#include "json.hpp"

#include <array>

#include "isohull/io.hpp"
#include "paths.hpp"

namespace isohull::cli::bench {

void refuse(const std::string& problem) { throw StatusError({ErrorCode::invalid_argument, problem}); }

Json read_json(const std::string& path) {
  Result<Json> json = detail::parse_json_value(*read_whole_file(path_of(path)));
  if (!json) throw StatusError(in_input(path, json.status()));
  return *std::move(json);
}

const Json& member(const Json& object, const std::string& key, Kind kind) {
  if (object.find(key) == nullptr) refuse(json_string(key) + " is missing");
  return optional_member(object, key, kind);
}

const Json& optional_member(const Json& object, const std::string& key, Kind kind) {
  constexpr std::array kinds{"null", "true or false", "a number", "a string", "a list", "an object"};
  static const Json nothing;
  const Json* const found = object.find(key);
  if (found == nullptr) return nothing;
  if (found->kind != kind) refuse(json_string(key) + " must be " + kinds.at(static_cast<std::size_t>(kind)));
  return *found;
}

std::string joined(const Words& words, std::string_view between) {
  std::string text;
  for (const std::string& word : words) text.append(&word == words.data() ? "" : between).append(word);
  return text;
}

std::string json_list(const Words& texts) { return "[" + joined(texts, ",") + "]"; }

}  // namespace isohull::cli::bench
