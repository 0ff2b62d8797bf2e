// The inside of a World.
#pragma once

#include "world/islands.hpp"
#include "world/shape_store.hpp"

namespace isohull {

Status check_tile_count(Range tiles);
Status check_size(Rect area);

struct World::State {
  State(const Layout& given, TileSource* source, TileSink* sink)
      : layout(given), samples(layout, source, sink), shapes(layout), islands(layout, samples) {}

  /// Lets `change(square, planes)` alter a loaded tile and return what it altered.
  template <class Change>
  Range change_tile(TileCoord tile, const Change& change) {
    TilePlanes planes = TileData::unpack(*samples.find(tile), layout.tile_size());
    const Range changed = change(layout.square_of(tile), planes) & layout.samples();
    if (changed.is_empty()) return {};
    samples.replace(tile, normalised(layout, tile, std::move(planes)), changed);
    return changed;
  }

  /// Loads the tiles in `area` that pass `is_touched(square)`, and only when all have loaded, changes each.
  template <class IsTouched, class Change>
  Result<Rect> change_tiles(Range area, const IsTouched& is_touched, const Change& change) {
    if (Status status = check_tile_count(layout.tiles_of(area)); !status) return status;
    std::vector<TileCoord> tiles;
    layout.tiles_of(area).for_each_tile([&](TileCoord tile) {
      if (is_touched(layout.square_of(tile))) tiles.push_back(tile);
    });
    for (const TileCoord tile : tiles) {
      if (Status status = samples.load(tile); !status) return status;
    }
    Range all;
    for (const TileCoord tile : tiles) all = all | change_tile(tile, change);
    return all.to_rect();
  }

  Layout layout;
  SampleStore samples;
  ShapeStore shapes;
  IslandFinder islands;
};

}  // namespace isohull
