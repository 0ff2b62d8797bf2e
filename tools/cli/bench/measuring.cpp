#include "measuring.hpp"

#include <cmath>

#include "running.hpp"
#include "system.hpp"
#include "worker.hpp"
#include "workloads.hpp"

namespace isohull::cli::bench {
namespace {

/// Whole lines, and not many, because they are mostly read in the log of a CI job.
class ProgressLog {
 public:
  void show(const char* doing, std::size_t done, std::size_t total, const std::string& name) {
    constexpr double ms_between_lines = 2000;
    if (since_line_.milliseconds() < ms_between_lines) return;
    since_line_.lap();
    say("{}: {} of {} done, now {}\n", doing, done, total, json_string(name));
  }

 private:
  Stopwatch since_line_;
};

/// Keeps the best of each figure.
void add_turn(Row& row, const Row& turn) {
  row.runs += turn.runs;
  row.cpu_ms = std::min(row.cpu_ms, turn.cpu_ms);
  row.yardstick_ms = std::min(row.yardstick_ms, turn.yardstick_ms);
  for (const char* name : {"time_ms", "peak_mib"})
    row.figures[name] = std::min(row.figures.at(name), turn.figures.at(name));
  for (std::size_t index = 0; index < std::min(row.edits.size(), turn.edits.size()); ++index)
    row.edits[index].ms = std::min(row.edits[index].ms, turn.edits[index].ms);
}

void sum_up_edits(Row& row) {
  constexpr std::size_t edits_kept = 5;
  constexpr std::size_t hundred = 100;
  std::vector<double> times;
  for (const EditCost& edit : row.edits) {
    times.push_back(edit.ms);
    if (!row.map.costs.empty()) add_cost(row.map, {edit.x, edit.y}, edit.ms);
  }
  std::sort(row.edits.begin(), row.edits.end(),
            [](const EditCost& a, const EditCost& b) { return a.ms > b.ms; });
  row.figures["median_ms"] = median_of(times);
  row.figures["p99_ms"] = row.edits[times.size() / hundred].ms;
  row.figures["worst_ms"] = row.edits[0].ms;
  row.edits.resize(std::min(times.size(), edits_kept));
}

/// One of the programs that are measured.
class Side {
 public:
  /// A baseline may refuse a case, such as one with an option that is newer than itself.
  Side(std::string program, const std::vector<Case>& cases, bool is_baseline)
      : program_(std::move(program)), cases_(cases), is_baseline_(is_baseline), rows_(cases.size()) {}

  void take_turn(std::size_t index, bool is_first) {
    Row& row = rows_[index];
    if (!is_first && row.turns.empty()) return;
    try {
      Results answer = time_in_worker(program_, cases_[index], is_first);
      const Row& turn = answer.rows[0];
      if (is_first) {
        row = turn;
      } else {
        add_turn(row, turn);
      }
      row.turns.push_back(turn.figures.at("time_ms"));
      if (turn.hash != row.hash) unstable.push_back(row.name);
      if (results_.date.empty()) results_ = {std::move(answer.context), answer.date, "", {}};
    } catch (const StatusError& error) {
      const std::string problem = fmt::format("case {}: {}", json_string(cases_[index].name), error.what());
      if (!is_baseline_ || !is_first) refuse(problem);
      say("warning: {} cannot run {}\n", program_, problem);
    }
  }

  /// The count is of one thread, so the cases of a family share it.
  void count_instructions(ProgressLog& progress) {
    constexpr std::size_t cases_in_a_job = 10;
    std::vector<Case> families;
    for (std::size_t index = 0; index < cases_.size(); ++index) {
      if (!rows_[index].turns.empty() && (families.empty() || families.back().words != cases_[index].words ||
                                          families.back().family != cases_[index].family))
        families.push_back(cases_[index]);
    }
    Figures counts;
    for (std::size_t first = 0; first < families.size(); first += cases_in_a_job) {
      progress.show("counting instructions", first, families.size(), families[first].family);
      const std::span part =
          std::span(families).subspan(first, std::min(cases_in_a_job, families.size() - first));
      const std::vector<double> found = count_in_worker(program_, {part.begin(), part.end()});
      for (std::size_t index = 0; index < part.size(); ++index) {
        if (found[index] > 0) {
          counts[part[index].family] = found[index];
        } else {
          uncounted.push_back(json_string(part[index].family));
        }
      }
    }
    for (std::size_t index = 0; index < cases_.size(); ++index) {
      if (counts.contains(cases_[index].family))
        rows_[index].figures["instructions"] = counts[cases_[index].family];
    }
  }

  Results finish() {
    constexpr std::size_t fewest_for_a_spread = 5;
    for (Row& row : rows_) {
      if (row.turns.empty()) continue;
      if (row.turns.size() >= fewest_for_a_spread)
        row.spread = 100 * (median_of(row.turns) / row.figures.at("time_ms") - 1);
      if (!row.edits.empty()) sum_up_edits(row);
      results_.rows.push_back(std::move(row));
    }
    return std::move(results_);
  }

  Words unstable;
  Words uncounted;

 private:
  std::string program_;
  const std::vector<Case>& cases_;
  bool is_baseline_;
  std::vector<Row> rows_;
  Results results_;
};

bool wants_instructions(const BenchCommand& command) {
  if (!command.instructions.value_or(true)) return false;
  try {
    output_of({"valgrind", "--version"});
    return true;
  } catch (const StatusError& error) {
    if (command.instructions) refuse(fmt::format("--instructions needs valgrind: {}", error.what()));
    say("note: with valgrind installed, instructions are counted too, which shows much smaller slowdowns\n");
    return false;
  }
}

void count_side(Side& side, bool is_required, ProgressLog& progress) {
  try {
    side.count_instructions(progress);
    if (!side.uncounted.empty()) refuse("valgrind could not run " + joined(side.uncounted, ", "));
  } catch (const StatusError& error) {
    const std::string problem = fmt::format("instructions could not be counted: {}", error.what());
    if (is_required) refuse(problem);
    say("warning: {}\n", problem);
  }
}

}  // namespace

Measured measure(const std::vector<Case>& cases, const BenchCommand& command) {
  const bool counts = wants_instructions(command);
  std::vector<Side> sides;
  sides.emplace_back(own_program(), cases, false);
  if (!command.against_program.empty()) sides.emplace_back(command.against_program, cases, true);

  // Each round goes through all cases, so that a busy spell spoils only a few turns of each.
  ProgressLog progress;
  const auto rounds = static_cast<std::size_t>(command.repetitions);
  for (std::size_t round = 0; round < rounds; ++round) {
    for (std::size_t index = 0; index < cases.size(); ++index) {
      progress.show("timing", round * cases.size() + index, rounds * cases.size(), cases[index].name);
      for (std::size_t turn = 0; turn < sides.size(); ++turn)
        sides[(round + turn) % sides.size()].take_turn(index, round == 0);
    }
  }
  if (counts) {
    for (Side& side : sides) count_side(side, command.instructions.has_value(), progress);
  }

  Measured measured{sides[0].finish(), std::nullopt, sides[0].unstable};
  measured.results.label = command.label;
  if (sides.size() > 1) measured.other = sides[1].finish();
  return measured;
}

}  // namespace isohull::cli::bench
