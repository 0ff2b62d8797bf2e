#include "shapes/tile_shapes.hpp"

#include <limits>

#include "bake/option_values.hpp"
#include "geometry/digest.hpp"
#include "tiles/tile_data.hpp"

namespace isohull::detail {
namespace {

void list_shapes(const Layout& layout, TileShapes& shapes) {
  const ShapeBatch& batch = shapes.batch;
  shapes.baked_polygons = identify_polygons(batch.pieces);
  if (batch.triangles.entries.empty()) return;
  assert(batch.triangles.entries.size() == 1);
  Triangles triangles;
  batch.triangles.write(layout.tile_size(), &triangles);
  shapes.triangles.push_back({digest(triangles), triangles});
}

/// Makes the tile a field of its own, with the first column and row of the next tiles if the world has them.
Request request_for(const TileWorkshop& workshop, const Layout& layout, TileCoord tile,
                    const TileInputs& inputs, TileBaker& baker) {
  const Range read = layout.read_by(tile);
  const Range traced = layout.square_of(tile).grown(0, 1) & read;
  const Field wide = join_samples(layout, tile, inputs, read, baker.samples);
  const auto left = static_cast<int>(traced.left - read.left);
  const auto top = static_cast<int>(traced.top - read.top);
  const Field field(baker.samples.data() + top * wide.row_stride() + left, static_cast<int>(traced.width()),
                    static_cast<int>(traced.height()), wide.row_stride());
  Request request(workshop.kernels, field, layout.options().shapes);
  if (request.limits && workshop.body_extent > 0)
    request.limits.emplace(request.options.pixels_per_meter, workshop.body_extent);
  request.surroundings = {wide, left, top, request.rule};
  if (request.options.with_materials) request.materials = materials_of(layout, inputs);
  return request;
}

std::uint64_t digest_of_points(const Outlines& outlines) {
  if (outlines.points.empty()) return 0;
  return digest(digest(0, std::as_bytes(std::span(outlines.paths))),
                std::as_bytes(std::span(outlines.points)));
}

bool has_inner_materials(const TileShapes& shapes, const MaterialView& materials, Vertex offset) {
  if (shapes.postponed) return false;  // Finding out would take longer than baking the tile.
  return std::ranges::all_of(shapes.baked_polygons, [&](const Identified<Polygon>& each) {
    return has_surface(each.shape) ||
           each.shape.material == material_under(each.shape.points, materials, offset);
  });
}

/// Whether the shapes were made of these outlines, moved by `offset`. Without any, that says too little.
bool has_outlines(const TileShapes& shapes, const Outlines& outlines, Vertex offset) {
  const Outlines& own = shapes.batch.chains.outlines();
  const auto is_same = [&](Span own_path, Span path) {
    return std::ranges::equal(own.view(own_path), outlines.view(path), {}, {},
                              [&](Vertex point) { return point + offset; });
  };
  return !outlines.paths.empty() && std::ranges::equal(own.paths, outlines.paths, is_same) &&
         std::ranges::equal(own.chain_only_points, outlines.chain_only_points) &&
         std::ranges::equal(own.materials, outlines.materials);
}

Emit without(Emit lists, Emit unwanted) {
  return static_cast<Emit>(static_cast<unsigned>(lists) & ~static_cast<unsigned>(unwanted));
}

Vertex tiles_to_units(const Layout& layout, TileCoord tile) {
  return {tile.column * layout.tile_size() * units_per_pixel,
          tile.row * layout.tile_size() * units_per_pixel};
}

std::uint64_t digest_of_options(const Options& options) {
  constexpr double unset = std::numeric_limits<double>::quiet_NaN();
  std::array<double, option_count> numbers{};
  std::size_t next = 0;
  visit_options(
      [&](const OptionRow&, const auto& value) { numbers[next++] = option_number(value).value_or(unset); },
      options);
  return digest(0, std::as_bytes(std::span(numbers)));
}

}  // namespace

PolygonBoxes::PolygonBoxes(std::span<const Identified<Polygon>> polygons) {
  boxes.reserve(polygons.size());
  for (const Identified<Polygon>& polygon : polygons) boxes.push_back(bounding_box(polygon.shape.points));
}

std::span<const Identified<Polygon>> TileShapes::polygons() const {
  return postponed ? postponed->of(batch.chains.outlines()).polygons : baked_polygons;
}

std::span<const Identified<Polygon>> TileShapes::known_polygons() const {
  return are_polygons_known() ? polygons() : std::span<const Identified<Polygon>>();
}

DropCount TileShapes::dropped() const {
  DropCount all = batch.dropped;
  if (postponed) all += postponed->of(batch.chains.outlines()).batch.dropped;
  return all;
}

std::uint64_t recipe_of(const Layout& layout, TileCoord tile, const TileInputs& inputs) {
  const auto& [bounds, shapes] = layout.options();
  const std::array place{tile.column, tile.row, bounds.x, bounds.y, bounds.width, bounds.height};
  std::array<std::uint64_t, input_offsets.size()> contents{};
  for (std::size_t input = 0; input < input_count(layout); ++input)
    contents[input] = TileData::digest_of(inputs[input]);
  return digest(digest(digest_of_options(shapes), std::as_bytes(std::span(place))),
                std::as_bytes(std::span(contents)));
}

/// Every stage gives the same answer wherever a tile lies, so it is baked as a field of its own and then
/// moved.
std::shared_ptr<const TileShapes> bake_tile(const TileWorkshop& workshop, const Layout& layout,
                                            TileCoord tile, const TileInputs& inputs,
                                            std::shared_ptr<const TileShapes> earlier, Emit wanted) {
  const int size = layout.tile_size();
  const auto baker = workshop.bakers.lease();
  Request request = request_for(workshop, layout, tile, inputs, *baker);
  const Field& field = request.field;
  const CellRect cells{tile.column == layout.tiles().left ? -1 : 0, tile.row == layout.tiles().top ? -1 : 0,
                       std::min(field.width(), size), std::min(field.height(), size)};
  const Vertex offset = tiles_to_units(layout, tile);

  DropCount dropped;
  const Outlines& outlines = baker->outline(request, cells, dropped);
  const std::uint64_t unfitted_digest = digest_of_points(baker->unfitted_outline());
  if (earlier && earlier->dropped_from_outline == dropped && earlier->unfitted_digest == unfitted_digest &&
      has_outlines(*earlier, outlines, offset) &&
      (!request.options.with_materials || has_inner_materials(*earlier, request.materials, offset))) {
    return earlier;
  }

  auto shapes = std::make_shared<TileShapes>();
  shapes->tile = tile;
  shapes->unfitted_digest = unfitted_digest;
  ShapeBatch& batch = shapes->batch;
  batch.reset(request);
  batch.dropped = shapes->dropped_from_outline = dropped;
  shapes->is_corner_solid = is_corner_solid(request, cells);
  if (request.emits(Emit::polygons) && !has(wanted, Emit::polygons) && !outlines.paths.empty()) {
    shapes->postponed = std::make_unique<PostponedPolygons>(
        request, inputs, PostponedPolygons::Place{tile, cells, offset}, shapes->is_corner_solid);
    request.options.emit = without(request.options.emit, Emit::polygons);
  }
  baker->make_shapes(request, cells, tile, batch);
  if (!request.emits(Emit::chains)) {
    DropCount of_chains_that_nobody_gets;
    batch.chains.add(outlines, tile, of_chains_that_nobody_gets);
  }
  shapes->borders = {outlines, size, request.limits ? request.limits->shortest_edge() : 0};
  for (Buffer<Vertex>* points : {&batch.pieces.points, &batch.chains.points(), &batch.triangles.points}) {
    for (Vertex& point : *points) point = point + offset;
  }
  batch.chains.index_fragments();
  list_shapes(layout, *shapes);
  return shapes;
}

std::shared_ptr<const TileShapes> move_solid_tile(const Layout& layout, const TileShapes& solid,
                                                  TileCoord tile, std::uint8_t material) {
  auto shapes = std::make_shared<TileShapes>();
  shapes->tile = tile;
  ShapeBatch& batch = shapes->batch;
  batch.pieces.points.append(solid.batch.pieces.points);
  for (const Pieces::Piece& piece : solid.batch.pieces.pieces)
    batch.pieces.pieces.push_back({piece.edges, tile, piece.size, material});
  for (const auto& [id, triangles] : solid.triangles) {
    batch.triangles.append(triangles);
    batch.triangles.entries.back().tile = tile;
  }
  const Vertex offset = tiles_to_units(layout, {tile.column - solid.tile.column, tile.row - solid.tile.row});
  for (Buffer<Vertex>* points : {&batch.pieces.points, &batch.triangles.points}) {
    for (Vertex& point : *points) point = point + offset;
  }
  list_shapes(layout, *shapes);
  return shapes;
}

}  // namespace isohull::detail
