// Reading and writing files, with errors that name the file and the cause.
#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>

#include "geometry/failure.hpp"
#include "isohull/status.hpp"
#include "platform/system.hpp"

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

/// The same with forward slashes on every system, for what is written into files.
std::string portable_name_of(const std::filesystem::path& path);

/// Only Windows has to convert it, and so refuses other bytes.
std::filesystem::path path_from_utf8(std::string_view text);

/// The path that a file names in UTF-8, relative to its own folder. Some programs write backslashes.
std::filesystem::path path_beside(const std::filesystem::path& file, std::string named);
/// How a file that will be saved at `from` names `target`, in UTF-8.
std::string reference_to(const std::filesystem::path& target, const std::filesystem::path& from);

/// The same for all paths that lead to one file, through links too, so that it need be read only once.
std::filesystem::path one_name_for(const std::filesystem::path& file);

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

/// Runs the work, and puts the file's name in front of any Failure that it throws.
template <class Work>
void naming_file(const std::filesystem::path& path, const Work& work) {
  if (const Status status = guarded(work); !status) require(in_file(path, status));
}

}  // namespace isohull::detail
