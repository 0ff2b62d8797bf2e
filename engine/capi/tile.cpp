#include "capi/handles.hpp"

using namespace isohull;
using namespace isohull::detail;
using namespace isohull::detail::capi;

namespace {

std::size_t samples_of_tile(std::int32_t side) {
  constexpr std::int32_t largest_side = 4096;
  if (side < 1 || side > largest_side)
    fail(ErrorCode::invalid_argument, "a tile's side must be from 1 to 4096");
  return static_cast<std::size_t>(side) * static_cast<std::size_t>(side);
}

}  // namespace

IsohullStatus isohull_tile_create(IsohullTile** tile) {
  return create(tile, [] { return IsohullTile(); });
}

void isohull_tile_destroy(IsohullTile* tile) { delete tile; }

IsohullStatus isohull_tile_set_uniform(IsohullTile* tile, uint8_t sample, uint8_t material) {
  return call([&] { given(tile, "tile").tile = Tile(sample, material); });
}

IsohullStatus isohull_tile_set_samples(IsohullTile* tile, int32_t side, const uint8_t* samples,
                                       const uint8_t* materials) {
  return call([&] {
    const std::size_t count = samples_of_tile(side);
    given(tile, "tile").tile = require(Tile::from_samples(side, given(samples, count, "samples"),
                                                          {materials, materials != nullptr ? count : 0}));
  });
}

IsohullStatus isohull_tile_assign(IsohullTile* tile, const IsohullTile* other) {
  return call([&] { given(tile, "tile") = given(other, "other"); });
}

IsohullStatus isohull_tile_side(const IsohullTile* tile, int32_t* side) {
  return call([&] { given(side, "side") = given(tile, "tile").tile.size(); });
}

IsohullStatus isohull_tile_read(const IsohullTile* tile, int32_t side, uint8_t* samples, uint8_t* materials) {
  return call([&] {
    const Tile& in = given(tile, "tile").tile;
    if (!in.is_uniform() && side != in.size())
      fail(ErrorCode::invalid_argument, "the tile's side is " + std::to_string(in.size()));
    const std::span out = given(samples, samples_of_tile(side), "samples");
    std::size_t index = 0;
    for (int y = 0; y < side; ++y) {
      for (int x = 0; x < side; ++x, ++index) {
        out[index] = in.sample(x, y);
        if (materials != nullptr) materials[index] = in.material(x, y);
      }
    }
  });
}

IsohullStatus isohull_tile_encode(const IsohullTile* tile, void* bytes, size_t room, size_t* length) {
  return call([&] { copy_out(given(tile, "tile").tile.encode(), bytes, room, length); });
}

IsohullStatus isohull_tile_decode(IsohullTile* tile, const void* bytes, size_t length) {
  return call([&] { given(tile, "tile").tile = require(Tile::decode(given_bytes(bytes, length, "bytes"))); });
}
