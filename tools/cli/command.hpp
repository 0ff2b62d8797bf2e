// The commands of the isohull program. main.cpp parses their arguments.
#pragma once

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
  std::string output;
  double epsilon = 1;

  Status run() const;
};

struct HullCommand {
  std::string file;
  std::string output;
  PolygonOptions options;

  Status run() const;
};

/// In lower case, with its dot.
std::string extension_of(const std::string& path);

/// An empty path, or "-", means standard output.
Status write_output(const std::string& path, std::string_view content);

}  // namespace isohull::cli
