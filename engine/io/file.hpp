// Reading and writing files, with errors that name the file and the cause.
#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>

#include "io/system.hpp"
#include "isohull/status.hpp"

namespace isohull::detail {

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

/// The path "-" means standard input.
Result<File> open_for_reading(const std::filesystem::path& path);

/// A file that is gone once it is closed.
Result<File> open_temporary();

/// In lower case, with its dot.
std::string extension_of(const std::filesystem::path& path);

/// The path as UTF-8, for messages.
std::string name_of(const std::filesystem::path& path);

/// The file that a chain of links ends at, which need not exist.
Result<std::filesystem::path> follow_links(const std::filesystem::path& path);

/// Appends what is left of the file.
Status read_rest(std::FILE* file, std::string& bytes);

/// Writes and flushes. `name` is for the message.
Status write_all(std::FILE* file, std::string_view content, const std::string& name);

/// The status for a read that came up short: the system's error, or else a truncated file.
Status short_read(std::FILE* file, const std::string& what_is_missing);

/// The same failure, with the file's name in front.
Status in_file(const std::filesystem::path& path, const Status& failure);

}  // namespace isohull::detail
