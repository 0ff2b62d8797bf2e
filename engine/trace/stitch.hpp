// Stitching: joining the fragments of all tiles into rings.
#pragma once

#include <span>

#include "trace/march.hpp"

namespace isohull {

/// A marched tile. Its outlines are kept elsewhere, with the stage that simplifies its rings.
struct MarchedTile {
  const Outlines* outlines = nullptr;
  TileTrace trace;
};

/// One path of one tile.
struct PathId {
  std::uint32_t tile;
  std::uint32_t path;
};

/// A fragment's place in its ring.
struct RingPiece {
  PathId fragment;
  /// How many of the ring's edges come before the fragment's first.
  std::uint32_t offset;
};

/// Its first piece holds its smallest vertex.
struct StitchedRing {
  std::uint32_t first_piece;
  std::uint32_t piece_count;
  std::uint32_t edges;
  PathId top;  ///< The fragment that holds the ring's first cell.
};

class Stitcher {
 public:
  /// Throws std::length_error if a ring has too many vertices for 32-bit indices.
  void stitch(const TileGrid& grid, std::span<const MarchedTile> tiles);

  std::span<const StitchedRing> rings() const { return rings_; }
  std::span<const RingPiece> pieces(const StitchedRing& ring) const {
    return pieces_.view(ring.first_piece, ring.piece_count);
  }

  /// Copies one piece to its place among the `ring.edges + 1` points of a ring that starts at its smallest
  /// vertex. Different pieces may be gathered at the same time.
  void gather(std::span<const MarchedTile> tiles, const StitchedRing& ring, std::size_t piece,
              Vertex* ring_points) const;

 private:
  void follow_ring(const TileGrid& grid, std::span<const MarchedTile> tiles, PathId start);
  unsigned char& is_stitched(PathId fragment) {
    return stitched_[first_of_tile_[fragment.tile] + fragment.path];
  }

  Buffer<StitchedRing> rings_;
  Buffer<RingPiece> pieces_;
  Buffer<std::size_t> first_of_tile_;
  Buffer<unsigned char> stitched_;
};

}  // namespace isohull
