#include "output_names.hpp"

#include <algorithm>
#include <cctype>
#include <map>

#include "isohull/world_file.hpp"

namespace isohull::cli {
namespace {

namespace fs = std::filesystem;

/// Empty for what is not an existing regular file.
fs::path identity_of(const std::string& path) {
  std::error_code error;
  return path != "-" && fs::is_regular_file(path, error) ? fs::canonical(path, error) : fs::path();
}

/// Some file systems take names that differ only in case for the same.
std::string folded(std::string name) {
  for (char& letter : name) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return name;
}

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
    const fs::path path = fs::absolute(image == "-" ? "stdin" : image).lexically_normal();
    if (!listed.insert(path).second) continue;
    items.push_back({image, ""});
    for (const std::string& name : choices.emplace_back(possible_names(path))) ++takers[folded(name)];
  }
  for (std::size_t i = 0; i < items.size(); ++i) {
    const auto own =
        std::ranges::find_if(choices[i], [&](const std::string& name) { return takers[folded(name)] == 1; });
    if (own != choices[i].end()) items[i].name = *own;
    for (int number = 1; items[i].name.empty(); ++number) {
      const std::string numbered = choices[i][0] + "-" + std::to_string(number);
      if (takers.emplace(folded(numbered), 2).second) items[i].name = numbered;
    }
  }
  return items;
}

Inputs::Inputs(const std::vector<std::string>& paths) {
  for (const std::string& path : paths) files_.insert(identity_of(path == "-" ? "/dev/stdin" : path));
  files_.erase(fs::path());
}

std::string Inputs::clash_with(const std::vector<std::string>& outputs) const {
  for (const std::string& output : outputs) {
    // A world is written under its partial name first.
    if (files_.contains(identity_of(output)) || files_.contains(identity_of(partial_path(output).string())))
      return "writing " + output + " would replace an input";
  }
  return "";
}

}  // namespace isohull::cli
