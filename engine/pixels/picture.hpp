#pragma once

#include "pixels/scale.hpp"

namespace isohull::detail {

/// A file or an array, with the options for reading it. It can be decoded more than once.
class Picture {
 public:
  explicit Picture(const ImageOptions& options);
  Picture(const Picture&) = delete;
  Picture& operator=(const Picture&) = delete;
  virtual ~Picture() = default;

  /// With the channel that they imply.
  const ImageOptions& options() const { return options_; }
  /// Applies all of the options but the level, and the choice among colours and alpha. It ends the use of any
  /// earlier decoder.
  std::unique_ptr<Decoder> decode();
  /// The same, applying only the crop.
  std::unique_ptr<Decoder> decode_as(Channel channel);
  /// The colour key as 0xRRGGBB, once it has been decoded.
  std::optional<std::uint32_t> key() const { return key_; }
  /// Upright and before the crop, once it has been decoded.
  Rect stored_size() const { return stored_size_; }

 protected:
  /// Starts again at the first row.
  virtual std::unique_ptr<Decoder> open(const ImageOptions& options) = 0;

  /// Of an array, once it is known.
  std::optional<Scale> scale_;

 private:
  std::unique_ptr<Decoder> open_cropped(Channel channel);

  ImageOptions options_;
  Rect stored_size_;
  std::optional<std::uint32_t> key_;
};

/// Alpha says by itself what is empty, so it overrules a file's own no-data value, but not the caller's.
inline bool heeds_no_data(const ImageOptions& options, Channel taken) {
  return taken != Channel::alpha || options.no_data;
}

}  // namespace isohull::detail
