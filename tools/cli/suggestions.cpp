#include "suggestions.hpp"

#include "paths.hpp"

namespace isohull::cli {
namespace {

/// A slip adds, drops or changes a letter, or swaps two.
std::size_t slips_between(std::string_view one, std::string_view other) {
  std::vector slips(one.size() + 1, std::vector<std::size_t>(other.size() + 1));
  for (std::size_t i = 0; i <= one.size(); ++i) {
    for (std::size_t j = 0; j <= other.size(); ++j) {
      std::size_t& least = slips[i][j] = i + j;
      if (i == 0 || j == 0) continue;
      least = std::min({slips[i - 1][j] + 1, slips[i][j - 1] + 1,
                        slips[i - 1][j - 1] + (one[i - 1] == other[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && one[i - 1] == other[j - 2] && one[i - 2] == other[j - 1])
        least = std::min(least, slips[i - 2][j - 2] + 1);
    }
  }
  return slips[one.size()][other.size()];
}

std::string without_dashes(const std::string& word) {
  return word.substr(std::min(word.find_first_not_of('-'), word.size()));
}

}  // namespace

std::optional<std::string> likely_meant(const std::string& typed, const std::vector<std::string>& known) {
  constexpr std::size_t letters_per_slip = 3;
  constexpr std::size_t most_slips = 2;
  const std::string word = in_lower_case(without_dashes(typed));
  if (word.size() < letters_per_slip || known.empty()) return std::nullopt;
  const auto slips_to = [&](const std::string& name) { return slips_between(word, without_dashes(name)); };
  const std::string& nearest = *std::ranges::min_element(known, {}, slips_to);
  if (slips_to(nearest) <= std::min(word.size() / letters_per_slip, most_slips)) return nearest;
  for (const std::string& name : known) {
    if (without_dashes(name).starts_with(word)) return name;
  }
  return std::nullopt;
}

}  // namespace isohull::cli
