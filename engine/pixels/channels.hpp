// Takes one channel out of decoded rows, so that a whole colour image is never held.
#pragma once

#include "pixels/rows.hpp"

namespace isohull::detail {

/// Whether no pixel of the row is at all transparent.
bool is_opaque(const PixelForm& form, const void* row);

/// A grey picture that has been through a lossy format strays less than this from grey.
inline constexpr double faint_tint = 1.0 / 16;

/// Whether any pixel's red, green and blue differ by more than this share of white.
bool has_colour(const PixelForm& form, const void* row, double tolerance = faint_tint);

/// Which of a pixel's values the channel is, unless it must be worked out. `channel` is not `automatic`.
std::optional<std::size_t> index_of(const PixelForm& form, Channel channel);

/// Writes the row's samples, in the form's type. `channel` is not `automatic`.
void pick_channel(const PixelForm& form, Channel channel, const void* row, void* samples);

/// Takes a decoder's samples row by row. `Channel::automatic` is luma until a pixel is not opaque, and alpha
/// from that row on.
class ChannelChoice {
 public:
  explicit ChannelChoice(Channel wanted)
      : is_open_(wanted == Channel::automatic), channel_(is_open_ ? Channel::luma : wanted) {}

  void take_row(Decoder& decoder, void* samples);
  /// That of the latest row.
  Channel channel() const { return channel_; }
  /// Whether it took the luma of colours without being asked to.
  bool is_colourful() const { return is_colourful_; }

 private:
  bool is_open_;
  Channel channel_;
  bool is_colourful_ = false;
};

}  // namespace isohull::detail
