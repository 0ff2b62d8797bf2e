// Samples as PNG and PGM files.
#include <fmt/format.h>
#include <png.h>

#include "io/image.hpp"

namespace isohull::detail {

std::string encode_png(const std::uint8_t* pixels, int width, int height, bool is_colour) {
  png_image header{};
  header.version = PNG_IMAGE_VERSION;
  header.width = static_cast<png_uint_32>(width);
  header.height = static_cast<png_uint_32>(height);
  header.format = is_colour ? PNG_FORMAT_RGB : PNG_FORMAT_GRAY;
  header.flags = PNG_IMAGE_FLAG_FAST;
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(header);
  std::string bytes(size, '\0');
  const bool is_written = png_image_write_to_memory(&header, bytes.data(), &size, 0, pixels, 0, nullptr) != 0;
  bytes.resize(is_written ? size : 0);
  return bytes;
}

}  // namespace isohull::detail

namespace isohull {

using namespace detail;

std::string to_png(const Image& image) {
  const Image bytes = image.to_bytes();
  const ImageData& data = ImageData::of(bytes);
  return encode_png(data.samples.data(), data.width, data.height, false);
}

std::string to_pgm(const Image& image) {
  const Image bytes = image.to_bytes();
  const ImageData& data = ImageData::of(bytes);
  return fmt::format("P5\n{} {}\n255\n", data.width, data.height)
      .append(data.samples.begin(), data.samples.end());
}

}  // namespace isohull
