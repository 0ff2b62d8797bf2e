// Takes the place of compression.cpp in a program that brings its own zstd.
#include "codec/compression.hpp"
#include "isohull/host_zstd.hpp"
#include "tiles/bytes.hpp"

namespace isohull::detail::wire {

std::string compress(std::string_view content, int level) {
  const std::vector<std::byte> frame = host_zstd_compress(std::as_bytes(std::span(content)), level);
  return std::string(!frame.empty() && frame.size() < content.size() ? as_text<std::byte>(frame) : content);
}

std::optional<std::string> decompress(std::string_view payload, std::size_t content_size) {
  if (payload.size() == content_size) return std::string(payload);
  std::string content(content_size, '\0');
  if (!host_zstd_decompress(std::as_bytes(std::span(payload)), std::as_writable_bytes(std::span(content))))
    return std::nullopt;
  return content;
}

}  // namespace isohull::detail::wire
