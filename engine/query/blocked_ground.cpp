#include "query/blocked_ground.hpp"

#include "query/points.hpp"

namespace isohull::detail {
namespace {

/// The first row or column whose centre is at `place` or beyond.
std::int64_t first_centre_from(std::int32_t place) {
  return -pixel_of(0.5 - static_cast<double>(place) / units_per_pixel);
}

/// Sets the bits of the centres in `part` that are inside the tile's shapes. The side of the tile's corner is
/// known, and it changes down the left seam wherever a fragment ends there, and along a row at each edge.
void draw_shapes(const ShapeStore::Baked& baked, Range square, Range part, BitPlane& inside) {
  inside.reset(part);
  const auto flip_rows_from = [&](std::int64_t top) {
    for (std::int64_t y = std::max(top, part.top); y < part.bottom; ++y) inside.flip(part.left, y);
  };
  if (baked.is_corner_solid) flip_rows_from(part.top);
  const Outlines& outlines = baked.shapes->batch.chains.outlines();
  const std::int32_t left_seam = sample_centre(static_cast<int>(square.left));
  for (const Span path : outlines.paths) {
    for (const Vertex end : {outlines.points[path.first], outlines.points[path.last]}) {
      if (end.x == left_seam && !outlines.is_ring(path)) flip_rows_from(first_centre_from(end.y));
    }
    for (std::uint32_t index = path.first; index < path.last; ++index) {
      const auto [high, low] = std::minmax(outlines.points[index].y, outlines.points[index + 1].y);
      const Point from = outlines.points[index].pixels();
      const Point to = outlines.points[index + 1].pixels();
      const std::int64_t bottom = std::min(first_centre_from(low), part.bottom);
      for (std::int64_t y = std::max(first_centre_from(high), part.top); y < bottom; ++y) {
        const double x = from.x + (to.x - from.x) * (static_cast<double>(y) + 0.5 - from.y) / (to.y - from.y);
        const auto columns_before =
            static_cast<std::int64_t>(std::max(x + 0.5 - static_cast<double>(part.left), 0.0));
        if (columns_before < part.width()) inside.flip(part.left + columns_before, y);
      }
    }
  }
  inside.fill_between_flips();
}

}  // namespace

BitPlane blocked_samples(const Layout& layout, const SampleStore& store, const ShapeStore& shapes,
                         Range window) {
  const Range world = layout.samples();
  BitPlane blocked;
  blocked.reset(window);
  blocked.set(window & Range{window.left, window.top, world.left, window.bottom});
  blocked.set(window & Range{world.right, window.top, window.right, window.bottom});
  blocked.set(window & Range{window.left, world.bottom, window.right, window.bottom});
  const Kernels& kernels = *find_kernels(Isa::automatic);
  BitPlane of_tile;
  layout.tiles_of(window).for_each_tile([&](TileCoord tile) {
    const Range square = layout.square_of(tile);
    const Range part = square & window & world;
    const Tile* content = store.find(tile);
    const ShapeStore::Baked& baked = shapes.shown()[tile].baked;
    if (content == nullptr || (content->is_uniform() && layout.is_solid(content->sample(0, 0))) ||
        (!baked.shapes && baked.is_corner_solid)) {
      return blocked.set(part);
    }
    if (const TileData* data = TileData::of(*content)) {
      const TilePlanes& planes = data->planes;
      of_tile.classify(kernels, layout, part,
                       &planes.samples[planes.index(part.left - square.left, part.top - square.top)],
                       planes.size);
      blocked.include(of_tile);
    }
    if (!baked.shapes) return;
    draw_shapes(baked, square, part, of_tile);
    blocked.include(of_tile);
  });
  return blocked;
}

}  // namespace isohull::detail
