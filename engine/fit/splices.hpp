// When an edit replaces a tile's chains, a body that rests on them would lose its contacts. So old edges
// under bodies are kept where the new chain runs along them. A run of such edges is called a splice.
#pragma once

#include "fit/chain_edges.hpp"

namespace isohull::detail {

/// Old edges that take the place of a new chain from `start` to `end`. A place along a chain is counted in
/// edges, so 2.5 is the middle of the third. On a loop, `end` may be past the number of edges.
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

/// Gives the splices of each new chain, in order along it. No two overlap. The edges that join a splice to
/// the rest of its chain are long enough for Box2D. The edges of a replaced loop may be rotated to another
/// start.
std::vector<std::vector<Splice>> find_splices(std::span<const Chain> chains, std::span<CutChain> replaced,
                                              std::span<const Extent> bodies, const Options& options);

}  // namespace isohull::detail
