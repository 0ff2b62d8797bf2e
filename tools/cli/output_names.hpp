// Keeps outputs from replacing inputs, or each other.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

namespace isohull::cli {

struct BatchItem {
  std::string image;
  std::string name;
};

/// Gives each image the shortest name that no other could have: its stem, or with its extension, or with its
/// folders in front. An image that is listed twice is taken once.
std::vector<BatchItem> name_outputs(const std::vector<std::string>& images);

class Inputs {
 public:
  explicit Inputs(const std::vector<std::string>& paths);

  /// A message if any of the outputs is one of the inputs, and else nothing.
  std::string clash_with(const std::vector<std::string>& outputs) const;

 private:
  std::set<std::filesystem::path> files_;
};

}  // namespace isohull::cli
