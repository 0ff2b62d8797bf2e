// The inside of a Tile.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "isohull/tile.hpp"
#include "tiles/cached_hash.hpp"
#include "tiles/layers.hpp"
#include "tiles/sole_owner.hpp"

namespace isohull::detail {

inline constexpr int largest_tile = 4096;

/// A tile's values, row by row, open to change.
struct TilePlanes {
  int size = 0;
  std::vector<std::uint8_t> samples;
  /// Empty while every material is `material`.
  std::vector<std::uint8_t> materials;
  std::uint8_t material = 0;
  Layers layers{};

  std::size_t index(std::int64_t x, std::int64_t y) const { return static_cast<std::size_t>(y * size + x); }
  std::uint8_t material_at(std::size_t index) const {
    return materials.empty() ? material : materials[index];
  }
  void set_material(std::size_t index, std::uint8_t value) {
    if (value != material_at(index)) every_material()[index] = value;
  }
  /// One for each sample, even if they are all alike. Packing the tile undoes that.
  std::span<std::uint8_t> every_material() {
    if (materials.empty()) materials.assign(samples.size(), material);
    return materials;
  }
};

struct TileData {
  TilePlanes planes;
  /// Of the samples. The tile to the left reads only this, which in `planes` would cost a cache line a
  /// sample.
  std::vector<std::uint8_t> first_column;
  CachedHash digest;

  /// Equal contents always give the same form, and so the same digest and bytes.
  static Tile pack(TilePlanes planes);
  static TilePlanes unpack(const Tile& tile, int size);
  /// Null if the tile is uniform, or has a copy. After changing them, call `repack`.
  static TilePlanes* unshared_planes(Tile& tile) {
    return is_sole_owner(tile.data_) ? &const_cast<TileData&>(*tile.data_).planes : nullptr;
  }
  /// It allocates nothing.
  static void repack(Tile& tile, bool has_new_first_column);
  /// Null for a uniform tile.
  static const TileData* of(const Tile& tile) { return tile.data_.get(); }
  /// It leaves out the marks, some of which depend on the tiles that a player has loaded.
  static std::uint64_t digest_of(const Tile& tile);
  static bool are_equal(const Tile& a, const Tile& b);
  /// Whether the samples and materials are equal, and so the shapes.
  static bool have_equal_ground(const Tile& a, const Tile& b);
  static const Layers& layers_of(const Tile& tile);

  /// Copies `out.size()` samples from (x, y) on.
  static void copy_samples(const Tile& tile, std::int64_t x, std::int64_t y, std::span<std::uint8_t> out) {
    if (tile.data_) {
      std::copy_n(&tile.data_->planes.samples[tile.data_->planes.index(x, y)], out.size(), out.begin());
    } else {
      std::fill(out.begin(), out.end(), tile.sample_);
    }
  }
  static void copy_materials(const Tile& tile, std::int64_t x, std::int64_t y, std::span<std::uint8_t> out) {
    if (tile.data_ && !tile.data_->planes.materials.empty()) {
      std::copy_n(&tile.data_->planes.materials[tile.data_->planes.index(x, y)], out.size(), out.begin());
    } else {
      std::fill(out.begin(), out.end(), tile.material_);
    }
  }
  /// `out` takes `bytes_of(layer)` for each sample.
  static void copy_layer(const Tile& tile, Layer layer, std::int64_t x, std::int64_t y,
                         std::span<std::uint8_t> out);
};

}  // namespace isohull::detail
