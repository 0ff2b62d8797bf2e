// What the sandbox's ground is made of. Any other number in a map behaves as earth.
#pragma once

#include <isohull/colours.hpp>
#include <isohull/physics.hpp>

namespace sandbox {

inline constexpr std::uint8_t earth = 0;
inline constexpr std::uint8_t ice = 1;
inline constexpr std::uint8_t rock = 2;

inline isohull::MaterialTable material_table() {
  return {{earth, {.friction = 0.7F, .density = 1}},
          {ice, {.friction = 0.005F, .density = 0.6F}},
          {rock, {.friction = 1, .density = 3, .strength = 8}}};
}

/// That of new ground.
inline isohull::Rgba colour_of(std::uint8_t material) {
  if (material == ice) return {176, 224, 250, 255};
  return material == rock ? isohull::Rgba{138, 148, 163, 255} : isohull::Rgba{156, 108, 62, 255};
}

inline const char* name_of(std::uint8_t material) {
  if (material == ice) return "ice";
  return material == rock ? "rock" : "earth";
}

}  // namespace sandbox
