// Decoders that read another, and change its rows as `ImageOptions` ask.
#pragma once

#include <array>

#include "pixels/scale.hpp"

namespace isohull::detail {

/// The size of the picture once it is turned.
Rect upright_area(const PixelForm& form);

/// `upright` must lie within that area, or this throws.
std::unique_ptr<Decoder> crop_rows(std::unique_ptr<Decoder> source, Rect upright);

/// Gives an array the white that its values tell.
std::unique_ptr<Decoder> apply_scale(std::unique_ptr<Decoder> source, Scale scale);

/// A pixel is missing if its red, green or blue has this value, where `channel` is that colour, and else if
/// all of its colours have.
std::unique_ptr<Decoder> mark_no_data(std::unique_ptr<Decoder> source, double value,
                                      Channel channel = Channel::luma);

/// A pixel is missing where the mask, which must have the source's size and one channel of bytes, is 0.
std::unique_ptr<Decoder> apply_mask(std::unique_ptr<Decoder> source, std::unique_ptr<Decoder> mask);

/// A colour in a file's own values.
struct StoredColour {
  std::array<double, 3> rgb{};
  /// How far a value may be from it. Nothing matches if this is negative.
  double tolerance = 0;
};

StoredColour stored_colour(const PixelForm& form, std::uint32_t rgb);
/// Unset if nothing matches it.
std::optional<std::uint32_t> to_rgb(const PixelForm& form, const StoredColour& colour);
/// That of the upright picture's top left pixel. One that is fully transparent has no colour.
StoredColour corner_colour(Decoder& unread);

/// Gives bytes: 0 for the key, and else the pixel's alpha.
std::unique_ptr<Decoder> apply_key(std::unique_ptr<Decoder> source, const StoredColour& key);

/// Gives one channel of indices, or if the options list solid or empty ones, bytes of 255 and 0. It throws at
/// a pixel that is not grey.
std::unique_ptr<Decoder> take_indices(std::unique_ptr<Decoder> source, const ImageOptions& options);

}  // namespace isohull::detail
