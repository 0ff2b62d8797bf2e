// The samples of a piece as a message holds them. docs/formats.md has the format.
#pragma once

#include "debris/piece_tiles.hpp"
#include "geometry/on_demand.hpp"
#include "tiles/message.hpp"

namespace isohull::detail {

/// A piece that is checked, but not yet baked.
struct UnpackedSamples {
  PieceTiles tiles;  ///< Empty.
  ChangedTiles contents;
};

/// A small piece with nothing but samples and materials is two planes, which is version 1. Any other is its
/// tiles, and is packed only when the bytes are asked for.
class PackedSamples {
 public:
  explicit PackedSamples(std::shared_ptr<const PieceTiles> tiles);
  /// It throws if their start is malformed.
  PackedSamples(std::uint8_t version, std::string_view bytes);

  std::uint8_t version() const { return version_; }
  const std::string& bytes() const;
  /// What the piece is known by.
  std::uint64_t digest() const { return digest_; }
  /// The memory that it holds on to, in bytes.
  std::size_t size() const { return size_; }

  // These throw if too little is left.

  void spend_on_size(wire::Allowance& allowance) const;
  void spend_on_outline(const Layout& layout, const TileLookup& tiles, wire::Allowance& allowance) const;
  /// For a world of this layout. It spends on the outline.
  UnpackedSamples unpack(const Layout& world, wire::Allowance& allowance) const;

 private:
  std::uint8_t version_;
  Range frame_;
  std::uint64_t digest_ = 0;
  std::size_t size_ = 0;
  /// In version 2, what the tiles' planes take.
  std::uint64_t plane_bytes_ = 0;
  /// Null if it has had its bytes from the start.
  std::shared_ptr<const PieceTiles> tiles_;
  OnDemand<std::string> bytes_;
};

}  // namespace isohull::detail
