#pragma once

#include "capi/image.hpp"
#include "isohull/sheets.hpp"

/// Shapes that were given out share them, so a bake replaces them instead of changing them.
struct IsohullSprites {
  std::shared_ptr<const isohull::Sprites> sprites;
};

namespace isohull::detail::capi {

inline const Sprites& sprites_of(const IsohullSprites* handle) { return *given(handle, "sprites").sprites; }

inline std::optional<SpriteGrid> grid_if_any(const IsohullGrid& grid) {
  if (grid.width == 0 && grid.height == 0 && grid.margin == 0 && grid.spacing == 0) return std::nullopt;
  return to_grid(grid);
}

}  // namespace isohull::detail::capi
