#include "shapes/postponed_polygons.hpp"

#include "geometry/digest.hpp"

namespace isohull::detail {

std::vector<Identified<Polygon>> identify_polygons(const Pieces& pieces) {
  std::vector<Identified<Polygon>> polygons;
  polygons.reserve(pieces.pieces.size());
  const Vertex* points = pieces.points.data();
  for (const Pieces::Piece& piece : pieces.pieces) {
    const Polygon polygon = piece.with(points);
    polygons.push_back({digest(polygon), polygon});
    points += piece.size;
  }
  return polygons;
}

PostponedPolygons::PostponedPolygons(const Request& request, const TileInputs& inputs, Place place,
                                     bool has_solid_corner)
    : request_(request), place_(place), has_solid_corner_(has_solid_corner) {
  request_.field = request_.surroundings.samples = {};
  if (request.options.with_materials) owners_of_materials_ = inputs;
}

const PostponedPolygons::Cut& PostponedPolygons::of(const Outlines& outlines) const {
  return cut_.get([&] {
    Outlines in_tile;
    in_tile.append(outlines);
    for (Vertex& point : in_tile.points) point = point - place_.offset;
    Cut cut;
    std::make_unique<TileBaker>()->cut_polygons(request_, place_.cells, place_.tile, in_tile,
                                                has_solid_corner_, cut.batch);
    for (Vertex& point : cut.batch.pieces.points) point = point + place_.offset;
    cut.polygons = identify_polygons(cut.batch.pieces);
    return cut;
  });
}

}  // namespace isohull::detail
