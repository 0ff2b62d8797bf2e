// Copies an image into the module's memory, as one channel. It throws a Failure for a bad one.
#pragma once

#include "formats/decode/decoder.hpp"
#include "from_js.hpp"
#include "geometry/buffer.hpp"

namespace isohull::js {

/// In the order of `Channel`, up to the ones that need a file.
inline constexpr std::array<Word, 6> channel_names{"auto", "alpha", "luma", "red", "green", "blue"};

/// Which part of a pixel is the sample.
struct Reading {
  Reading() = default;
  /// Takes "channel" and "key".
  explicit Reading(Settings& settings);

  Channel channel = Channel::automatic;
  std::optional<ColourKey> key;
  /// As for sprites: `automatic` takes the alpha of RGBA even if all of it is opaque.
  bool prefers_alpha = false;
};

class Samples {
 public:
  /// Gives an empty field.
  Samples() = default;
  explicit Samples(Value image, const Reading& reading = {});
  /// The same, but empty if the image is missing.
  static Samples if_any(Value image) { return image.is_missing() ? Samples() : Samples(image); }

  Field field() const;
  /// The one that was taken. Data that has only one counts as luma.
  Channel channel() const { return channel_; }

 private:
  void read_pixels(Value data, const Reading& reading);

  detail::PixelForm form_;
  Channel channel_ = Channel::luma;
  detail::Buffer<std::uint8_t> bytes_;
};

/// What `ImageOptions` of src/types.ts holds.
struct ImageSettings {
  explicit ImageSettings(Settings& settings, Options defaults = {});

  Reading reading;
  Samples materials;
  Options options;
};

}  // namespace isohull::js
