// Chains as short edges that can be replaced one by one, so that bodies on the others sleep on.
#pragma once

#include <array>
#include <vector>

#include "fit/extent.hpp"
#include "isohull/physics.hpp"

namespace isohull::detail {

struct ChainEdge {
  Vertex prev;
  Vertex from;
  Vertex to;
  Vertex next;
  std::uint8_t material;

  Extent extent() const { return Extent().include(from.pixels()).include(to.pixels()); }
  friend bool operator==(const ChainEdge&, const ChainEdge&) = default;
};

/// Each edge starts where the one before it ends, except the last `patches`, which lie on others.
struct CutChain {
  std::vector<ChainEdge> edges;
  bool loop = false;
  std::size_t patches = 0;
};

/// An edge between its two ghosts, relative to its tile's corner.
using EdgeShape = std::array<Meters, 4>;
EdgeShape edge_in_meters(const ChainEdge& edge, TileCoord tile, const Options& options, YAxis y_axis);

/// In px: how far an edge that `cut_chains` keeps may be from the new chain.
double keeping_distance(const Options& options);

/// Cuts each of a tile's new chains at the lines of a fixed grid. An edit simplifies a whole chain afresh,
/// which moves it a little even where no sample has changed. So where the chains that they replace pass
/// through one of the `bodies`, and lie within `keeping_distance` of the new ones, the old edges take the
/// place of the new. A step at a tile's corner becomes a ramp.
std::vector<CutChain> cut_chains(std::span<const Chain> chains, std::span<const CutChain> replaced,
                                 std::span<const Extent> bodies, const Options& options);

}  // namespace isohull::detail
