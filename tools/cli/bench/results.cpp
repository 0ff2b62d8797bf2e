#include "results.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <cmath>

#include "isohull/engine.hpp"

namespace isohull::cli::bench {
namespace {

/// Counts are written without an exponent.
std::string json_number(double value) {
  return value == std::floor(value) ? fmt::format("{:.0f}", value) : fmt::format("{:.6g}", value);
}

std::string details_json(const Row& row) {
  Words stages;
  Words edits;
  Words costs;
  for (const auto& [stage, ms] : row.stages)
    stages.push_back(json_list({json_string(stage), json_number(ms)}));
  for (const EditCost& edit : row.edits) {
    edits.push_back(fmt::format(R"({{"edit":{:.0f},"line":{:.0f},"x":{},"y":{},"ms":{}}})", edit.number,
                                edit.line, edit.x, edit.y, json_number(edit.ms)));
  }
  const CostMap& map = row.map;
  for (const double cost : map.costs) costs.push_back(json_number(cost));
  std::string text = fmt::format(R"("stages_ms":{},"edits":{})", json_list(stages), json_list(edits));
  if (costs.empty()) return text;
  return text + fmt::format(R"(,"tiles":{{"unit":{},"x":{},"y":{},"cell":{},"columns":{},"costs":{}}})",
                            json_string(map.unit), map.x, map.y, map.cell, map.columns, json_list(costs));
}

std::string row_json(const Row& row, std::size_t index) {
  std::string text = fmt::format(
      R"({{"name":{0},"run_name":{0},"family_index":{1},"per_family_instance_index":0,"run_type":"iteration",)"
      R"("repetitions":1,"repetition_index":0,"threads":{2},"iterations":{3},"real_time":{4},"cpu_time":{5},)"
      R"("time_unit":"ms","label":{6},"hash":{6},"yardstick_ms":{7},)",
      json_string(row.name), index, row.threads, json_number(row.runs),
      json_number(row.figures.at("time_ms")), json_number(row.cpu_ms), json_string(row.hash),
      json_number(row.yardstick_ms));
  if (row.spread) text += fmt::format(R"("spread_percent":{},)", json_number(*row.spread));
  for (const auto& [name, value] : row.figures) {
    if (name != "time_ms") text += fmt::format(R"("{}":{},)", name, json_number(value));
  }
  return text + details_json(row) + "}";
}

double number_in(const Json& object, const char* key) { return member(object, key, Kind::number).number; }

int whole_in(const Json& object, const char* key, int least, int most) {
  const double value = number_in(object, key);
  if (value < least || value > most) refuse(fmt::format(R"("{}" must be from {} to {})", key, least, most));
  return static_cast<int>(value);
}

void read_details(const Json& json, Row& row) {
  for (const Json& stage : optional_member(json, "stages_ms", Kind::list).items) {
    if (stage.items.size() == 2) row.stages.emplace_back(stage.items[0].text, stage.items[1].number);
  }
  for (const Json& edit : optional_member(json, "edits", Kind::list).items) {
    row.edits.push_back({number_in(edit, "ms"), number_in(edit, "edit"), number_in(edit, "line"),
                         number_in(edit, "x"), number_in(edit, "y")});
  }
  const Json& map = optional_member(json, "tiles", Kind::object);
  if (map.items.empty()) return;
  row.map = {member(map, "unit", Kind::string).text,   whole_in(map, "x", INT32_MIN, INT32_MAX),
             whole_in(map, "y", INT32_MIN, INT32_MAX), whole_in(map, "cell", 1, INT32_MAX),
             whole_in(map, "columns", 1, INT32_MAX),   {}};
  for (const Json& cost : member(map, "costs", Kind::list).items) row.map.costs.push_back(cost.number);
}

Row row_from(const Json& json) {
  Row row;
  row.name = member(json, "name", Kind::string).text;
  row.threads = whole_in(json, "threads", 0, max_threads);
  row.hash = member(json, "hash", Kind::string).text;
  row.runs = number_in(json, "iterations");
  row.cpu_ms = number_in(json, "cpu_time");
  row.yardstick_ms = number_in(json, "yardstick_ms");
  if (json.find("spread_percent") != nullptr) row.spread = number_in(json, "spread_percent");
  for (const std::string& name : figure_names()) {
    if (json.find(name) != nullptr) row.figures[name] = number_in(json, name.c_str());
  }
  row.figures["time_ms"] = number_in(json, "real_time");
  read_details(json, row);
  return row;
}

}  // namespace

Words figure_names() {
  Words names(cost_names.begin(), cost_names.end());
  names.insert(names.end(), commit_names.begin(), commit_names.end());
  names.insert(names.end(), count_names.begin(), count_names.end());
  return names;
}

std::optional<double> Row::figure(const std::string& which) const {
  const auto found = figures.find(which);
  return found == figures.end() ? std::nullopt : std::optional(found->second);
}

const Row* Results::find(const std::string& name) const {
  for (const Row& row : rows) {
    if (row.name == name) return &row;
  }
  return nullptr;
}

std::string to_json(const Results& results) {
  Words context{R"("date":)" + json_string(results.date), R"("label":)" + json_string(results.label)};
  for (const Json& fact : results.context.items) {
    if (fact.key != "date" && fact.key != "label")
      context.push_back(json_string(fact.key) + ":" + fact.to_text());
  }
  Words rows;
  for (const Row& row : results.rows) rows.push_back(row_json(row, rows.size()));
  return fmt::format("{{\"context\":{{{}}},\n\"benchmarks\":[\n{}]}}\n", joined(context, ","),
                     joined(rows, ",\n"));
}

Results results_from(const Json& json) {
  Results results;
  results.context = member(json, "context", Kind::object);
  results.date = optional_member(results.context, "date", Kind::string).text;
  results.label = optional_member(results.context, "label", Kind::string).text;
  for (const Json& row : member(json, "benchmarks", Kind::list).items) results.rows.push_back(row_from(row));
  return results;
}

Results read_results(const std::string& path) {
  const Json json = read_json(path);
  try {
    return results_from(json);
  } catch (const StatusError& error) {
    refuse(fmt::format("{} is not a result of isohull bench: {}", path, error.what()));
  }
}

double median_of(std::vector<double> values) {
  assert(!values.empty());
  std::sort(values.begin(), values.end());
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

}  // namespace isohull::cli::bench
