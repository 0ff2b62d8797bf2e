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

/// Writes the row's samples, in the form's type. `channel` is not `automatic`.
void pick_channel(const PixelForm& form, Channel channel, const void* row, void* samples);

}  // namespace isohull::detail
