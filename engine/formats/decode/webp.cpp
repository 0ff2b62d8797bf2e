// WebP through libwebp, which decodes a file whole.
#include "formats/decode/whole_file.hpp"
#include "platform/file.hpp"

#ifdef ISOHULL_HAS_WEBP
#include <webp/decode.h>
#endif

namespace isohull::detail {

#ifdef ISOHULL_HAS_WEBP

std::unique_ptr<Decoder> open_webp(std::FILE* file, const ImageOptions& options) {
  std::string content;
  require(read_rest(file, content));
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(content.data());
  const auto refuse = [&] {
    constexpr std::size_t length_at = 4;
    const bool is_cut = field_of<std::uint32_t>(content, length_at) > content.size() - 2 * length_at;
    fail(ErrorCode::corrupt,
         is_cut ? "the file is truncated: the WebP ends early" : "cannot decode this WebP");
  };
  WebPBitstreamFeatures features;
  if (WebPGetFeatures(bytes, content.size(), &features) != VP8_STATUS_OK) refuse();
  if (features.has_animation != 0)
    fail(ErrorCode::unsupported, "the WebP is an animation; save its frames as a sheet or as files");
  check_claim(features.width, features.height, SIZE_MAX, options);
  PixelForm form{.channels = rgba_size};
  const std::shared_ptr<void> pixels(WebPDecodeRGBA(bytes, content.size(), &form.width, &form.height),
                                     WebPFree);
  if (!pixels) refuse();
  return std::make_unique<HeldDecoder>(form, pixels);
}

#else

std::unique_ptr<Decoder> open_webp(std::FILE*, const ImageOptions&) {
  fail_without_library("WebP", "libwebp");
}

#endif

}  // namespace isohull::detail
