// Finding the stretches of replaced chains that can stand in for stretches of the new ones.
#pragma once

#include "isohull/detail/chain_edges.hpp"

namespace isohull::detail {

/// Places along a chain count its edges, so that 2.5 is the middle of the third. A loop's go on round it.
struct Splice {
  double start;
  double end;
  std::span<const ChainEdge> edges;
};

inline std::size_t edge_count(const Chain& chain) { return chain.points.size() - (chain.loop ? 0 : 1); }
inline Vertex vertex_at(const Chain& chain, std::size_t place) {
  return chain.points[place % chain.points.size()];
}
inline std::uint8_t material_at(const Chain& chain, std::size_t edge) {
  return chain.materials.empty() ? 0 : chain.materials[edge % chain.materials.size()];
}

/// For each chain, in order along it and apart from one another. Joining their ends to the chain's nearest
/// vertices outside them gives edges that Box2D accepts. Replaced loops may be rotated.
std::vector<std::vector<Splice>> find_splices(std::span<const Chain> chains, std::span<CutChain> replaced,
                                              std::span<const Extent> bodies, const Options& options);

}  // namespace isohull::detail
