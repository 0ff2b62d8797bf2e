// Judges what was measured against the budgets and a baseline.
#pragma once

#include "measuring.hpp"

namespace isohull::cli::bench {

/// The sign test cannot reach its confidence with fewer.
inline constexpr int fewest_pairs = 8;

/// From the baseline, in percent.
struct Change {
  double percent = 0;
  /// Infinite if it could not be measured.
  double noise = 0;
};

struct Verdict {
  /// A few words for a table.
  std::string summary() const;

  const Row* row = nullptr;
  std::optional<Change> time;
  std::optional<Change> instructions;
  /// Such as "SLOWER" or "faster".
  Words remarks;
  /// A sentence for each reason that it failed.
  Words failures;
  bool is_too_noisy = false;
};

/// It points into what was measured.
struct Judgement {
  /// One sentence.
  std::string headline() const;
  bool has_failed() const;
  bool is_too_noisy() const;

  std::vector<Verdict> verdicts;
  /// The cases that only the baseline has.
  Words gone;
};

/// `baseline` may be null. Refuses a budget for a figure that its case lacks, and a baseline that has none of
/// the cases.
Judgement judge(const std::vector<Case>& cases, const Measured& measured, const Results* baseline,
                const BenchCommand& command);

/// To about three digits, or whole if it is a count.
std::string figure_text(double value);
/// Such as "edit 7, on line 9, at (40, 20), took 1.2 ms".
std::string describe_edit(const EditCost& edit);

}  // namespace isohull::cli::bench
