/// @file
/// The samples of one tile of a World, and where tiles come from and go to.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "isohull/colours.hpp"
#include "isohull/geometry.hpp"
#include "isohull/status.hpp"

namespace isohull {

struct WorldOptions;

namespace detail {
struct TileData;
class WorldLink;
}  // namespace detail

/// A square of samples, each with a material, and perhaps a colour and damage. It never changes, so copies
/// are cheap and any thread may make or read one. Tile (column, row) of a world holds the samples from
/// (column * size, row * size) on.
class Tile {
 public:
  /// Sample 0 and material 0 everywhere.
  Tile() = default;
  /// The same sample and material everywhere. It fits a tile of any size and owns no memory.
  explicit Tile(std::uint8_t sample, std::uint8_t material = 0) : sample_(sample), material_(material) {}

  /// Copies `size * size` samples, row by row, and as many materials, or none for material 0. Any other
  /// count, or a size outside 1 to 4096, gives `ErrorCode::invalid_argument`.
  static Result<Tile> from_samples(int size, std::span<const std::uint8_t> samples,
                                   std::span<const std::uint8_t> materials = {});

  /// Portable bytes, with a checksum but not compressed. docs/formats.md has the format.
  std::vector<std::byte> encode() const;
  /// Reads what `encode` wrote. Damaged bytes give `ErrorCode::corrupt`, and those of a newer format
  /// `ErrorCode::unsupported`.
  static Result<Tile> decode(std::span<const std::byte> bytes);

  /// Whether it has one sample and one material everywhere, and holds nothing else.
  bool is_uniform() const { return data_ == nullptr; }
  /// Whether it holds colours of its own.
  bool has_colours() const;
  /// Its side in px, or 0 if it is uniform.
  int size() const;
  /// The sample at (x, y) from its top left. Unless it is uniform, both must be from 0 to `size() - 1`.
  std::uint8_t sample(int x, int y) const;
  /// The material there, with the same condition.
  std::uint8_t material(int x, int y) const;

 private:
  friend struct detail::TileData;
  std::shared_ptr<const detail::TileData> data_;
  std::uint8_t sample_ = 0;
  std::uint8_t material_ = 0;
};

/// A tile, and where it goes in a world.
struct PlacedTile {
  TileCoord tile;
  Tile content;
};

/// Where a world gets the tiles that it loads. The world calls it on the thread that called the world, and
/// passes on any failure.
class TileSource {
 public:
  virtual ~TileSource() = default;
  /// Gives a tile of the world's size, or a uniform one. Must give the tile last written to the world's sink,
  /// if there is one.
  virtual Result<Tile> read(TileCoord tile) = 0;
  /// The tiles that `area` touches which it stores rather than computes, in any order. A late join looks
  /// among them for edits that were saved before the world was opened.
  virtual Result<std::vector<TileCoord>> stored_tiles(Rect /*area*/) { return std::vector<TileCoord>(); }
  /// What `TileSink::write_debris` last got, or no bytes. A world asks once, when it gets the source.
  virtual Result<std::vector<std::byte>> read_debris() { return std::vector<std::byte>(); }
  /// Whether it makes materials of its own accord, as a generator may. A world that is made from it then has
  /// `Options::with_materials`.
  virtual bool has_materials() const { return false; }
  /// Whether any of its tiles has colours. A world asks once, so that `World::has_colours` is right before it
  /// has loaded them.
  virtual bool has_colours() const { return false; }
  /// The materials that it has names and colours for. A world that is made from it shows those colours.
  virtual std::span<const NamedMaterial> named_materials() const { return {}; }
};

/// Where a world puts edited tiles when it saves or unloads them. The world calls it on the thread that
/// called the world, and passes on any failure. A sink serves one world at a time, because two would undo
/// each other's saves.
class TileSink {
 public:
  TileSink() = default;
  /// A world stays with the object that it was given, so a copy serves none.
  TileSink(const TileSink& /*other*/) noexcept {}
  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): it copies nothing.
  TileSink& operator=(const TileSink& /*other*/) noexcept { return *this; }
  virtual ~TileSink() = default;
  /// Stores the tile, in place of any earlier one there.
  virtual Status write(TileCoord tile, const Tile& content) = 0;
  /// `World::save` calls this last. A sink that holds writes back makes them permanent here.
  virtual Status flush() { return {}; }
  /// Whether it can store the tiles of such a world. A world asks when it gets the sink.
  virtual Status check_fits(const WorldOptions& /*world*/) const { return {}; }
  /// Whether it has a `write_debris`.
  virtual bool stores_debris() const { return false; }
  /// Stores the world's live debris, as a list that docs/formats.md describes, in place of any earlier one.
  virtual Status write_debris(std::span<const std::byte> /*list*/) { return {}; }

 private:
  friend class detail::WorldLink;
  mutable std::shared_ptr<detail::WorldLink> link_;
};

}  // namespace isohull
