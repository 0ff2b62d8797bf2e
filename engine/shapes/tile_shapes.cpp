#include "shapes/tile_shapes.hpp"

#include <limits>

#include "bake/option_values.hpp"
#include "geometry/digest.hpp"
#include "tiles/tile_data.hpp"

namespace isohull::detail {
namespace {

void list_polygons(TileShapes& shapes) {
  const Vertex* points = shapes.batch.pieces.points.data();
  shapes.polygons.reserve(shapes.batch.pieces.pieces.size());
  for (const Pieces::Piece& piece : shapes.batch.pieces.pieces) {
    const Polygon polygon{{points, piece.size}, piece.edges, piece.tile};
    shapes.polygons.push_back({digest(polygon), polygon});
    points += piece.size;
  }
}

/// Copies as many of a tile's top left samples as `part` has.
void copy_corner(const Tile& tile, Range part, std::uint8_t* out, std::ptrdiff_t stride) {
  const std::int64_t width = part.width();
  if (tile.is_uniform()) {
    const std::uint8_t sample = tile.sample(0, 0);
    for (std::int64_t y = 0; y < part.height(); ++y) std::fill_n(out + y * stride, width, sample);
    return;
  }
  const std::uint8_t* rows = TileData::of(tile)->planes.samples.data();
  const std::ptrdiff_t row_stride = tile.size();
  for (std::int64_t y = 0; y < part.height(); ++y) {
    if (width == 1) {  // The column from the next tile, for which a call would cost most of the time.
      out[y * stride] = rows[y * row_stride];
    } else {
      std::copy_n(rows + y * row_stride, width, out + y * stride);
    }
  }
}

/// The tile's samples, with the first column and row of the next tiles if the world has them.
Field join_inputs(const Layout& layout, TileCoord tile, const TileInputs& inputs,
                  Buffer<std::uint8_t>& samples) {
  const int size = layout.tile_size();
  const Rect window = (layout.square_of(tile).grown(0, 1) & layout.samples()).to_rect();
  samples.resize(static_cast<std::size_t>(Range::of(window).count()));
  for (std::size_t input = 0; input < inputs.size(); ++input) {
    const TileCoord corner = input_of({0, 0}, input);
    const Range part = Range::at(corner.column * size, corner.row * size).grown(0, size - 1) &
                       Range{0, 0, window.width, window.height};
    if (!part.is_empty())
      copy_corner(inputs[input], part, samples.data() + part.top * window.width + part.left, window.width);
  }
  return {samples.data(), window.width, window.height};
}

/// Whether the shapes were made of these outlines, moved by `offset`. Without any, that says too little.
bool has_outlines(const TileShapes& shapes, const Outlines& outlines, Vertex offset) {
  const Outlines& own = shapes.batch.chains.outlines();
  const auto is_same = [&](Span own_path, Span path) {
    return std::ranges::equal(own.view(own_path), outlines.view(path), {}, {},
                              [&](Vertex point) { return point + offset; });
  };
  return !outlines.paths.empty() && std::ranges::equal(own.paths, outlines.paths, is_same) &&
         std::ranges::equal(own.chain_only_points, outlines.chain_only_points);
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

std::uint64_t recipe_of(const Layout& layout, TileCoord tile, const TileInputs& inputs) {
  const auto& [bounds, shapes] = layout.options();
  const auto content = [&](std::size_t input) {
    return static_cast<std::int64_t>(TileData::digest_of(inputs[input]));
  };
  const auto values =
      std::to_array<std::int64_t>({content(0), content(1), content(2), content(3), tile.column, tile.row,
                                   bounds.x, bounds.y, bounds.width, bounds.height});
  return digest(digest_of_options(shapes), std::as_bytes(std::span(values)));
}

/// Every stage gives the same answer wherever a tile lies, so it is baked as a field of its own and then
/// moved.
std::shared_ptr<const TileShapes> bake_tile(const TileWorkshop& workshop, const Layout& layout,
                                            TileCoord tile, const TileInputs& inputs,
                                            std::shared_ptr<const TileShapes> earlier) {
  const int size = layout.tile_size();
  const auto baker = workshop.bakers.lease();
  const Field field = join_inputs(layout, tile, inputs, baker->samples);
  const Request request(workshop.kernels, field, layout.options().shapes);
  const CellRect cells{tile.column == layout.tiles().left ? -1 : 0, tile.row == layout.tiles().top ? -1 : 0,
                       std::min(field.width(), size), std::min(field.height(), size)};
  const Vertex offset = tiles_to_units(layout, tile);

  DropCount dropped;
  const Outlines& outlines = baker->outline(request, cells, dropped);
  if (earlier && earlier->dropped_from_outline == dropped && has_outlines(*earlier, outlines, offset))
    return earlier;

  auto shapes = std::make_shared<TileShapes>();
  ShapeBatch& batch = shapes->batch;
  batch.reset(request);
  batch.dropped = shapes->dropped_from_outline = dropped;
  baker->make_shapes(request, cells, tile, batch);
  if (!request.emits(Emit::chains)) {
    DropCount of_chains_that_nobody_gets;
    batch.chains.add(outlines, tile, of_chains_that_nobody_gets);
  }
  shapes->is_corner_solid = is_corner_solid(request, cells);
  shapes->borders = {outlines, size, request.limits ? request.limits->shortest_edge() : 0};
  for (Buffer<Vertex>* points : {&batch.pieces.points, &batch.chains.points()}) {
    for (Vertex& point : *points) point = point + offset;
  }
  batch.chains.index_fragments();
  list_polygons(*shapes);
  return shapes;
}

std::shared_ptr<const TileShapes> move_solid_tile(const Layout& layout, const TileShapes& solid,
                                                  TileCoord tile) {
  const TileCoord from = solid.polygons[0].shape.tile;
  const Vertex offset = tiles_to_units(layout, {tile.column - from.column, tile.row - from.row});
  auto shapes = std::make_shared<TileShapes>();
  for (const Vertex point : solid.batch.pieces.points) shapes->batch.pieces.points.push_back(point + offset);
  for (const Pieces::Piece& piece : solid.batch.pieces.pieces)
    shapes->batch.pieces.pieces.push_back({piece.edges, tile, piece.size});
  list_polygons(*shapes);
  return shapes;
}

}  // namespace isohull::detail
