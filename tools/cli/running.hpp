// What commands need while they run: a clock, and words for standard error.
#pragma once

#include <chrono>
#include <utility>

#include "command.hpp"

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

/// Counts and the hash, for the summary.
std::string describe(const Geometry& geometry);

/// Which sides of the level the image's samples are on.
BakedImage sides_of(const Image& image, bool invert);
/// A line for each.
std::string describe_warnings(std::span<const std::string> warnings);
/// A line of advice if the image was all solid or all empty, and else nothing.
std::string hint_for(const BakedImage& image);

}  // namespace isohull::cli
