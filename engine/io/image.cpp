#include "io/image.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>

#include "io/file.hpp"

namespace isohull {
namespace {

Status decode(std::FILE* file, const ImageOptions& options, ImageData& image) {
  std::string signature(2, '\0');
  signature.resize(std::fread(signature.data(), 1, 2, file));
  if (std::ferror(file) != 0) return short_read(file, "");
  if (signature.empty()) return {ErrorCode::corrupt, "the file is empty"};
  // Text editors put a byte-order mark before a plain PGM.
  if (signature == "\xef\xbb" && std::getc(file) == 0xbf)
    signature.resize(std::fread(signature.data(), 1, 2, file));
  if (signature == "P2" || signature == "P5") return decode_pgm(file, signature == "P2", options, image);
  if (signature != "\x89P") return {ErrorCode::corrupt, "not a PNG or PGM image"};
  image.png = signature;
  if (Status status = read_rest(file, image.png); !status) return status;
  return decode_png(options, image);
}

}  // namespace

std::string_view name(Channel channel) {
  constexpr std::array names{"auto", "alpha", "luma", "red", "green", "blue"};
  return names.at(static_cast<std::size_t>(channel));
}

Status ImageData::set_size(std::uint64_t claimed_width, std::uint64_t claimed_height,
                           const ImageOptions& options) {
  const auto too_large = [&](std::string_view limit) {
    return Status(ErrorCode::too_large, fmt::format("the image is too large: {} x {} px, and {}",
                                                    claimed_width, claimed_height, limit));
  };
  if (std::max(claimed_width, claimed_height) > max_field_side) {
    return too_large(fmt::format("the limit for a side is {} px", max_field_side));
  }
  if (claimed_width * claimed_height > options.max_pixels) {
    return too_large(fmt::format("the limit is {} pixels (--max-pixels raises it)", options.max_pixels));
  }
  width = static_cast<int>(claimed_width);
  height = static_cast<int>(claimed_height);
  return {};
}

Field Image::field() const {
  const std::uint8_t* samples = data_->samples.data();
  if (!data_->is_deep()) return {samples, data_->width, data_->height};
  return {reinterpret_cast<const std::uint16_t*>(samples), data_->width, data_->height};
}

double Image::level() const { return data_->max_value / 2.0; }
Channel Image::channel() const { return data_->channel; }

Image Image::to_bytes() const {
  if (data_->max_value == 255) return *this;
  auto bytes = std::make_shared<ImageData>();
  bytes->width = data_->width;
  bytes->height = data_->height;
  bytes->channel = data_->channel;
  bytes->samples.resize(bytes->pixels());
  const auto convert = [&](const auto* samples) {
    std::transform(samples, samples + bytes->pixels(), bytes->samples.begin(), [&](double value) {
      // Half way is empty, so it rounds down.
      return static_cast<std::uint8_t>(std::ceil(value * 127.5 / level() - 0.5));
    });
  };
  data_->is_deep() ? convert(static_cast<const std::uint16_t*>(field().samples()))
                   : convert(data_->samples.data());
  return Image(std::move(bytes));
}

Result<Image> read_image(const std::filesystem::path& path, const ImageOptions& options) {
  try {
    const Result<File> file = open_for_reading(path);
    if (!file) return in_file(path, file.status());
    auto image = std::make_shared<ImageData>();
    if (const Status status = decode(file->get(), options, *image); !status) return in_file(path, status);
    return Image(std::move(image));
  } catch (const std::bad_alloc&) {
    return in_file(path, {ErrorCode::out_of_memory, "out of memory"});
  }
}

}  // namespace isohull
