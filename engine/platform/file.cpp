#include "platform/file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cerrno>
#include <random>
#include <system_error>

#include "geometry/failure.hpp"
#include "isohull/io.hpp"
#include "platform/read_observers.hpp"
#include "platform/unfinished_files.hpp"

namespace isohull::detail {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() { return {errno, std::generic_category()}; }

Status cannot_write(const std::string& name, std::error_code error) {
  return {ErrorCode::io, fmt::format("cannot write {}: {}", name, error.message())};
}

int close_file(std::FILE* file) { return std::fclose(file); }

Status close_written(File file, const std::string& name) {
  return std::fclose(file.release()) == 0 ? Status() : cannot_write(name, last_error());
}

Status append_to_stream(const fs::path& path, std::string_view content, const std::string& name) {
  File file(open_file(path, "ab"), close_file);
  if (!file) return cannot_write(name, last_error());
  if (Status status = write_all(file.get(), content, name); !status) return status;
  return close_written(std::move(file), name);
}

/// Without waiting for the disk, a crash after the renaming could leave an empty file in place of the old
/// one.
Status write_temporary(const fs::path& path, const fs::path& target, std::string_view content,
                       const std::string& name) {
  return guarded([&] {
    File file(nullptr, close_file);
    create_unfinished(path, [&] {
      file.reset(open_file(path, "wbx"));
      if (!file) require(cannot_write(name, last_error()));
    });
    copy_access(target, file.get());
    require(write_all(file.get(), content, name));
    if (const Status status = guarded([&] { make_durable(file.get()); }); !status)
      fail(ErrorCode::io, fmt::format("cannot write {}: {}", name, status.message()));
    require(close_written(std::move(file), name));
  });
}

}  // namespace

fs::path path_from_utf8(std::string_view text) {
  try {
    return std::u8string(text.begin(), text.end());
  } catch (const std::system_error&) {
    fail(ErrorCode::invalid_argument, "the name of a file is not valid UTF-8");
  }
}

fs::path path_beside(const fs::path& file, std::string named) {
  std::ranges::replace(named, '\\', '/');
  const fs::path path = file.parent_path() / path_from_utf8(named);
  return path == "-" ? "./-" : path;
}

std::string reference_to(const fs::path& target, const fs::path& from) {
  std::error_code error;
  const fs::path relative = fs::proximate(target, fs::absolute(from, error).parent_path(), error);
  return portable_name_of(error ? target : relative);
}

Result<File> open_for_reading(const fs::path& path) {
  if (path == "-") return File(binary_standard_input(), [](std::FILE*) { return 0; });
  announce_reading(path);
  File file(open_file(path, "rb"), close_file);
  if (!file) return Status(ErrorCode::io, last_error().message());
  return file;
}

Result<File> open_temporary() {
  File file(open_nameless_file(), close_file);
  if (!file) return cannot_write("a temporary file", last_error());
  return file;
}

std::string name_of(const fs::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

std::string portable_name_of(const fs::path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

std::string extension_of(const fs::path& path) {
  std::string extension = name_of(path.extension());
  for (char& letter : extension) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return extension;
}

Result<fs::path> follow_links(const fs::path& path) {
  std::error_code error;
  if (!fs::exists(path, error) && error == std::errc::too_many_symbolic_link_levels)
    return cannot_write(name_of(path), error);
  fs::path target = path;
  while (fs::is_symlink(target, error)) target = target.parent_path() / fs::read_symlink(target, error);
  return target;
}

std::filesystem::path one_name_for(const std::filesystem::path& file) {
  std::error_code error;
  const std::filesystem::path name = std::filesystem::canonical(file, error);
  return error ? file : name;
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
  return {failure.code(), (path == "-" ? "standard input" : name_of(path)) + ": " + failure.message()};
}

}  // namespace isohull::detail

namespace isohull {

using namespace detail;

Result<std::string> read_whole_file(const fs::path& path) {
  const Result<File> file = open_for_reading(path);
  std::string bytes;
  if (const Status status = file ? read_rest(file->get(), bytes) : file.status(); !status)
    return in_file(path, status);
  return bytes;
}

StagedFile::~StagedFile() {
  if (temporary_.empty()) return;
  discard_file(temporary_);
  forget_unfinished(temporary_);
}

Status StagedFile::write(const fs::path& path, std::string_view content) {
  name_ = name_of(path);
  std::error_code error;
  const fs::file_status existing = fs::status(path, error);
  // A device or a pipe must not be replaced, nor the file that /dev/stdout happens to lead to.
  if (names_stream(path) || (fs::exists(existing) && !fs::is_regular_file(existing))) {
    return append_to_stream(path, content, name_);
  }
  const Result<fs::path> target = follow_links(path);
  if (!target) return target.status();
  target_ = *target;
  temporary_ = target_.parent_path() / fmt::format(".isohull-{:08x}", std::random_device()());
  return write_temporary(temporary_, target_, content, name_);
}

Status StagedFile::commit() {
  if (temporary_.empty()) return {};
  if (const std::error_code error = replace_file(temporary_, target_)) return cannot_write(name_, error);
  forget_unfinished(temporary_);
  temporary_.clear();
  return {};
}

Status write_file(const fs::path& path, std::string_view content) {
  StagedFile file;
  const Status status = file.write(path, content);
  return status ? file.commit() : status;
}

}  // namespace isohull
