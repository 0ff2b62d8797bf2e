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

/// The bundled map, and the Hedgewars maps if tools/fetch-maps.sh has unpacked them.
inline std::vector<std::filesystem::path> real_maps() {
  std::vector<std::filesystem::path> paths{source_path("assets/island.png")};
  std::error_code absent;
  for (const auto& entry : std::filesystem::directory_iterator(source_path("maps"), absent))
    paths.push_back(entry);
  return paths;
}

inline std::vector<scenes::Bitmap> hard_cases() {
  std::vector<scenes::Bitmap> cases;
  for (const auto& entry : std::filesystem::directory_iterator(source_path("tests/cases"))) {
    cases.push_back(samples_of(*read_image(entry)));
  }
  return cases;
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
