#include "verdicts.hpp"

#include <algorithm>
#include <cmath>

#include "running.hpp"
#include "system.hpp"

namespace isohull::cli::bench {
namespace {

constexpr double usual_time_threshold = 5;
constexpr double usual_instructions_threshold = 2;
/// Where instructions are compared, times are left to catch what those cannot show, such as waiting for
/// memory.
constexpr double time_threshold_beside_instructions = 100;

double percent_change(double before, double after) { return before > 0 ? 100 * (after / before - 1) : 0; }

/// The median of the pairs' changes. The noise is the distance to its 99% sign-test bound, towards zero.
Change paired_change(const std::vector<double>& before, const std::vector<double>& after) {
  constexpr double doubt = 0.01;
  const std::size_t count = before.size();
  std::vector<double> changes(count);
  std::transform(before.begin(), before.end(), after.begin(), changes.begin(), percent_change);
  std::sort(changes.begin(), changes.end());
  const double middle = median_of(changes);
  // The chance that exactly `outside` pairs lie on one side of the true median, and that at most so many do.
  double chance = std::ldexp(1, -static_cast<int>(count));
  double sum = chance;
  if (sum > doubt) return {middle, HUGE_VAL};
  std::size_t outside = 0;
  for (;; ++outside) {
    chance *= static_cast<double>(count - outside) / static_cast<double>(outside + 1);
    sum += chance;
    if (sum > doubt) break;
  }
  return {middle, std::abs(middle - changes[middle > 0 ? outside : count - 1 - outside])};
}

/// For runs at different times. Their noise is in how much each one's processes differed, in how much quicker
/// the machine was for one, and in any change that the processor's time does not share.
Change change_between_runs(const Row& before, const Row& after) {
  constexpr double safety = 2;
  const double percent = percent_change(before.figures.at("time_ms"), after.figures.at("time_ms"));
  if (!before.spread || !after.spread) return {percent, HUGE_VAL};
  const double drift = std::abs(percent_change(before.yardstick_ms, after.yardstick_ms));
  const double waiting = std::abs(percent - percent_change(before.cpu_ms, after.cpu_ms));
  return {percent, safety * (*before.spread + *after.spread + drift + waiting)};
}

void add_failure(Verdict& verdict, const std::string& remark, const std::string& sentence) {
  if (std::ranges::count(verdict.remarks, remark) == 0) verdict.remarks.push_back(remark);
  verdict.failures.push_back(sentence);
}

std::string slowest_edit_of(const Row& row) {
  return row.edits.empty() ? "" : "; the slowest, " + describe_edit(row.edits[0]);
}

void check_budgets(const Case& checked, Verdict& verdict) {
  const Row& row = *verdict.row;
  for (const auto& [name, limit] : checked.budgets) {
    const std::optional<double> value = row.figure(name);
    if (!value) {
      refuse(fmt::format(
          R"(case {}: "budget": it has no "{}", because {})", json_string(row.name), name,
          name == "instructions" ? "valgrind did not count them" : R"("emit" does not give them)"));
    }
    if (*value <= limit) continue;
    add_failure(verdict, "OVER BUDGET",
                fmt::format("{} is {}, over its budget of {}{}", name, figure_text(*value), limit,
                            slowest_edit_of(row)));
  }
  if (!checked.hash.empty() && checked.hash != row.hash)
    add_failure(verdict, "HASH CHANGED",
                fmt::format("the hash is {}, and its budget names {}", row.hash, checked.hash));
}

void compare_shapes(const Row& before, bool accepts_change, Verdict& verdict) {
  const Row& row = *verdict.row;
  Words changes;
  if (row.hash != before.hash)
    changes.push_back(fmt::format("the hash changed from {} to {}", before.hash, row.hash));
  for (const char* name : count_names) {
    const double was = before.figure(name).value_or(0);
    const double is = row.figure(name).value_or(0);
    if (was != is) changes.push_back(fmt::format("{} from {:.0f} to {:.0f}", name, was, is));
  }
  if (changes.empty()) return;
  if (accepts_change) {
    verdict.remarks.emplace_back("new hash accepted");
  } else {
    add_failure(verdict, row.hash != before.hash ? "HASH CHANGED" : "COUNTS CHANGED", joined(changes, ", "));
  }
}

void compare_speed(const Row& before, const BenchCommand& command, Verdict& verdict) {
  const Row& row = *verdict.row;
  const Change time =
      before.turns.empty() ? change_between_runs(before, row) : paired_change(before.turns, row.turns);
  verdict.time = time;
  double time_threshold = command.threshold.value_or(usual_time_threshold);
  const std::optional<double> was = before.figure("instructions");
  const std::optional<double> is = row.figure("instructions");
  if (was && is) {
    const double threshold = command.threshold.value_or(usual_instructions_threshold);
    const double percent = percent_change(*was, *is);
    verdict.instructions = {percent, 0};
    if (percent > threshold) {
      add_failure(verdict, "SLOWER",
                  fmt::format("{:.1f}% more instructions, from {:.0f} to {:.0f}{}", percent, *was, *is,
                              slowest_edit_of(row)));
      return;
    }
    if (percent < -threshold) verdict.remarks.emplace_back("faster");
    if (command.instructions) return;
    time_threshold = std::max(time_threshold, time_threshold_beside_instructions);
  } else if (command.instructions.value_or(false)) {
    refuse(fmt::format("case {}: the baseline has no count of instructions", json_string(row.name)));
  }
  const double bar = std::max(time_threshold, time.noise);
  if (time.percent > bar) {
    add_failure(verdict, "SLOWER",
                fmt::format("{:.1f}% more time, with a noise of {:.1f}%{}", time.percent, time.noise,
                            slowest_edit_of(row)));
  } else if (!verdict.instructions && time.percent < -bar) {
    verdict.remarks.emplace_back("faster");
  } else if (!verdict.instructions && time.noise > 2 * time_threshold) {
    verdict.remarks.emplace_back("too noisy to tell");
    verdict.is_too_noisy = true;
  }
}

}  // namespace

Judgement judge(const std::vector<Case>& cases, const Measured& measured, const Results* baseline,
                const BenchCommand& command) {
  const NamePattern accepted("--accept-hashes", command.accepted_hashes.value_or(""));
  const NamePattern filter("--filter", command.filter);
  Judgement judgement;
  bool has_compared = false;
  for (std::size_t index = 0; index < cases.size(); ++index) {
    const Row& row = measured.results.rows.at(index);
    Verdict& verdict = judgement.verdicts.emplace_back();
    verdict.row = &row;
    check_budgets(cases[index], verdict);
    if (std::ranges::count(measured.unstable, row.name) > 0)
      add_failure(verdict, "HASH VARIES", "the hash differs from one run to the next");
    if (index > 0 && cases[index - 1].family == cases[index].family) {
      const Row& sibling = measured.results.rows[index - 1];
      if (sibling.hash != row.hash) {
        add_failure(verdict, "HASH VARIES",
                    fmt::format("the hash is {}, but {} with {}", row.hash, sibling.hash,
                                counted(static_cast<std::size_t>(sibling.threads), "thread")));
      }
    }
    if (baseline == nullptr) continue;
    const Row* const before = baseline->find(row.name);
    if (before == nullptr) {
      verdict.remarks.emplace_back("not compared: only the new run has it");
      continue;
    }
    has_compared = true;
    compare_shapes(*before, command.accepted_hashes && accepted.is_found_in(row.name), verdict);
    compare_speed(*before, command, verdict);
  }
  if (baseline == nullptr) return judgement;
  if (!has_compared) refuse("the baseline has none of these cases");
  for (const Row& row : baseline->rows) {
    if (filter.is_found_in(row.name) && measured.results.find(row.name) == nullptr)
      judgement.gone.push_back(row.name);
  }
  return judgement;
}

std::string Verdict::summary() const {
  if (!remarks.empty()) return joined(remarks, ", ");
  return time ? "same" : "ok";
}

bool Judgement::has_failed() const {
  return std::ranges::any_of(verdicts, [](const Verdict& verdict) { return !verdict.failures.empty(); });
}

bool Judgement::is_too_noisy() const { return std::ranges::any_of(verdicts, &Verdict::is_too_noisy); }

std::string Judgement::headline() const {
  std::size_t failed = 0;
  std::size_t noisy = 0;
  for (const Verdict& verdict : verdicts) {
    if (!verdict.failures.empty()) ++failed;
    if (verdict.is_too_noisy) ++noisy;
  }
  const std::string all = counted(verdicts.size(), "case");
  if (failed > 0) return fmt::format("{} of {} failed", failed, all);
  if (noisy > 0)
    return fmt::format("No case failed, but the times of {} of {} were too noisy to tell", noisy, all);
  return all + " passed";
}

std::string figure_text(double value) {
  constexpr double large = 100;
  return value >= large || value == std::floor(value) ? fmt::format("{:.0f}", value)
                                                      : fmt::format("{:.3g}", value);
}

std::string describe_edit(const EditCost& edit) {
  return fmt::format("edit {:.0f}, on line {:.0f}, at ({}, {}), took {} ms", edit.number, edit.line, edit.x,
                     edit.y, figure_text(edit.ms));
}

}  // namespace isohull::cli::bench
