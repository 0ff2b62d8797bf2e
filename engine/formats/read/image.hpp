// The inside of an Image.
#pragma once

#include "formats/decode/image_file.hpp"

namespace isohull::detail {

/// An SVG holds its picture as one text, and XML readers refuse those of over 10 MB.
inline constexpr std::size_t largest_embedded_png = 6'000'000;

/// The values that samples may have, and the level among them.
struct ValueRange {
  double low = 0;
  double high = 255;
  double level = 127.5;
  /// Whether the samples are a density, which unlike a picture has no fixed black and white.
  bool is_density = false;

  /// Whether the file has the values of a World, which then need no scaling.
  bool is_of_bytes = true;

  static ValueRange of(const PixelForm& form) {
    return {0, form.max_value, form.has_indices ? 0.5 : form.max_value / 2, false,
            form.type == SampleType::uint8 && form.max_value == 255};
  }
  /// Whether these samples can go into a World as they are.
  bool suits_bytes(SampleType type) const { return type == SampleType::uint8 && is_of_bytes; }
  double level_of_bytes() const { return is_of_bytes ? level : ValueRange().level; }
  /// Scales other samples so that the level becomes 127.5. None changes side, given the bake's `invert`.
  void to_bytes(SampleType type, const void* samples, bool invert, std::span<std::uint8_t> bytes) const;
};

struct ImageData {
  int width = 0;
  int height = 0;
  SampleType type = SampleType::uint8;
  ValueRange range;
  Channel channel = Channel::luma;
  Buffer<std::uint8_t> samples;
  /// The file itself if it is a PNG that can be embedded, for showing in colour.
  std::string png;
  bool was_turned = false;
  bool was_cropped = false;
  bool is_colourful = false;
  /// The colour that was made empty, as 0xRRGGBB.
  std::optional<std::uint32_t> key;
  /// Null if there are none.
  std::shared_ptr<const ImageData> materials;
  /// Red, green, blue and alpha bytes, if they were asked for.
  Buffer<std::uint8_t> colours;
  std::optional<Georeference> georeference;
  std::vector<std::string> warnings;

  std::size_t pixels() const { return static_cast<std::size_t>(width) * static_cast<std::size_t>(height); }

  static const ImageData& of(const Image& image) { return *image.data_; }
  static Image wrap(ImageData data) { return Image(std::make_shared<ImageData>(std::move(data))); }
};

/// The whole picture, upright.
ImageData read_samples(ImageFile& file);

/// `read_image`, which for a picture of frames also keeps their colours.
Result<Image> read_image(const std::filesystem::path& path, const ImageOptions& options, bool keeps_colours);

/// The same options, taking alpha unless they name another channel.
inline ImageOptions alpha_by_default(ImageOptions options) {
  if (options.channel == Channel::automatic && !options.key && options.solid_indices.empty() &&
      options.empty_indices.empty())
    options.channel = Channel::alpha;
  return options;
}

/// Turns pixels of `size` bytes that lie as the form's do.
void turn_upright(const PixelForm& form, std::size_t size, Buffer<std::uint8_t>& pixels);

/// Floats from 0 to about 1 are a picture, and others a density whose surface is at 0.
ValueRange range_of_floats(const ImageData& image);

/// The range to scale to bytes. Of a density it is only what lies beside the surface, so that values far from
/// it do not use up the 8 bits that place the outline.
ValueRange range_for_bytes(const ImageData& image);

std::string base64(std::string_view bytes);

/// The image as base64 of a PNG, scaled down if it would be over `largest_embedded_png` and `may_shrink` is
/// set.
std::string embedded_png(const Image& image, bool may_shrink);

/// Grey or RGB bytes as a PNG, or nothing if libpng cannot write an image of that size.
std::string encode_png(const std::uint8_t* pixels, int width, int height, bool is_colour);

}  // namespace isohull::detail
