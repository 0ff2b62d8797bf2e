#pragma once

#include <filesystem>

namespace isohull::detail {

/// Tells each `ReadObserver`.
void announce_reading(const std::filesystem::path& path);

}  // namespace isohull::detail
