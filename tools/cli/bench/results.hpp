// What was measured, and its file, which is Google Benchmark's JSON with more members in each row.
#pragma once

#include <array>
#include <map>
#include <optional>

#include "json.hpp"

namespace isohull::cli::bench {

using Figures = std::map<std::string, double>;

/// The figures that the shapes alone decide.
inline constexpr std::array count_names{"shapes", "contours", "polygons", "chains", "triangles", "vertices"};
/// The figures of a replay's edits, each with its commit.
inline constexpr std::array commit_names{"median_ms", "p99_ms", "worst_ms"};
inline constexpr std::array cost_names{"time_ms", "peak_mib", "instructions"};

/// Every figure that a budget can limit.
Words figure_names();

struct EditCost {
  double ms = 0;
  /// From 1.
  double number = 0;
  double line = 0;
  /// Of its brush's first point.
  double x = 0;
  double y = 0;
};

/// Costs over a level, in square cells that are one tile wide, or more in a large level.
struct CostMap {
  /// "vertices" or "ms".
  std::string unit;
  /// In px.
  int x = 0;
  int y = 0;
  int cell = 0;
  int columns = 0;
  /// Row by row.
  std::vector<double> costs;
};

/// One case at one number of threads.
struct Row {
  std::optional<double> figure(const std::string& which) const;

  std::string name;
  int threads = 1;
  std::string hash;
  Figures figures;
  double runs = 0;
  double cpu_ms = 0;
  /// How much slower the median process was than the quickest, in percent. Unset if they were too few.
  std::optional<double> spread;
  /// The time of a fixed job, which shows how quick the machine was meanwhile.
  double yardstick_ms = 0;
  /// The time in each process. The file leaves them out.
  std::vector<double> turns;
  /// All of a replay's, or in the file, only the slowest.
  std::vector<EditCost> edits;
  std::vector<std::pair<std::string, double>> stages;
  CostMap map;
};

struct Results {
  const Row* find(const std::string& name) const;

  /// Google Benchmark's description of the machine.
  Json context;
  std::string date;
  std::string label;
  std::vector<Row> rows;
};

std::string to_json(const Results& results);
Results results_from(const Json& json);
Results read_results(const std::string& path);

/// The median of at least one value.
double median_of(std::vector<double> values);

}  // namespace isohull::cli::bench
