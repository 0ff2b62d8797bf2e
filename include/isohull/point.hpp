/// @file
/// The kinds of coordinates: free points, exact baked vertices, and whole pixels.
#pragma once

#include <cstdint>

namespace isohull {

/// A position or a direction. It is in px, with y down, unless a call says otherwise.
struct Point {
  double x = 0;
  double y = 0;

  friend bool operator==(const Point&, const Point&) = default;
};

/// Baked coordinates are whole multiples of 1 / `units_per_pixel` px.
inline constexpr int units_per_pixel = 256;

/// A baked position, in 256ths of a pixel from the field's top left corner, with y down.
struct Vertex {
  std::int32_t x;
  std::int32_t y;

  /// The position in pixels, exactly.
  Point pixels() const {
    return {static_cast<double>(x) / units_per_pixel, static_cast<double>(y) / units_per_pixel};
  }

  friend bool operator==(const Vertex&, const Vertex&) = default;
};

/// Whole pixels, and so a rectangle of samples. (`x`, `y`) is its top left corner.
struct Rect {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  friend bool operator==(const Rect&, const Rect&) = default;
};

}  // namespace isohull
