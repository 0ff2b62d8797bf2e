// One page that needs no script and no other file.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "reports.hpp"

namespace isohull::cli::bench {
namespace {

constexpr std::string_view page_head = R"(<!DOCTYPE html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>isohull bench</title>
<style>
:root { color-scheme: light dark; --line: #3b82c4; --bad: #d9412e; --faint: #8883 }
body { font: 14px/1.4 system-ui, sans-serif; max-width: 1300px; margin: 2em auto; padding: 0 1em }
h2, li { overflow-wrap: anywhere }
a { color: inherit }
.table { overflow-x: auto }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: .25em .6em; text-align: right; border-bottom: 1px solid var(--faint) }
th:nth-child(-n+2), td:nth-child(-n+2) { text-align: left }
.failed { color: var(--bad) }
section { border-top: 1px solid var(--faint); margin-top: 2em }
.figures { display: flex; flex-wrap: wrap; gap: 1.5em }
figure { margin: 0; width: 300px }
figcaption { font-weight: 600; margin-bottom: .4em }
figure p { margin: .3em 0; font-size: 12px }
svg { width: 300px; font-size: 11px; fill: currentColor }
.mark { fill: var(--line) }
.changed { fill: var(--bad) }
polyline { fill: none; stroke: var(--line); stroke-width: 1.5 }
.ground { fill: var(--faint) }
</style>
)";

constexpr double figure_width = 300;
constexpr double figure_height = 160;
constexpr double label_width = 64;
constexpr double line_height = 16;

std::string html_text(const std::string& text) {
  std::string safe;
  for (const char letter : on_one_line(text)) {
    if (std::string_view("&<>\"'").find(letter) == std::string_view::npos) {
      safe += letter;
    } else {
      safe += fmt::format("&#{};", int{letter});
    }
  }
  return safe;
}

std::string figure_html(const std::string& caption, double height, const std::string& shapes,
                        const std::string& note = "") {
  return fmt::format(
      R"(<figure><figcaption>{0}</figcaption><svg role="img" aria-label="{0}" viewBox="0 0 {1} {2:.0f}">{3}</svg><p>{4}</p></figure>)"
      "\n",
      caption, figure_width, std::ceil(height), shapes, note);
}

std::string svg_text(double x, double y, const char* anchor, const std::string& text) {
  return fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}">{}</text>)", x, y, anchor,
                     html_text(text));
}

std::string axis_text(double value) {
  constexpr double million = 1e6;
  return value >= million ? figure_text(value / million) + " M" : figure_text(value);
}

/// A case in one of the runs.
struct Moment {
  const Results* run;
  const Row* row;
};

/// A red point is a run whose hash changed.
std::string chart_html(const char* name, const char* caption, std::vector<Moment> moments) {
  constexpr double headroom = 1.1;
  constexpr double margin = 8;
  constexpr double bottom = figure_height - line_height;
  constexpr double span = figure_width - label_width - 2 * margin;
  if (!moments.back().row->figure(name)) return "";
  std::erase_if(moments, [name](const Moment& moment) { return !moment.row->figure(name); });
  double top = 0;
  for (const Moment& moment : moments) top = std::max(top, headroom * moment.row->figures.at(name));
  std::string line;
  std::string points;
  for (std::size_t index = 0; index < moments.size(); ++index) {
    const auto [run, row] = moments[index];
    const double value = row->figures.at(name);
    const double share =
        moments.size() > 1 ? static_cast<double>(index) / static_cast<double>(moments.size() - 1) : 1;
    const double x = label_width + margin + span * share;
    const double y = top > 0 ? bottom * (1 - value / top) : bottom;
    const bool has_changed = index > 0 && moments[index - 1].row->hash != row->hash;
    line += fmt::format("{:.1f},{:.1f} ", x, y);
    points +=
        fmt::format(R"(<circle class="{}" cx="{:.1f}" cy="{:.1f}" r="3"><title>{} {}: {}</title></circle>)",
                    has_changed ? "changed" : "mark", x, y, html_text(run->date), html_text(run->label),
                    figure_text(value));
  }
  const auto day = [](const Moment& moment) {
    return moment.run->date.substr(0, moment.run->date.find('T'));
  };
  std::string shapes =
      fmt::format(R"(<rect class="ground" x="{}" width="{}" height="{}"/><polyline points="{}"/>{})",
                  label_width, figure_width - label_width, bottom, line, points);
  shapes += svg_text(label_width - margin, bottom * (1 - 1 / headroom) + margin / 2, "end",
                     axis_text(top / headroom));
  shapes += svg_text(label_width - margin, bottom, "end", "0");
  if (moments.size() > 1) shapes += svg_text(label_width, figure_height - 2, "start", day(moments.front()));
  shapes += svg_text(figure_width, figure_height - 2, "end", day(moments.back()));
  return figure_html(caption, figure_height, shapes);
}

