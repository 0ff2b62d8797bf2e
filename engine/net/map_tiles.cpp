#include "edit/colouring.hpp"
#include "edit/painting.hpp"
#include "isohull/net.hpp"
#include "tiles/sample_store.hpp"

namespace isohull {

using namespace detail;

namespace {

Range range_of(const Field& field) { return {0, 0, field.width(), field.height()}; }

}  // namespace

Result<Tile> MapTiles::read(TileCoord tile) {
  return guarded([&] {
    require(check_bytes(samples_, materials_));
    require(check_colours(samples_, colours_));
    const Layout layout = require(Layout::make(options_));
    const Tile empty = require(normalised(layout, tile, Tile(layout.emptiest())));
    TilePlanes planes = TileData::unpack(empty, layout.tile_size());
    paste_picture(layout, samples_, materials_, colours_, range_of(samples_), layout.square_of(tile), planes);
    return normalised(layout, tile, std::move(planes));
  });
}

Result<std::vector<TileCoord>> MapTiles::stored_tiles(Rect area) {
  return guarded([&] {
    const Layout layout = require(Layout::make(options_));
    const Range covered = layout.tiles_of(Range::of(area)) & layout.tiles_of(range_of(samples_));
    require(check_tile_count(covered));
    std::vector<TileCoord> tiles;
    covered.for_each_tile([&](TileCoord tile) { tiles.push_back(tile); });
    return tiles;
  });
}

}  // namespace isohull
