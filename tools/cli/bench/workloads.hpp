// The work of each kind of case. Reading its files, and describing its result, are not measured.
#pragma once

#include <memory>

#include "suite.hpp"

namespace isohull::cli::bench {

class Workload {
 public:
  virtual ~Workload() = default;

  /// Comes before each `run`, and is not measured.
  virtual void prepare(Engine& /*engine*/) {}
  virtual void run(Engine& engine) = 0;
  /// Gives the row the hash, the counts and the edits of the runs so far, and if `with_map`, its map.
  virtual void describe(Engine& engine, Row& row, bool with_map) const = 0;

  /// The sum over all runs on an engine that times its stages.
  std::vector<std::pair<std::string, double>> stages;

 protected:
  /// Call it after each use of the engine that has stages.
  void add_stages(const Engine& engine);
};

EngineOptions engine_options_of(const Command& command);

/// Reads the command's files.
std::unique_ptr<Workload> workload_of(const Command& command, bool makes_debris);

/// A map of the area that has no costs yet.
CostMap blank_map(const char* unit, Rect area, int tile);
/// A place outside the map counts for the nearest cell.
void add_cost(CostMap& map, Point place, double cost);

}  // namespace isohull::cli::bench
