// What a PNG file says before its pixels, read by libpng.
#pragma once

#include <array>
#include <climits>
#include <cstdio>

#include "pixels/rows.hpp"

namespace isohull::detail {

struct PngHeader {
  using Colour = std::array<std::uint8_t, rgba_size>;

  /// It reads from the file's start.
  static PngHeader read(std::FILE* file, Warnings& warnings);

  /// The bytes that so many pixels take in the file.
  std::size_t size_of_row(std::size_t pixels) const {
    return (pixels * channels * depth + CHAR_BIT - 1) / CHAR_BIT;
  }

  std::uint32_t width = 0;
  std::uint32_t height = 0;
  /// As they are stored: an index into the palette is one channel.
  std::size_t channels = 1;
  /// The bits of each.
  std::size_t depth = CHAR_BIT;
  bool is_interlaced = false;
  bool has_palette = false;
  /// Entries that the file leaves out are black, and opaque.
  std::array<Colour, UINT8_MAX + 1> palette{};
  /// Whether it has a tRNS chunk, which gives the palette's alpha or else `clear_colour`.
  bool has_transparency = false;
  /// Grey uses the first value.
  std::array<std::uint16_t, 3> clear_colour{};
  /// Where the first IDAT chunk starts.
  std::uint64_t data_position = 0;
};

}  // namespace isohull::detail
