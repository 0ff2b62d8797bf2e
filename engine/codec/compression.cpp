#include "codec/compression.hpp"

#include <zstd.h>

#include "codec/borrowed.hpp"
#include "geometry/buffer.hpp"

namespace isohull::detail::wire {

std::string compress(std::string_view content, int level) {
  Buffer<char> frame;
  frame.resize(ZSTD_compressBound(content.size()));
  const std::size_t size =
      ZSTD_compressCCtx(Borrowed<Context<ZSTD_createCCtx, ZSTD_freeCCtx>>()->get(), frame.data(),
                        frame.size(), content.data(), content.size(), level);
  if (ZSTD_isError(size) != 0) throw std::bad_alloc();
  return std::string(size < content.size() ? std::string_view(frame.data(), size) : content);
}

std::optional<std::string> decompress(std::string_view payload, std::size_t content_size) {
  if (payload.size() == content_size) return std::string(payload);
  if (ZSTD_getFrameContentSize(payload.data(), payload.size()) != content_size) return std::nullopt;
  std::string content(content_size, '\0');
  const std::size_t size =
      ZSTD_decompressDCtx(Borrowed<Context<ZSTD_createDCtx, ZSTD_freeDCtx>>()->get(), content.data(),
                          content.size(), payload.data(), payload.size());
  if (size != content.size()) return std::nullopt;
  return content;
}

}  // namespace isohull::detail::wire
