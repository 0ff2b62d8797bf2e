// A tile's shapes as bytes. They are relative to its corner, so equal tiles give equal bytes, and no shapes
// give none.
#pragma once

#include "shapes/tile_window.hpp"
#include "store/bytes.hpp"

namespace isohull::detail::store {

std::string encode_shapes(const Layout& layout, TileCoord tile, const FinishedTile& finished);

/// Appends the shapes to `out`, with a block of its own for their vertices.
void decode_shapes(const Layout& layout, TileCoord tile, Reader bytes, GeometryStorage& out);

/// The shapes of uniform tiles that need no block.
class PlainShapes {
 public:
  PlainShapes(const TileWorkshop& workshop, const Layout& layout);

  std::string_view of(const Tile& uniform) const {
    if (!layout_.is_solid(uniform.sample(0, 0))) return {};
    return solid_[layout_.options().shapes.with_materials ? uniform.material(0, 0) : 0];
  }

 private:
  const Layout& layout_;
  std::vector<std::string> solid_;  ///< By material.
};

}  // namespace isohull::detail::store
