// zstd, for world files and messages. A payload is one frame, or the content itself if that is no longer.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace isohull::detail::wire {

std::string compress(std::string_view content, int level);
/// Nothing unless the payload gives exactly that many bytes. Check that number first.
std::optional<std::string> decompress(std::string_view payload, std::size_t content_size);

}  // namespace isohull::detail::wire
