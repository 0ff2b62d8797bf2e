// The commands of the isohull program. main.cpp parses their arguments.
#pragma once

#include <functional>
#include <string>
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

/// In lower case, with its dot.
std::string extension_of(const std::string& path);

/// Writes `render(path)` to each path, or with none, to standard output, which "-" also names. No file is
/// replaced until all have been written.
Status write_outputs(const std::vector<std::string>& paths,
                     const std::function<std::string(const std::string&)>& render);

}  // namespace isohull::cli
