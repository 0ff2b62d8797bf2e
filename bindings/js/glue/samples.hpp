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

/// What `ImageOptions` of src/types.ts holds.
struct ImageSettings {
  explicit ImageSettings(Settings& settings, Options defaults = {});

  ImageOptions reading;
  Samples materials;
  Options options;
};

}  // namespace isohull::js
