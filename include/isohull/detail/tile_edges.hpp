// The chains of one tile, as edges of their own in the physics world.
#pragma once

#include <bit>
#include <map>

#include "isohull/detail/chain_edges.hpp"
#include "isohull/detail/terrain_frame.hpp"
#include "isohull/terrain_options.hpp"

namespace isohull::detail {

template <class Physics>
class TileEdges {
 public:
  using Body = typename Physics::Body;

  bool is_empty() const { return chains_.empty(); }
  bool contains(ShapeId id) const { return chains_.contains(id); }

  /// Its edges stay in the physics world until the next `replace`, which may find a use for them.
  void retire(ShapeId id) {
    if (auto found = chains_.extract(id)) {
      retired_.push_back(std::move(found.mapped().cut));
      retired_parts_.push_back(std::move(found.mapped().parts));
    }
  }

  /// Puts these chains in the place of the retired ones. `bodies` are the boxes in which the ground should
  /// stay as it is. `surfaces_of(chain)` gives a chain's surfaces by material. Returns the boxes of the edges
  /// that it made.
  template <class SurfacesOf>
  std::vector<Extent> replace(const Physics& physics, Body body, const TerrainFrame& frame,
                              std::span<const Identified<Chain>> chains, std::span<const Extent> bodies,
                              const SurfacesOf& surfaces_of) {
    std::vector<Chain> outlines;
    outlines.reserve(chains.size());
    for (const Identified<Chain>& chain : chains) outlines.push_back(chain.shape);
    std::vector<CutChain> cut = cut_chains(outlines, retired_, bodies, frame.options());
    const std::vector<Spare> spares = list_spares();
    std::vector<Extent> made;
    for (std::size_t index = 0; index < chains.size(); ++index) {
      const auto& [id, outline] = chains[index];
      const std::span<const Surface> surfaces = surfaces_of(chains[index]);
      HeldChain& chain = chains_[id] = {std::move(cut[index]), {}};
      chain.parts.reserve(chain.cut.edges.size());
      for (const ChainEdge& edge : chain.cut.edges) {
        const Surface& surface = surfaces[edge.material];
        std::optional<Shape> shape = take_spare(spares, edge, surface);
        if (!shape) {
          const EdgeShape points =
              edge_in_meters(edge, outline.tile, frame.options(), frame.placement.y_axis);
          shape = Physics::add(body, points, surface, edge.material);
          if (!bodies.empty()) made.push_back(edge.extent());
        }
        chain.parts.push_back({shape, id, surface});
      }
    }
    destroy_retired(physics, body);
    return made;
  }

  void destroy_retired(const Physics& physics, Body body) {
    for (const std::vector<Part>& parts : retired_parts_) {
      for (const Part& part : parts) {
        if (part.shape) physics.remove(body, *part.shape);
      }
    }
    retired_.clear();
    retired_parts_.clear();
  }

  /// Retired edges count, because Box2D 2.4 reports the end of their contacts while they are destroyed.
  std::optional<TerrainPart> part_of(typename Physics::Fixture fixture, TileCoord tile) const {
    std::optional<TerrainPart> found;
    const auto search = [&](const CutChain& cut, const std::vector<Part>& parts) {
      for (std::size_t edge = 0; edge < parts.size() && !found; ++edge) {
        if (parts[edge].shape && Physics::is_part_of(fixture, *parts[edge].shape))
          found = {tile, parts[edge].id, cut.edges[edge].material};
      }
    };
    for (const auto& [id, chain] : chains_) search(chain.cut, chain.parts);
    for (std::size_t chain = 0; chain < retired_.size(); ++chain)
      search(retired_[chain], retired_parts_[chain]);
    return found;
  }

 private:
  using Shape = typename Physics::Shape;

  struct Part {
    /// Empty once another chain has taken it over.
    std::optional<Shape> shape;
    ShapeId id;
    Surface surface;
  };
  struct HeldChain {
    CutChain cut;
    std::vector<Part> parts;  ///< One for each edge.
  };
  struct Spare {
    std::uint64_t key;
    const ChainEdge* edge;
    Part* part;
  };

  static std::uint64_t key_of(const ChainEdge& edge) { return std::bit_cast<std::uint64_t>(edge.from); }

  /// Sorted by where they start. Two start at one place only where outlines touch at a corner.
  std::vector<Spare> list_spares() {
    std::size_t count = 0;
    for (const CutChain& chain : retired_) count += chain.edges.size();
    std::vector<Spare> spares;
    spares.reserve(count);
    for (std::size_t chain = 0; chain < retired_.size(); ++chain) {
      Part* part = retired_parts_[chain].data();
      for (const ChainEdge& edge : retired_[chain].edges) spares.push_back({key_of(edge), &edge, part++});
    }
    std::ranges::sort(spares, {}, [](const Spare& spare) { return spare.key; });
    return spares;
  }

  /// A contact copies its friction when it begins, so of a surface only the user data can change under it.
  static std::optional<Shape> take_spare(const std::vector<Spare>& spares, const ChainEdge& edge,
                                         Surface surface) {
    const std::uint64_t key = key_of(edge);
    auto spare = std::ranges::lower_bound(spares, key, {}, [](const Spare& each) { return each.key; });
    while (spare != spares.end() && spare->key == key && *spare->edge != edge) ++spare;
    if (spare == spares.end() || spare->key != key || !spare->part->shape) return std::nullopt;
    Part& part = *spare->part;
    void* user_data = std::exchange(surface.user_data, part.surface.user_data);
    if (surface != part.surface) return std::nullopt;
    if (user_data != part.surface.user_data) Physics::set_user_data(*part.shape, user_data);
    return std::exchange(part.shape, std::nullopt);
  }

  std::map<ShapeId, HeldChain> chains_;
  std::vector<CutChain> retired_;
  std::vector<std::vector<Part>> retired_parts_;
};

}  // namespace isohull::detail
