// The reports that people read. Names come from users' files, and stay text in each.
#pragma once

#include "verdicts.hpp"

namespace isohull::cli::bench {

/// The titles, and then a line for each verdict. A column that would be empty is left out. The first two are
/// words, and the rest are figures.
std::vector<Words> table_of(const Judgement& judgement);
inline constexpr std::size_t columns_of_words = 2;

/// With a space for each control character, which could end a line or command a terminal.
std::string on_one_line(std::string text);

std::string to_plain_text(const Judgement& judgement);
std::string to_markdown(const Judgement& judgement, const Results& results);
/// `earlier` is oldest first.
std::string to_html(const Judgement& judgement, const Results& results, const std::vector<Results>& earlier);

}  // namespace isohull::cli::bench
