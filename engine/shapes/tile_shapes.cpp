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
  const auto width = static_cast<std::size_t>(part.width());
  for (int y = 0; y < part.height(); ++y, out += stride) {
    if (width == 1) {  // The column from the next tile, for which a copy would cost most of the time.
      *out = tile.sample(0, y);
    } else {
      TileData::copy_samples(tile, 0, y, {out, width});
    }
  }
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
                                            TileCoord tile, const TileInputs& inputs) {
  const int size = layout.tile_size();
  const Rect window = (layout.square_of(tile).grown(0, 1) & layout.samples()).to_rect();
  const auto baker = workshop.bakers.lease();
  Buffer<std::uint8_t>& samples = baker->samples;
  samples.resize(static_cast<std::size_t>(Range::of(window).count()));
  for (std::size_t input = 0; input < inputs.size(); ++input) {
    const TileCoord corner = input_of({0, 0}, input);
    const Range part = Range::at(corner.column * size, corner.row * size).grown(0, size - 1) &
                       Range{0, 0, window.width, window.height};
    if (!part.is_empty())
      copy_corner(inputs[input], part, samples.data() + part.top * window.width + part.left, window.width);
  }

  Options options = layout.options().shapes;
  options.emit = options.emit | Emit::chains;
  const Request request(workshop.kernels, Field(samples.data(), window.width, window.height), options);
  const CellRect cells{tile.column == layout.tiles().left ? -1 : 0, tile.row == layout.tiles().top ? -1 : 0,
                       std::min(window.width, size), std::min(window.height, size)};
  auto shapes = std::make_shared<TileShapes>();
  shapes->batch.reset(request);
  baker->bake(request, cells, tile, shapes->batch);
  const Vertex offset = tiles_to_units(layout, tile);
  for (Buffer<Vertex>* points : {&shapes->batch.pieces.points, &shapes->batch.chains.points()}) {
    for (Vertex& point : *points) point = point + offset;
  }
  shapes->batch.chains.index_fragments();
  list_polygons(*shapes);
  shapes->recipe = recipe_of(layout, tile, inputs);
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
