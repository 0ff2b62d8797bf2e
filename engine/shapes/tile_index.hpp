#pragma once

#include "geometry/edge_tree.hpp"
#include "isohull/world.hpp"

namespace isohull::detail {

/// What speeds up the queries in a tile that has many edges.
struct TileIndex {
  TileIndex(const Outlines& outlines, std::span<const Identified<Polygon>> polygons) : edges(outlines) {
    polygon_boxes.reserve(polygons.size());
    for (const Identified<Polygon>& polygon : polygons)
      polygon_boxes.push_back(bounding_box(polygon.shape.points));
  }

  EdgeTree edges;
  std::vector<Box> polygon_boxes;
};

}  // namespace isohull::detail
