#include "recipe/place.hpp"

#include <algorithm>
#include <numeric>

#include "geometry/failure.hpp"

namespace isohull::detail::recipe {
namespace {

constexpr std::size_t longest_quote = 60;

/// Levenshtein's distance, whatever the case of the letters.
std::size_t edits_between(std::string_view from, std::string_view to) {
  constexpr char case_bit = 'a' - 'A';
  std::vector<std::size_t> costs(to.size() + 1);
  std::iota(costs.begin(), costs.end(), std::size_t{0});
  for (const char letter : from) {
    std::size_t diagonal = costs[0]++;
    for (std::size_t i = 1; i < costs.size(); ++i) {
      const std::size_t replaced = diagonal + ((letter | case_bit) == (to[i - 1] | case_bit) ? 0 : 1);
      diagonal = costs[i];
      costs[i] = std::min({replaced, costs[i] + 1, costs[i - 1] + 1});
    }
  }
  return costs.back();
}

std::string located(const std::string& path, const std::string& problem) {
  return (path.empty() ? "the recipe" : path) + ": " + problem;
}

}  // namespace

Words words_in(std::string_view text) {
  Words words;
  while (!text.empty()) {
    words.push_back(text.substr(0, text.find(' ')));
    text.remove_prefix(std::min(words.back().size() + 1, text.size()));
  }
  return words;
}

std::string member_path(const std::string& path, std::string_view key) {
  return path + (path.empty() ? "" : ".") + std::string(key);
}

std::string item_path(const std::string& path, std::size_t index) {
  return path + '[' + std::to_string(index) + ']';
}

std::string in_quotes(std::string_view text) {
  const auto continues_a_character = [](char byte) { return (byte & 0xc0) == 0x80; };
  std::size_t length = std::min(text.size(), longest_quote);
  while (length > 0 && length < text.size() && continues_a_character(text[length])) --length;
  return std::string(1, '"').append(text.substr(0, length)).append(length < text.size() ? "...\"" : "\"");
}

std::string unknown(std::string_view what, std::string_view word, const Words& known) {
  constexpr std::size_t most_listed = 24;
  std::string problem = std::string("there is no ").append(what).append(" ").append(in_quotes(word));
  std::size_t fewest_edits = std::min<std::size_t>(word.size() / 2, 2) + 1;
  std::string_view meant;
  for (const std::string_view other : known) {
    const std::size_t edits = edits_between(word.substr(0, longest_quote), other.substr(0, longest_quote));
    if (edits >= fewest_edits) continue;
    fewest_edits = edits;
    meant = other;
  }
  if (!meant.empty()) return problem + "; did you mean " + in_quotes(meant) + "?";
  if (known.size() > most_listed) return problem;
  for (std::size_t i = 0; i < known.size(); ++i)
    problem.append(i == 0 ? "; choose from " : ", ").append(known[i]);
  return problem;
}

void refuse_at(const std::string& path, const std::string& problem) {
  fail(ErrorCode::invalid_argument, located(path, problem));
}

void refuse_as_large(const std::string& path, const std::string& problem) {
  fail(ErrorCode::too_large, located(path, problem));
}

const std::string& Place::text() const {
  if (!is(Tree::Kind::text)) refuse("it must be a text");
  return tree_->text;
}

std::size_t Place::choice(std::string_view words) const {
  const Words known = words_in(words);
  const auto found = std::ranges::find(known, text());
  if (found == known.end()) refuse(unknown("choice", text(), known));
  return static_cast<std::size_t>(found - known.begin());
}

std::vector<Place> Place::items(std::size_t least, std::size_t most) const {
  const std::size_t count = tree_->children.size();
  const std::string range = (least == most ? "" : std::to_string(least) + " to ") + std::to_string(most);
  const std::string problem = "it must be a list of " + range + " items";
  if (!is(Tree::Kind::list) || count < least || (count > most && least == most)) refuse(problem);
  if (count > most) refuse_as_large(path_, problem);
  std::vector<Place> places;
  places.reserve(count);
  for (const Tree& item : tree_->children) places.emplace_back(item, item_path(path_, places.size()));
  return places;
}

const std::vector<Tree>& Place::member_trees() const {
  if (!is(Tree::Kind::object)) refuse("it must be an object");
  return tree_->children;
}

std::vector<Place> Place::members() const {
  std::vector<Place> places;
  places.reserve(member_trees().size());
  for (const Tree& member : member_trees()) places.emplace_back(member, member_path(path_, member.key));
  return places;
}

void Place::allow(std::string_view keys) const {
  const Words known = words_in(keys);
  for (const Tree& member : member_trees()) {
    if (std::ranges::find(known, member.key) == known.end()) refuse(unknown("key", member.key, known));
  }
}

std::optional<Place> Place::find(std::string_view key) const {
  const auto found = std::ranges::find(member_trees(), key, &Tree::key);
  if (found == member_trees().end()) return std::nullopt;
  return Place(*found, member_path(path_, key));
}

Place Place::operator[](std::string_view key) const {
  std::optional<Place> found = find(key);
  if (!found) refuse(in_quotes(key) + " is missing");
  return *std::move(found);
}

bool Place::flag(std::string_view key, bool if_missing) const {
  const std::optional<Place> found = find(key);
  if (!found) return if_missing;
  const double number = found->tree().number;
  if (!found->is(Tree::Kind::number) || (number != 0 && number != 1))
    found->refuse("it must be true or false");
  return number != 0;
}

std::size_t Place::choice(std::string_view key, std::string_view words) const {
  const std::optional<Place> found = find(key);
  return found ? found->choice(words) : 0;
}

}  // namespace isohull::detail::recipe
