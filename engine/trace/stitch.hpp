// Stitching: joining the fragments of tiles into rings.
//
// Two neighbouring runs of tiles are joined as soon as both are ready, and the result with another in turn,
// so a ring closes when the tiles that it crosses are traced, whatever happens elsewhere.
#pragma once

#include <span>

#include "trace/march.hpp"

namespace isohull::detail {

/// One path of one tile.
struct PathId {
  std::uint32_t tile;
  std::uint32_t path;

  bool operator==(const PathId&) const = default;
};

/// A strand is a row of fragments that have been joined, but do not form a ring yet. This is one fragment's
/// place in its strand.
struct FragmentLink {
  PathId next;       ///< Unless it is the last of its strand.
  PathId other_end;  ///< If it is the first or the last.
};

struct MarchedTile {
  Outlines fragments;
  TileTrace trace;
  Buffer<FragmentLink> links;  ///< By fragment.
  /// The rings that close inside the tile. They are kept with the stage that simplifies them.
  const Outlines* rings = nullptr;

  /// Makes each fragment a strand of its own. `index` is this tile's.
  void unlink(std::size_t index);
};

/// The tiles from `begin` to `middle`, and those from there to `end`.
struct TileRuns {
  std::size_t begin;
  std::size_t middle;
  std::size_t end;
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
  bool has_long_edges;
};

/// One join, and the rings that it closes.
class Stitch {
 public:
  /// Each run must be joined within itself already. Touches no other tile.
  /// Throws std::length_error if a ring has too many vertices for 32-bit indices.
  void join(const TileGrid& grid, std::span<MarchedTile> tiles, TileRuns runs);

  std::span<const StitchedRing> rings() const { return rings_; }
  std::span<const RingPiece> pieces(const StitchedRing& ring) const {
    return pieces_.view(ring.first_piece, ring.piece_count);
  }

  /// Copies one piece to its place among the `ring.edges + 1` points of a ring that starts at its smallest
  /// vertex. Different pieces may be gathered at the same time.
  void gather(const StitchedRing& ring, std::size_t piece, Vertex* ring_points) const;

 private:
  void cross_seam(std::size_t from, Heading heading, std::size_t to);
  void add_ring(PathId start);

  FragmentLink& link_of(PathId id) const { return tiles_[id.tile].links[id.path]; }
  const Fragment& fragment_of(PathId id) const { return tiles_[id.tile].trace.fragments[id.path]; }
  std::span<const Vertex> points_of(PathId id) const;

  std::span<MarchedTile> tiles_;
  Buffer<StitchedRing> rings_;
  Buffer<RingPiece> pieces_;
};

}  // namespace isohull::detail
