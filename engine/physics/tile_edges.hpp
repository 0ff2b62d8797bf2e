// The chains of one tile, as edges of their own in the physics world.
#pragma once

#include <map>

#include "fit/chain_edges.hpp"
#include "isohull/terrain_options.hpp"
#include "physics/bystanders.hpp"

namespace isohull::detail {

class TileEdges {
  struct Spare;

 public:
  /// Memory that all tiles share between calls.
  struct Scratch {
    std::vector<Chain> outlines;
    std::vector<Spare> spares;
  };
  /// Gives a chain's settings by material, until its next call.
  using SettingsOf = std::function<std::span<const ShapeSettings>(const Identified<Chain>&)>;

  bool is_empty() const { return chains_.empty(); }
  bool contains(ShapeId id) const { return chains_.contains(id); }

  /// Its edges stay in the physics world until the next `replace`, which may find a use for them.
  void retire(ShapeId id);
  /// Puts these chains in the place of the retired ones. At the bystanders, it keeps what edges it can.
  void replace(const TerrainFrame& frame, BodyHandle body, std::span<const Identified<Chain>> chains,
               std::span<Bystander> bystanders, const SettingsOf& settings_of, Scratch& scratch);
  void destroy_retired(PhysicsBackend& physics, BodyHandle body, std::span<Bystander> bystanders);

  /// Retired edges count, because Box2D 2.4 reports the end of their contacts while they are destroyed.
  std::optional<TerrainPart> part_of(ShapeHandle shape, TileCoord tile) const;

 private:
  struct Part {
    /// `no_handle` once another chain has taken it over.
    ShapeHandle shape;
    ShapeId id;
    ShapeSettings settings;
  };
  struct HeldChain {
    CutChain cut;
    std::vector<Part> parts;  ///< One for each edge.
  };
  /// A retired edge.
  struct Spare {
    std::uint64_t key = 0;
    /// It, and those after it in its chain.
    std::span<const ChainEdge> edges{};
    Part* part = nullptr;
  };

  void list_spares(std::vector<Spare>& spares);
  static Spare find_spare(std::span<const Spare> spares, const ChainEdge& edge);

  std::map<ShapeId, HeldChain> chains_;
  std::vector<CutChain> retired_;
  std::vector<std::vector<Part>> retired_parts_;
};

}  // namespace isohull::detail
