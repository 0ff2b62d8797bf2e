// Cutting convex polygons is most of the work in a ragged tile, and a game on chains never looks at them. So
// a bake can leave that to whoever first lists them.
#pragma once

#include "bake/tile_baker.hpp"
#include "geometry/on_demand.hpp"
#include "shapes/tile_inputs.hpp"

namespace isohull::detail {

/// The polygons of the pieces, with their ids. They refer to the pieces' points.
std::vector<Identified<Polygon>> identify_polygons(const Pieces& pieces);

class PostponedPolygons {
 public:
  struct Cut {
    ShapeBatch batch;
    std::vector<Identified<Polygon>> polygons;
  };

  /// Where the tile is. It is baked as a field of its own, and then moved by `offset`.
  struct Place {
    TileCoord tile;
    CellRect cells;
    Vertex offset;
  };

  /// `inputs` are the tiles that the request's materials lie in.
  PostponedPolygons(const Request& request, const TileInputs& inputs, Place place, bool has_solid_corner);

  /// The first call cuts them, exactly as the bake would have. `outlines` are the tile's, in the world.
  const Cut& of(const Outlines& outlines) const;
  /// Null until then.
  const Cut* peek() const { return cut_.peek(); }

 private:
  /// Its samples are gone.
  Request request_;
  TileInputs owners_of_materials_;
  Place place_;
  bool has_solid_corner_;
  OnDemand<Cut> cut_;
};

}  // namespace isohull::detail
