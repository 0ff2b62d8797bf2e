// What commands need while they run: a clock, and words for standard error.
#pragma once

#include <chrono>
#include <utility>

#include "command.hpp"
#include "isohull/notes.hpp"

namespace isohull::cli {

class Stopwatch {
 public:
  double milliseconds() const {
    return std::chrono::duration<double, std::milli>(Clock::now() - start_).count();
  }
  /// Reads it and starts it again.
  double lap() { return std::exchange(*this, Stopwatch()).milliseconds(); }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start_ = Clock::now();
};

/// A line that shows progress and the time left, if standard error is a terminal.
class ProgressLine {
 public:
  explicit ProgressLine(bool is_wanted = true, std::string_view unit = "pages");
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine() { clear(); }

  Monitor monitor() {
    return {[this](const Progress& progress) { show(progress); }};
  }
  const Progress& latest() const { return latest_; }
  void clear();

 private:
  void show(const Progress& progress);

  bool is_shown_;
  std::string_view unit_;
  std::size_t width_ = 0;
  Progress latest_;
  Stopwatch since_start_;
  Stopwatch since_shown_;
};

/// Such as "1 frame" or "2 frames".
std::string counted(std::size_t count, std::string_view noun);

/// Sums over bakes with the same options.
class ShapeCounts {
 public:
  void add(const Geometry& geometry);
  /// Each item ends with a comma and a space.
  std::string describe() const;

 private:
  struct List {
    std::size_t shapes = 0;
    std::size_t vertices = 0;
  };

  Options options_;
  List contours_;
  List polygons_;
  List chains_;
  std::size_t triangles_ = 0;
  Dropped dropped_;
};

/// Counts, the hash and any notes, for the summary, in whole lines.
std::string describe(const Geometry& geometry);

using StageTimes = std::vector<std::pair<const char*, double>>;
/// The name and the time of each stage, in their order.
StageTimes stages_of(const BakeProfile& times);

/// A line, for times in ms.
std::string describe_times(double read, double bake, double write, const Engine& engine);

/// Prints a line for each of the notes about a file.
void say_notes(const std::string& file, std::span<const std::string> notes);
/// How the solid was found, such as "alpha above 127.5".
std::string describe_reading(const BakedImage& image, const BakeCommand& command);

}  // namespace isohull::cli
