// The inside of an Image.
#pragma once

#include "io/decode/image_file.hpp"

namespace isohull::detail {

/// The values that samples may have, and the level among them.
struct ValueRange {
  double low = 0;
  double high = 255;
  double level = 127.5;
  /// Whether the samples are a density, which unlike a picture has no fixed black and white.
  bool is_density = false;

  /// Whether these samples can go into a World as they are.
  bool suits_bytes(SampleType type) const { return type == SampleType::uint8 && high == 255; }
  /// Scales samples so that the level becomes 127.5. None changes side, given the bake's `invert`.
  void to_bytes(SampleType type, const void* samples, bool invert, std::span<std::uint8_t> bytes) const;
};

struct ImageData {
  int width = 0;
  int height = 0;
  SampleType type = SampleType::uint8;
  ValueRange range;
  Channel channel = Channel::luma;
  Buffer<std::uint8_t> samples;
  /// The file itself if it is a PNG, for showing in colour.
  std::string png;

  std::size_t pixels() const { return static_cast<std::size_t>(width) * static_cast<std::size_t>(height); }

  static const ImageData& of(const Image& image) { return *image.data_; }
  static Image wrap(ImageData data) { return Image(std::make_shared<ImageData>(std::move(data))); }
};

/// The whole picture, upright.
ImageData read_samples(ImageFile& file, const ImageOptions& options);

/// The range to scale to bytes. Of a density it is only what lies beside the surface, so that values far from
/// it do not use up the 8 bits that place the outline.
ValueRange range_for_bytes(const ImageData& image);

/// Grey or RGB bytes as a PNG, or nothing if libpng cannot write an image of that size.
std::string encode_png(const std::uint8_t* pixels, int width, int height, bool is_colour);

}  // namespace isohull::detail
