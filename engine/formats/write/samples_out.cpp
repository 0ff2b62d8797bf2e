// Samples as PNG and PGM files.
#include <fmt/format.h>
#include <png.h>

#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <utility>

#include "formats/write/samples_out.hpp"
#include "isohull/world_picture.hpp"

namespace isohull::detail {

std::string base64(std::string_view bytes) {
  namespace iterators = boost::archive::iterators;
  using Encoder = iterators::base64_from_binary<iterators::transform_width<const char*, 6, 8>>;
  std::string text(Encoder(bytes.data()), Encoder(bytes.data() + bytes.size()));
  return text.append((3 - bytes.size() % 3) % 3, '=');
}

namespace {

/// `stride` is in bytes, and 0 means rows without padding.
std::string png_in_format(const std::uint8_t* lowest_row, int width, int height, png_uint_32 format,
                          png_int_32 stride, std::span<const Rgba> palette = {}) {
  png_image header{};
  header.version = PNG_IMAGE_VERSION;
  header.width = static_cast<png_uint_32>(width);
  header.height = static_cast<png_uint_32>(height);
  header.format = format;
  header.colormap_entries = static_cast<png_uint_32>(palette.size());
  header.flags = PNG_IMAGE_FLAG_FAST;
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(header);
  std::string bytes(size, '\0');
  const bool is_written =
      png_image_write_to_memory(&header, bytes.data(), &size, 0, lowest_row, stride, palette.data()) != 0;
  bytes.resize(is_written ? size : 0);
  return bytes;
}

std::string png_of_every(int step, const ImageData& bytes) {
  const int width = (bytes.width + step - 1) / step;
  const int height = (bytes.height + step - 1) / step;
  std::vector<std::uint8_t> pixels;
  pixels.reserve(static_cast<std::size_t>(std::int64_t{width} * height));
  for (std::int64_t y = 0; y < height; ++y) {
    const std::uint8_t* row = bytes.samples.data() + (2 * y + 1) * bytes.height / (2 * height) * bytes.width;
    for (std::int64_t x = 0; x < width; ++x) pixels.push_back(row[(2 * x + 1) * bytes.width / (2 * width)]);
  }
  return encode_png(pixels.data(), width, height, false);
}

}  // namespace

std::string embedded_png(const Image& image, bool may_shrink) {
  if (const std::string& file = ImageData::of(image).png; !file.empty()) return base64(file);
  const Image bytes = own_bytes_of(image);
  std::string png = to_png(bytes);
  for (int step = 2; may_shrink && png.size() > largest_embedded_png; step *= 2)
    png = png_of_every(step, ImageData::of(bytes));
  return base64(png);
}

std::string encode_png(const std::uint8_t* pixels, int width, int height, bool is_colour) {
  return png_in_format(pixels, width, height, is_colour ? PNG_FORMAT_RGB : PNG_FORMAT_GRAY, 0);
}

std::string encode_indexed_png(const std::uint8_t* indices, int width, int height,
                               std::span<const Rgba, 256> palette) {
  return png_in_format(indices, width, height, PNG_FORMAT_RGBA_COLORMAP, 0, palette);
}

}  // namespace isohull::detail

namespace isohull {

using namespace detail;

std::string to_png(const Image& image) {
  const Image bytes = own_bytes_of(image);
  const ImageData& data = ImageData::of(bytes);
  return encode_png(data.samples.data(), data.width, data.height, false);
}

std::string to_png(const Colours& colours) {
  if (colours.rgba == nullptr || colours.width <= 0 || colours.height <= 0 ||
      !std::in_range<png_int_32>(colours.stride))
    return {};
  // Whichever way the rows run, libpng wants the one with the lowest address.
  const std::uint8_t* lowest_row =
      colours.rgba + std::min<std::ptrdiff_t>(colours.stride, 0) * (colours.height - 1);
  return png_in_format(lowest_row, colours.width, colours.height, PNG_FORMAT_RGBA,
                       static_cast<png_int_32>(colours.stride));
}

std::string to_pgm(const Image& image) {
  const Image bytes = own_bytes_of(image);
  const ImageData& data = ImageData::of(bytes);
  return fmt::format("P5\n{} {}\n255\n", data.width, data.height)
      .append(data.samples.begin(), data.samples.end());
}

}  // namespace isohull
