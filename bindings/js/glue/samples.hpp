// Copies an image into the module's memory, as one channel. It throws for a bad one.
#pragma once

#include "from_js.hpp"

namespace isohull::js {

/// The image's data is read during the call only.
Pixels pixels_of(Value image);

/// Takes "channel" and "key".
ImageOptions reading_of(Settings& settings);

/// Samples that count as they are, whatever level they suggest, such as materials. They may be missing.
class Samples {
 public:
  explicit Samples(Value image, const ImageOptions& reading = {}) : Samples(image, reading, true) {}
  static Samples if_any(Value image) { return {image, {}, !image.is_missing()}; }

  /// Empty if they are missing.
  Field field() const { return image_ ? image_->field() : Field(); }
  Channel channel() const { return image_ ? image_->channel() : Channel::luma; }

 private:
  Samples(Value image, const ImageOptions& reading, bool is_given);

  std::optional<Image> image_;
};

/// A copy of an image of RGBA bytes. It may be missing.
class Picture {
 public:
  explicit Picture(Value image);
  /// It has no pixels if the image is missing.
  Colours view() const { return {rgba_.empty() ? nullptr : rgba_.data(), width_, height_}; }

 private:
  std::vector<std::uint8_t> rgba_;
  int width_ = 0;
  int height_ = 0;
};

/// Room to read an area into.
std::vector<std::uint8_t> bytes_for(Rect area, std::size_t bytes_per_pixel);

/// What `ImageOptions` of src/types.ts holds.
struct ImageSettings {
  explicit ImageSettings(Settings& settings, Options defaults = {});

  ImageOptions reading;
  Samples materials;
  Options options;
};

}  // namespace isohull::js
