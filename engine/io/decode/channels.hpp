// Takes one channel out of decoded rows, so that a whole colour image is never held.
#pragma once

#include "io/decode/decoder.hpp"

namespace isohull::detail {

/// Whether no pixel of the row is at all transparent.
bool is_opaque(const PixelForm& form, const void* row);

/// Writes the row's samples, in the form's type. `channel` is not `automatic`.
void pick_channel(const PixelForm& form, Channel channel, const void* row, void* samples);

}  // namespace isohull::detail
