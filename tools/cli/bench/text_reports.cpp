#include <algorithm>
#include <cctype>
#include <cmath>

#include "reports.hpp"

namespace isohull::cli::bench {
namespace {

std::string change_text(const std::optional<Change>& change) {
  if (!change) return "";
  const std::string text = fmt::format("{:+.1f}%", change->percent);
  return change->noise > 0 && std::isfinite(change->noise) ? fmt::format("{} +-{:.0f}%", text, change->noise)
                                                           : text;
}

Words cells_of(const Verdict& verdict) {
  const Row& row = *verdict.row;
  const auto figure = [&row](const char* name) {
    const std::optional<double> value = row.figure(name);
    return value ? figure_text(*value) : "";
  };
  return {on_one_line(row.name),     verdict.summary(),      figure("time_ms"),
          change_text(verdict.time), figure("instructions"), change_text(verdict.instructions),
          figure("median_ms"),       figure("p99_ms"),       figure("worst_ms"),
          figure("peak_mib"),        figure("shapes"),       figure("vertices"),
          on_one_line(row.hash)};
}

/// As code, in which nothing becomes markup, a link or a mention. In a table a bar would still end its cell.
std::string markdown_code(const std::string& text, bool is_in_table = false) {
  std::string fence = "`";
  while (text.find(fence) != std::string::npos) fence += '`';
  std::string code;
  for (const char letter : on_one_line(text)) {
    if (letter == '|' && is_in_table) code += code.ends_with('\\') ? " \\" : "\\";
    code += letter;
  }
  return fmt::format("{0} {1} {0}", fence, code);
}

std::size_t letters_in(const std::string& text) {
  constexpr int top_bits = 0xc0;
  constexpr int continuation = 0x80;
  return static_cast<std::size_t>(
      std::ranges::count_if(text, [](char byte) { return (byte & top_bits) != continuation; }));
}

}  // namespace

std::string on_one_line(std::string text) {
  std::ranges::replace_if(
      text, [](unsigned char letter) { return std::iscntrl(letter) != 0; }, ' ');
  return text;
}

std::vector<Words> table_of(const Judgement& judgement) {
  std::vector<Words> table{{"case", "verdict", "time ms", "change", "instructions", "change", "median ms",
                            "p99 ms", "worst ms", "peak MiB", "shapes", "vertices", "hash"}};
  for (const Verdict& verdict : judgement.verdicts) table.push_back(cells_of(verdict));
  for (std::size_t column = table[0].size(); column-- > columns_of_words;) {
    if (std::any_of(table.begin() + 1, table.end(),
                    [column](const Words& line) { return !line[column].empty(); }))
      continue;
    for (Words& line : table) line.erase(line.begin() + static_cast<std::ptrdiff_t>(column));
  }
  return table;
}

std::string to_plain_text(const Judgement& judgement) {
  const std::vector<Words> table = table_of(judgement);
  std::vector<std::size_t> widths(table[0].size());
  for (const Words& line : table) {
    for (std::size_t column = 0; column < line.size(); ++column)
      widths[column] = std::max(widths[column], letters_in(line[column]));
  }
  std::string text;
  for (Words line : table) {
    for (std::size_t column = 0; column < line.size(); ++column) {
      std::string& cell = line[column];
      cell.insert(column < columns_of_words ? cell.size() : 0, widths[column] - letters_in(cell), ' ');
    }
    text += joined(line, "  ") + "\n";
  }
  for (const std::string& name : judgement.gone)
    text += on_one_line(name) + "  not compared: only the baseline has it\n";
  return text + judgement.headline() + "\n";
}

std::string to_markdown(const Judgement& judgement, const Results& results) {
  std::string text = fmt::format("### isohull bench: {}\n\n", judgement.headline());
  if (!results.label.empty()) text += fmt::format("Measured at {}.\n\n", markdown_code(results.label));
  for (const Verdict& verdict : judgement.verdicts) {
    for (const std::string& failure : verdict.failures)
      text += fmt::format("- {}: {}\n", markdown_code(verdict.row->name), markdown_code(failure));
  }
  for (const std::string& name : judgement.gone)
    text += fmt::format("- {}: only the baseline has it\n", markdown_code(name));
  if (!text.ends_with("\n\n")) text += '\n';
  std::vector<Words> table = table_of(judgement);
  for (std::size_t index = 0; index < judgement.verdicts.size(); ++index) {
    Words& line = table[index + 1];
    line[0] = markdown_code(line[0], true);
    if (!judgement.verdicts[index].failures.empty()) line[1] = fmt::format("**{}**", line[1]);
  }
  Words rule(table[0].size(), "--:");
  std::fill_n(rule.begin(), columns_of_words, "---");
  table.insert(table.begin() + 1, rule);
  for (const Words& line : table) text += fmt::format("| {} |\n", joined(line, " | "));
  return text;
}

}  // namespace isohull::cli::bench
