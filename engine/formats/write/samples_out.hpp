// Pictures inside other files.
#pragma once

#include "formats/decode/image_file.hpp"
#include "isohull/colours.hpp"
#include "pixels/image.hpp"

namespace isohull::detail {

std::string base64(std::string_view bytes);

/// The image as base64 of a PNG, scaled down if it would be over `largest_embedded_png` and `may_shrink` is
/// set.
std::string embedded_png(const Image& image, bool may_shrink);

/// Grey or RGB bytes as a PNG, or nothing if libpng cannot write an image of that size.
std::string encode_png(const std::uint8_t* pixels, int width, int height, bool is_colour);
/// The same for indices into 256 colours.
std::string encode_indexed_png(const std::uint8_t* indices, int width, int height,
                               std::span<const Rgba, 256> palette);

}  // namespace isohull::detail
