/// @file
/// The colours of a world's ground. See docs/worlds.md.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

namespace isohull {

/// A colour with straight alpha, which means that the others are not multiplied by it.
struct Rgba {
  /// Whether all four bytes are equal.
  bool operator==(const Rgba&) const = default;

  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;
  std::uint8_t alpha = 0;
};

/// A material with a name and a colour, as a recipe lists them.
struct NamedMaterial {
  std::uint8_t id = 0;  ///< What samples and shapes hold.
  std::string name;
  Rgba colour;  ///< Of ground that was given no other.
};

/// A borrowed view of a picture, with four bytes a pixel in the order of `Rgba`. As an optional argument, one
/// without pixels means none.
struct Colours {
  const std::uint8_t* rgba = nullptr;  ///< The top left pixel.
  int width = 0;                       ///< px
  int height = 0;                      ///< px
  /// From a row to the one below it, in bytes. It may be negative, and 0 means rows without padding.
  std::ptrdiff_t stride = 0;
};

}  // namespace isohull
