// Readies RGBA pixels for Godot's textures.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "isohull/colours.hpp"

namespace isohull::godot {

inline constexpr std::size_t texel_bytes = sizeof(Rgba);
inline constexpr std::size_t alpha_offset = offsetof(Rgba, alpha);

inline bool has_visible_texel(std::span<const std::uint8_t> rgba) {
  for (std::size_t alpha = alpha_offset; alpha < rgba.size(); alpha += texel_bytes) {
    if (rgba[alpha] != 0) return true;
  }
  return false;
}

/// Gives each clear texel the colour of a visible one beside it. Godot filters colours without weighing them
/// by their alpha, so the ground would otherwise get a dark rim.
inline void spread_colours(std::span<std::uint8_t> rgba, std::size_t width) {
  const std::size_t row_bytes = width * texel_bytes;
  const auto is_visible = [&](std::size_t texel) {
    return texel < rgba.size() && rgba[texel + alpha_offset] != 0;
  };
  for (std::size_t texel = 0; texel < rgba.size(); texel += texel_bytes) {
    if (is_visible(texel)) continue;
    // Those before the first wrap round to numbers past the last.
    for (const std::size_t beside :
         {texel + row_bytes, texel - row_bytes, texel + texel_bytes, texel - texel_bytes}) {
      if (!is_visible(beside)) continue;
      std::copy_n(&rgba[beside], alpha_offset, &rgba[texel]);
      break;
    }
  }
}

}  // namespace isohull::godot
