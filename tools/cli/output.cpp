#include <algorithm>
#include <cctype>

#include "command.hpp"
#include "io/file.hpp"

namespace isohull::cli {

std::string extension_of(const std::string& path) {
  std::string extension = std::filesystem::path(path).extension().string();
  std::ranges::transform(extension, extension.begin(),
                         [](unsigned char letter) { return static_cast<char>(std::tolower(letter)); });
  return extension;
}

Status write_output(const std::string& path, std::string_view content) {
  return path.empty() || path == "-" ? write_all(stdout, content, "standard output")
                                     : write_file(path, content);
}

}  // namespace isohull::cli