std::string stages_html(const Row& row) {
  constexpr double longest_bar = figure_width - 2 * label_width;
  constexpr double gap = 4;
  double longest = 0;
  for (const auto& [stage, ms] : row.stages) longest = std::max(longest, ms);
  std::string shapes;
  double y = 0;
  for (const auto& [stage, ms] : row.stages) {
    if (ms <= 0) continue;
    const double width = longest_bar * ms / longest;
    shapes += fmt::format(R"(<rect class="mark" x="{}" y="{}" width="{:.1f}" height="{}"/>)",
                          label_width + gap, y + 2, width, line_height - gap);
    y += line_height;
    shapes += svg_text(label_width, y - gap, "end", stage) +
              svg_text(label_width + 2 * gap + width, y - gap, "start", figure_text(ms));
  }
  return shapes.empty() ? "" : figure_html("Stages, in ms over all threads", y, shapes);
}

std::string map_html(const CostMap& map) {
  constexpr std::size_t tiles_named = 3;
  std::vector<std::size_t> order(map.costs.size());
  std::iota(order.begin(), order.end(), 0);
  std::erase_if(order, [&map](std::size_t index) { return map.costs[index] <= 0; });
  if (order.empty()) return "";
  std::sort(order.begin(), order.end(),
            [&map](std::size_t a, std::size_t b) { return map.costs[a] > map.costs[b]; });
  const auto columns = static_cast<std::size_t>(map.columns);
  const double rows = std::ceil(static_cast<double>(map.costs.size()) / map.columns);
  const double side = figure_width / std::max<double>(map.columns, rows);
  std::string shapes = fmt::format(R"(<rect class="ground" width="{:.1f}" height="{:.1f}"/>)",
                                   side * map.columns, side * rows);
  Words costliest;
  for (const std::size_t index : order) {
    const auto column = static_cast<double>(index % columns);
    const double row = std::floor(static_cast<double>(index) / map.columns);
    const std::string words = fmt::format("{} at ({:.0f}, {:.0f})", figure_text(map.costs[index]),
                                          map.x + column * map.cell, map.y + row * map.cell);
    shapes += fmt::format(
        R"(<rect class="changed" x="{0:.1f}" y="{1:.1f}" width="{2:.1f}" height="{2:.1f}" opacity="{3:.2f}"><title>{4}</title></rect>)",
        column * side, row * side, side, map.costs[index] / map.costs[order[0]], words);
    if (costliest.size() < tiles_named) costliest.push_back(words);
  }
  return figure_html(fmt::format("Costliest tiles: {} per {} px", html_text(map.unit), map.cell), side * rows,
                     shapes, joined(costliest, "; "));
}

std::string case_html(const Verdict& verdict, std::size_t number, const Results& results,
                      const std::vector<Results>& earlier) {
  const Row& row = *verdict.row;
  std::vector<Moment> moments;
  for (const Results& run : earlier) {
    if (const Row* const then = run.find(row.name)) moments.push_back({&run, then});
  }
  moments.push_back({&results, &row});
  std::string text = fmt::format("<section id=\"case{}\"><h2>{}</h2>\n", number, html_text(row.name));
  for (const std::string& failure : verdict.failures)
    text += fmt::format("<p class=\"failed\">{}</p>\n", html_text(failure));
  text += "<div class=\"figures\">\n" + chart_html("time_ms", "Time, in ms", moments) +
          chart_html("instructions", "Instructions", moments) +
          chart_html("p99_ms", "p99 of an edit and its commit, in ms", moments) + stages_html(row) +
          map_html(row.map);
  if (!row.edits.empty()) {
    text += "<figure><figcaption>Slowest edits</figcaption>";
    for (const EditCost& edit : row.edits) text += fmt::format("<p>{}</p>", describe_edit(edit));
    text += "</figure>\n";
  }
  return text + "</div></section>\n";
}

std::string table_html(const Judgement& judgement) {
  std::vector<Words> table = table_of(judgement);
  std::string text = fmt::format("<div class=\"table\"><table>\n<tr><th>{}\n", joined(table[0], "<th>"));
  for (std::size_t number = 1; number < table.size(); ++number) {
    Words& line = table[number];
    for (std::string& cell : line) cell = html_text(cell);
    line[0] = fmt::format(R"(<a href="#case{}">{}</a>)", number, line[0]);
    text += fmt::format("<tr{}><td>{}\n",
                        judgement.verdicts[number - 1].failures.empty() ? "" : R"( class="failed")",
                        joined(line, "<td>"));
  }
  return text + "</table></div>\n";
}

}  // namespace

std::string to_html(const Judgement& judgement, const Results& results, const std::vector<Results>& earlier) {
  std::string page = fmt::format("{}<h1>{}</h1>\n<p>{} {}</p>\n{}", page_head, judgement.headline(),
                                 html_text(results.date), html_text(results.label), table_html(judgement));
  for (const std::string& name : judgement.gone)
    page += fmt::format("<p>{}: only the baseline has it</p>\n", html_text(name));
  page += "<p>Each point of a chart is a run. A red one changed the hash.</p>\n";
  for (std::size_t index = 0; index < judgement.verdicts.size(); ++index)
    page += case_html(judgement.verdicts[index], index + 1, results, earlier);
  return page + "</html>\n";
}

}  // namespace isohull::cli::bench
