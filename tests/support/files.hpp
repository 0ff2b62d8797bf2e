// Files for tests: the bundled ones, and a folder of one's own.
#pragma once

#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>

#include "isohull/io.hpp"
#include "scenes.hpp"

namespace isohull::test {

inline std::filesystem::path source_path(const std::string& relative) {
  return std::filesystem::path(ISOHULL_SOURCE_DIR) / relative;
}

inline std::string content_of(const std::filesystem::path& path) {
  std::ostringstream content;
  content << std::ifstream(path, std::ios::binary).rdbuf();
  return content.str();
}

template <class T = std::uint8_t>
scenes::Grid<T> samples_of(const Image& image) {
  const Field field = image.field();
  const T* samples = static_cast<const T*>(field.samples());
  return scenes::draw<T>(field.width(), field.height(),
                         [&](int x, int y) { return samples[y * field.row_stride() + x]; });
}

inline scenes::Bitmap bundled(const std::string& relative) {
  return samples_of(*read_image(source_path(relative)));
}

class TemporaryFolder {
 public:
  TemporaryFolder() { std::filesystem::create_directory(path_); }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() { std::filesystem::remove_all(path_); }

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path put(const std::string& name, const std::string& content) const {
    std::ofstream(path_ / name, std::ios::binary) << content;
    return path_ / name;
  }

 private:
  std::filesystem::path path_ =
      std::filesystem::temp_directory_path() / ("isohull-test-" + std::to_string(getpid()));
};

}  // namespace isohull::test
