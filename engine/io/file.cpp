#include "io/file.hpp"

#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <random>
#include <system_error>

#include "isohull/io.hpp"

namespace isohull {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() { return {errno, std::generic_category()}; }

Status cannot_write(const std::string& name, std::error_code error) {
  return {ErrorCode::io, fmt::format("cannot write {}: {}", name, error.message())};
}

int close_file(std::FILE* file) { return std::fclose(file); }

Status write_new(const fs::path& path, const char* mode, std::string_view content, const std::string& name) {
  File file(std::fopen(path.string().c_str(), mode), close_file);
  if (!file) return cannot_write(name, last_error());
  if (Status status = write_all(file.get(), content, name); !status) return status;
  return std::fclose(file.release()) == 0 ? Status() : cannot_write(name, last_error());
}

}  // namespace

Result<File> open_for_reading(const fs::path& path) {
  if (path == "-") return File(stdin, [](std::FILE*) { return 0; });
  File file(std::fopen(path.string().c_str(), "rb"), close_file);
  if (!file) return Status(ErrorCode::io, last_error().message());
  return file;
}

Status read_rest(std::FILE* file, std::string& bytes) {
  std::array<char, 1 << 16> block;
  while (std::feof(file) == 0) {
    bytes.append(block.data(), std::fread(block.data(), 1, block.size(), file));
    if (std::ferror(file) != 0) return {ErrorCode::io, last_error().message()};
  }
  return {};
}

Status write_all(std::FILE* file, std::string_view content, const std::string& name) {
  const bool is_written = std::fwrite(content.data(), 1, content.size(), file) == content.size();
  return is_written && std::fflush(file) == 0 ? Status() : cannot_write(name, last_error());
}

Status short_read(std::FILE* file, const std::string& what_is_missing) {
  if (std::ferror(file) != 0) return {ErrorCode::io, last_error().message()};
  return {ErrorCode::corrupt, "the file is truncated: " + what_is_missing};
}

Status in_file(const fs::path& path, const Status& failure) {
  return {failure.code(), (path == "-" ? "standard input" : path.string()) + ": " + failure.message()};
}

Status write_file(const fs::path& path, std::string_view content) {
  const std::string name = path.string();
  std::error_code error;
  const fs::file_status existing = fs::status(path, error);
  // A device or a pipe must not be replaced.
  if (fs::exists(existing) && !fs::is_regular_file(existing)) return write_new(path, "wb", content, name);

  const fs::path target = fs::weakly_canonical(path, error);  // A link keeps pointing at the file.
  if (error) return cannot_write(name, error);
  const fs::path temporary = target.parent_path() / fmt::format(".isohull-{:08x}", std::random_device()());
  Status status = write_new(temporary, "wbx", content, name);
  if (status) {
    if (fs::exists(existing)) fs::permissions(temporary, existing.permissions(), error);
    fs::rename(temporary, target, error);
    if (error) status = cannot_write(name, error);
  }
  if (!status) fs::remove(temporary, error);
  return status;
}

}  // namespace isohull
