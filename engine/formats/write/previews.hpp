// The pictures of `to_svg` and `to_png`, for contact sheets. They are enlarged by a whole factor, as far as
// `wanted_side` px allows.
#pragma once

#include <cmath>

#include "formats/write/shape_parts.hpp"
#include "isohull/io.hpp"

namespace isohull::detail {

/// How many px shapes may reach past their area.
inline int overhang_of(const Geometry& geometry) {
  return geometry.options().grow > 0 ? static_cast<int>(std::ceil(geometry.options().grow)) + 1 : 0;
}

/// Row by row.
struct ColourPicture {
  int width = 0;
  int height = 0;
  std::vector<Colour> pixels{};
};

/// `png` is the backdrop in base64, and `extra` is elements to draw on top. Either may be empty.
std::string draw_svg(const Geometry& geometry, std::string_view png, int wanted_side, std::string_view extra);
std::string draw_png(const Geometry& geometry, const ColourPicture& backdrop, int wanted_side);

}  // namespace isohull::detail
