#include <algorithm>
#include <cctype>
#include <deque>

#include "command.hpp"
#include "io/file.hpp"

namespace isohull::cli {

std::string extension_of(const std::string& path) {
  std::string extension = std::filesystem::path(path).extension().string();
  std::ranges::transform(extension, extension.begin(),
                         [](unsigned char letter) { return static_cast<char>(std::tolower(letter)); });
  return extension;
}

Status write_outputs(const std::vector<std::string>& paths,
                     const std::function<std::string(const std::string&)>& render) {
  if (paths.empty()) return write_outputs({"-"}, render);
  std::deque<StagedFile> files;
  for (const std::string& path : paths) {
    const std::string content = render(path);
    Status status = path == "-" ? write_all(stdout, content, "standard output")
                                : files.emplace_back().write(path, content);
    if (!status) return status;
  }
  for (StagedFile& file : files) {
    if (Status status = file.commit(); !status) return status;
  }
  return {};
}

}  // namespace isohull::cli
