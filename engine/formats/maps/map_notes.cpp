#include "formats/maps/map_notes.hpp"

#include <fmt/format.h>

#include "text/json_file.hpp"

namespace isohull::detail {
namespace {

/// The words are in lower case.
bool has_any_word(std::string name, std::initializer_list<const char*> words) {
  for (char& letter : name) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return std::ranges::any_of(words, [&](const char* word) { return name.find(word) != name.npos; });
}

int likelihood_of_solid(const std::string& name) {
  if (sounds_like_collision(name)) return 2;
  return has_any_word(name, {"wall", "ground", "platform"}) && !has_any_word(name, {"back", "fore"}) ? 1 : 0;
}

std::string spelt_option(const MapNote& note, Spelling spelling) {
  const bool is_numbers = note.value.find_first_not_of("0123456789,") == std::string::npos;
  if (spelling == Spelling::keywords) {
    return note.option + "=" +
           (note.option == "solid" && is_numbers ? "[" + note.value + "]" : json_text(note.value));
  }
  std::string flag = "--" + note.option;
  std::ranges::replace(flag, '_', '-');
  const auto is_plain = [](char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
           std::string_view("0123456789_-=,./").find(letter) != std::string_view::npos;
  };
  const bool needs_quotes = note.value.empty() || !std::ranges::all_of(note.value, is_plain);
  return flag + " " + (needs_quotes ? json_text(note.value) : note.value);
}

}  // namespace

std::string few_names(const std::set<std::string>& names) {
  constexpr std::size_t most_shown = 12;
  std::string text;
  std::size_t shown = 0;
  for (const std::string& name : names) {
    if (shown == most_shown) return fmt::format("{} and {} more", text, names.size() - shown);
    text.append(shown++ == 0 ? "" : ", ").append(json_text(name));
  }
  return text;
}

std::string count_with_noun(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

bool sounds_like_collision(const std::string& name) {
  return has_any_word(name, {"colli", "solid", "obstacle", "blocked", "blocking", "physics", "bodytype"});
}

bool sounds_passable(const std::string& name) {
  return has_any_word(name, {"ladder", "water", "rope", "vine"}) && likelihood_of_solid(name) == 0;
}

void note_layers(const std::string& what, const std::set<std::string>& names, std::vector<MapNote>& out) {
  if (names.empty()) return;
  const std::string& likeliest = *std::ranges::max_element(names, {}, likelihood_of_solid);
  out.push_back({what + ": " + few_names(names), "layer",
                 likelihood_of_solid(likeliest) > 0 ? likeliest : "NAME",
                 "takes only that layer, and any others that you name"});
}

void note_names(const std::string& what, const std::set<std::string>& names, const std::string& option,
                const std::string& effect, std::vector<MapNote>& out) {
  if (names.empty()) return;
  const auto likeliest = std::ranges::max_element(names, {}, likelihood_of_solid);
  out.push_back({what + ": " + few_names(names), option, *likeliest, effect});
}

}  // namespace isohull::detail

namespace isohull {

std::vector<std::string> TileMap::notes(Spelling spelling) const {
  std::vector<std::string> lines;
  for (const detail::MapNote& note : data_->notes)
    lines.push_back(
        fmt::format("note: {}; {} {}", note.text, detail::spelt_option(note, spelling), note.effect));
  return lines;
}

}  // namespace isohull
