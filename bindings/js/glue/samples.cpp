#include "samples.hpp"

namespace isohull::js {
namespace {

int side_from(Value value) {
  const int side = as<int>(value);
  if (side < 0 || side > max_field_side) value.refuse("must be from 0 to " + std::to_string(max_field_side));
  return side;
}

SampleType type_of(Value data) {
  const Kind kind = data.kind();
  if (kind == Kind::uint16) return SampleType::uint16;
  if (kind == Kind::float32) return SampleType::float32;
  if (kind != Kind::uint8)
    data.refuse("must be a Uint8Array, Uint8ClampedArray, Uint16Array or Float32Array");
  return SampleType::uint8;
}

}  // namespace

Pixels pixels_of(Value image) {
  constexpr int rgba = 4;
  const Value data = image["data"];
  Pixels pixels{
      .type = type_of(data), .width = side_from(image["width"]), .height = side_from(image["height"])};
  // Row by row, so that a whole colour image is never held.
  pixels.copy_row = [data](int y, std::span<std::byte> row) {
    data.copy_bytes(static_cast<std::size_t>(y) * row.size(), row);
  };
  const std::int64_t count = std::int64_t{pixels.width} * pixels.height;
  for (; pixels.channels <= rgba; ++pixels.channels) {
    if (std::cmp_equal(data.length(), count * pixels.channels)) return pixels;
  }
  data.refuse("has " + std::to_string(data.length()) + " values, but " + std::to_string(pixels.width) +
              " x " + std::to_string(pixels.height) + " px need " + std::to_string(count) + ", or as RGBA " +
              std::to_string(rgba * count));
}

ImageOptions reading_of(Settings& settings) {
  ImageOptions reading;
  if (const Value word = settings["channel"]; !word.is_missing())
    reading.channel = *parse_channel(word.string());
  if (const Value text = settings["key"]; !text.is_missing()) reading.key = *parse_colour_key(text.string());
  return reading;
}

Samples::Samples(Value image, const ImageOptions& reading, bool is_given) {
  if (!is_given) return;
  Pixels pixels = pixels_of(image);
  if (pixels.type != SampleType::uint8) image.refuse("must be of bytes");
  pixels.white = UINT8_MAX;
  image_ = *Image::from_pixels(pixels, reading);
}

Picture::Picture(Value image) {
  if (image.is_missing()) return;
  const Pixels pixels = pixels_of(image);
  if (pixels.type != SampleType::uint8 || pixels.channels != sizeof(Rgba))
    image.refuse("must be of RGBA bytes");
  width_ = pixels.width;
  height_ = pixels.height;
  rgba_.resize(image["data"].length());
  image["data"].copy_bytes(0, std::as_writable_bytes(std::span(rgba_)));
}

std::vector<std::uint8_t> bytes_for(Rect area, std::size_t bytes_per_pixel) {
  const std::int64_t count = std::int64_t{std::max(area.width, 0)} * std::max(area.height, 0);
  if (std::cmp_greater(count, PTRDIFF_MAX / bytes_per_pixel))
    fail(ErrorCode::invalid_argument, "area is too large to read at once");
  return std::vector<std::uint8_t>(static_cast<std::size_t>(count) * bytes_per_pixel);
}

ImageSettings::ImageSettings(Settings& settings, Options defaults)
    : reading(reading_of(settings)), materials(Samples::if_any(settings["materials"])) {
  defaults.with_materials = materials.field().samples() != nullptr;
  options = settings.take_options(defaults);
  settings.take("nodata", reading.no_data);
  reading.level = std::exchange(options.level, std::nullopt);
  reading = indices_as_mask(reading);
}

}  // namespace isohull::js
