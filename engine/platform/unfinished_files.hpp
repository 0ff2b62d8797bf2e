// The list of files that are being written, and are of no use if the process ends first.
#pragma once

#include <filesystem>
#include <functional>

namespace isohull::detail {

/// Calls `create`, and lists the file unless that throws. `discard_unfinished_files` cannot come between.
void create_unfinished(const std::filesystem::path& path, const std::function<void()>& create);
/// Call it once the file is renamed or removed.
void forget_unfinished(const std::filesystem::path& path);

}  // namespace isohull::detail
