// The samples of one tile of a World, and where tiles come from and go to.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "isohull/geometry.hpp"
#include "isohull/status.hpp"

namespace isohull {

struct WorldOptions;

namespace detail {
struct TileData;
}

/// A square of samples, each with a material. It never changes, so copies are cheap and any thread may make
/// or read one. Tile (column, row) of a world holds the samples from (column * size, row * size) on.
class Tile {
 public:
  Tile() = default;
  /// The same sample and material everywhere. It fits a tile of any size and owns no memory.
  explicit Tile(std::uint8_t sample, std::uint8_t material = 0) : sample_(sample), material_(material) {}

  /// Copies `size * size` samples, row by row, and as many materials, or none for material 0.
  static Result<Tile> from_samples(int size, std::span<const std::uint8_t> samples,
                                   std::span<const std::uint8_t> materials = {});

  /// Portable bytes, with a checksum but not compressed. docs/messages.md has the format.
  std::vector<std::byte> encode() const;
  static Result<Tile> decode(std::span<const std::byte> bytes);

  bool is_uniform() const { return data_ == nullptr; }
  /// 0 if it is uniform.
  int size() const;
  std::uint8_t sample(int x, int y) const;
  std::uint8_t material(int x, int y) const;

 private:
  friend struct detail::TileData;
  std::shared_ptr<const detail::TileData> data_;
  std::uint8_t sample_ = 0;
  std::uint8_t material_ = 0;
};

struct PlacedTile {
  TileCoord tile;
  Tile content;
};

class TileSource {
 public:
  virtual ~TileSource() = default;
  /// Must give the tile last written to the world's sink, if there is one.
  virtual Result<Tile> read(TileCoord tile) = 0;
  /// The tiles that `area` touches which it stores rather than computes, in any order. A late join looks
  /// among them for edits that were saved before the world was opened.
  virtual Result<std::vector<TileCoord>> stored_tiles(Rect /*area*/) { return std::vector<TileCoord>(); }
};

class TileSink {
 public:
  virtual ~TileSink() = default;
  virtual Status write(TileCoord tile, const Tile& content) = 0;
  /// `World::save` calls this last. A sink that holds writes back makes them permanent here.
  virtual Status flush() { return {}; }
  /// Whether it can store the tiles of such a world. `World::attach` asks.
  virtual Status check_fits(const WorldOptions& /*world*/) const { return {}; }
};

}  // namespace isohull
