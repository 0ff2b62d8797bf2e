// The commands of the isohull program. main.cpp parses their arguments.
#pragma once

#include <oneapi/tbb/global_control.h>

#include <chrono>
#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "isohull/io.hpp"
#include "isohull/isohull.hpp"

namespace isohull::cli {

struct BakeCommand {
  std::string image;
  std::vector<std::string> outputs;
  ImageOptions image_options;
  Options options;
  EngineOptions engine_options;
  int repeat = 1;

  Status run() const;
};

struct ReplayCommand {
  BakeCommand bake;
  std::string edits_file;
  std::string saved_field;

  Status run() const;
};

struct SimplifyCommand {
  std::string file;
  std::vector<std::string> outputs;
  double epsilon = 1;

  Status run() const;
};

struct HullCommand {
  std::string file;
  std::vector<std::string> outputs;
  PolygonOptions options;

  Status run() const;
};

class Stopwatch {
 public:
  /// Milliseconds since it was made or last read.
  double lap() {
    const auto previous = std::exchange(start_, std::chrono::steady_clock::now());
    return std::chrono::duration<double, std::milli>(start_ - previous).count();
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

/// While it lives, oneTBB gives an engine the threads that it asks for, even past the number of cores.
std::unique_ptr<tbb::global_control> allow_threads(const EngineOptions& options);

/// Counts and the hash, for the summary.
std::string describe(const Geometry& geometry);

/// In lower case, with its dot.
std::string extension_of(const std::string& path);

/// Writes `render(path)` to each path, or with none, to standard output, which "-" also names. No file is
/// replaced until all have been written.
Status write_outputs(const std::vector<std::string>& paths,
                     const std::function<std::string(const std::string&)>& render);

}  // namespace isohull::cli
