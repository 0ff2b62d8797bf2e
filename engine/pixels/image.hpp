// The inside of an Image.
#pragma once

#include "pixels/picture.hpp"

namespace isohull::detail {

/// The values that samples may have, and the level among them.
struct ValueRange {
  double low = 0;
  double high = 255;
  double level = 127.5;
  /// Whether the samples are a density, which unlike a picture has no fixed black and white.
  bool is_density = false;

  /// Whether the file has the values of a World, which then need no scaling.
  bool is_of_bytes = true;

  /// Whether only the level is known so far. Most bakes need no more, and `range_of` finds the rest.
  bool is_open = false;

  /// From 0 to that white, or with a white of 0, of a density.
  static ValueRange up_to(double white, double level) {
    return {0, white, level, white == 0, white == UINT8_MAX && level >= 0 && level <= UINT8_MAX, white == 0};
  }
  /// For samples that are `channel` of such pixels. It throws if their level is in doubt and none is given.
  static ValueRange of(const PixelForm& form, Channel channel, std::optional<double> level);
  /// Whether these samples can go into a World as they are.
  bool suits_bytes(SampleType type) const { return type == SampleType::uint8 && is_of_bytes; }
  double level_of_bytes() const { return is_of_bytes ? level : ValueRange().level; }
  /// Scales other samples so that the level becomes 127.5. None changes side, given the bake's `invert`.
  void to_bytes(SampleType type, const void* samples, bool invert, std::span<std::uint8_t> bytes) const;
};

/// Finds the values that a density has, from its rows in order.
class DensityRange {
 public:
  explicit DensityRange(const ValueRange& open) : all_(open) { all_.is_open = false; }

  void add_row(std::span<const float> row);
  ValueRange of_all() const { return all_; }
  /// Only what lies beside the surface, so that values far from it do not use up the 8 bits that place the
  /// outline.
  ValueRange for_bytes() const;

 private:
  ValueRange all_;
  double reach_ = 0;
  std::vector<float> above_;
};

struct ImageData {
  int width = 0;
  int height = 0;
  SampleType type = SampleType::uint8;
  ValueRange range;
  Channel channel = Channel::luma;
  /// Row by row. It is empty if they are borrowed.
  Buffer<std::uint8_t> samples;
  std::optional<Field> borrowed;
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
  Field field() const;

  static const ImageData& of(const Image& image) { return *image.data_; }
  static Image wrap(ImageData data) { return Image(std::make_shared<ImageData>(std::move(data))); }
};

/// The whole picture, upright, with its colours if the options keep them.
ImageData read_samples(Picture& picture);

/// `Image::to_bytes`, never borrowed, so that `ImageData::samples` holds them.
Image own_bytes_of(const Image& image, bool invert = false);

/// Turns pixels of `size` bytes that lie as the form's do.
void turn_upright(const PixelForm& form, std::size_t size, Buffer<std::uint8_t>& pixels);

/// The image's range, which is not open.
ValueRange range_of(const ImageData& image);

/// The range to scale to bytes, which of a density is `DensityRange::for_bytes`.
ValueRange range_for_bytes(const ImageData& image);

}  // namespace isohull::detail
