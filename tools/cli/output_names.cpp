#include "output_names.hpp"

#include <algorithm>
#include <map>

#include "isohull/world_file.hpp"
#include "paths.hpp"
#include "process.hpp"

namespace isohull::cli {
namespace {

namespace fs = std::filesystem;

fs::path identity_of(const std::string& path) { return path != "-" ? true_name_of(path) : fs::path(); }

std::vector<std::string> possible_names(const fs::path& image) {
  std::vector<std::string> names;
  std::string prefix;
  for (fs::path folder = image.parent_path();; folder = folder.parent_path()) {
    names.push_back(prefix + image.stem().string());
    if (image.has_extension()) names.push_back(prefix + image.filename().string());
    if (!folder.has_filename()) return names;
    prefix.insert(0, folder.filename().string() + "-");
  }
}

}  // namespace

std::vector<BatchItem> name_outputs(const std::vector<std::string>& images) {
  std::vector<BatchItem> items;
  std::vector<std::vector<std::string>> choices;
  std::set<fs::path> listed;
  std::map<std::string, int> takers;
  for (const std::string& image : images) {
    const fs::path path = fs::absolute(path_of(image == "-" ? "stdin" : image)).lexically_normal();
    if (!listed.insert(path).second) continue;
    items.push_back({image, ""});
    for (const std::string& name : choices.emplace_back(possible_names(path))) ++takers[without_case(name)];
  }
  for (std::size_t i = 0; i < items.size(); ++i) {
    const auto own = std::ranges::find_if(
        choices[i], [&](const std::string& name) { return takers[without_case(name)] == 1; });
    if (own != choices[i].end()) items[i].name = *own;
    for (int number = 1; items[i].name.empty(); ++number) {
      const std::string numbered = choices[i][0] + "-" + std::to_string(number);
      if (takers.emplace(without_case(numbered), 2).second) items[i].name = numbered;
    }
  }
  return items;
}

Inputs::Inputs(const std::vector<std::string>& paths) {
  for (const std::string& path : paths)
    files_.insert(path == "-" ? true_name_of_standard_input() : true_name_of(path));
  files_.erase(fs::path());
}

std::string Inputs::clash_with(const std::vector<std::string>& outputs) const {
  for (const std::string& output : outputs) {
    // A world is written under its partial name first.
    if (files_.contains(identity_of(output)) ||
        files_.contains(identity_of(partial_path(path_of(output)).string())))
      return "writing " + output + " would replace an input";
  }
  return "";
}

}  // namespace isohull::cli
