#include "physics/tile_edges.hpp"

#include <bit>

#include "geometry/sorting.hpp"
#include "physics/shape_definitions.hpp"

namespace isohull::detail {
namespace {

std::uint64_t key_of_edge(const ChainEdge& edge) { return std::bit_cast<std::uint64_t>(edge.from); }

/// A contact copies its friction when it begins, so of the settings only the user data can change under it.
bool can_become(const ShapeSettings& old, const ShapeSettings& wanted) {
  if (old == wanted) return true;
  ShapeSettings relabelled = old;
  relabelled.user_data = wanted.user_data;
  return relabelled == wanted;
}

ShapeHandle add_edge(const TerrainFrame& frame, BodyHandle body, TileCoord tile, const ChainEdge& edge,
                     const ShapeSettings& settings) {
  EdgeShape points = edge_in_meters(edge, tile, frame.options(), frame.placement.y_axis);
  scale_to_units(points, static_cast<float>(frame.units_per_meter));
  return frame.physics.add_shape(body, {ShapeKind::edge, std::span(points).subspan(1, 2), points.front(),
                                        points.back(), settings, edge.material});
}

}  // namespace

void TileEdges::retire(ShapeId id) {
  if (auto found = chains_.extract(id)) {
    retired_.push_back(std::move(found.mapped().cut));
    retired_parts_.push_back(std::move(found.mapped().parts));
  }
}

void TileEdges::replace(const TerrainFrame& frame, BodyHandle body, std::span<const Identified<Chain>> chains,
                        std::span<Bystander> bystanders, const SettingsOf& settings_of, Scratch& scratch) {
  auto& [outlines, spares] = scratch;
  outlines.clear();
  for (const Identified<Chain>& chain : chains) outlines.push_back(chain.shape);
  std::vector<Extent> bodies;
  for (const Bystander& each : bystanders) {
    if (each.state.kind == BodyKind::dynamic) bodies.push_back(each.box);
  }
  std::vector<CutChain> cut = cut_chains(outlines, retired_, bodies, frame.options());
  list_spares(spares);
  for (std::size_t index = 0; index < chains.size(); ++index) {
    const auto& [id, outline] = chains[index];
    const std::span<const ShapeSettings> by_material = settings_of(chains[index]);
    HeldChain& chain = chains_[id] = {std::move(cut[index]), {}};
    chain.parts.reserve(chain.cut.edges.size());
    Spare match;
    for (const ChainEdge& edge : chain.cut.edges) {
      const ShapeSettings& settings = by_material[edge.material];
      // Most edges that stay follow the same edge as before, and need no search.
      if (match.edges.size() > 1 && match.edges[1] == edge) {
        match.edges = match.edges.subspan(1);
        ++match.part;
      } else {
        match = find_spare(spares, edge);
      }
      Part* spare = match.part;
      if (spare != nullptr && spare->shape != no_handle && can_become(spare->settings, settings)) {
        if (settings.user_data != spare->settings.user_data)
          frame.physics.set_user_data(body, spare->shape, settings.user_data);
        chain.parts.push_back({std::exchange(spare->shape, no_handle), id, settings});
      } else {
        chain.parts.push_back({add_edge(frame, body, outline.tile, edge, settings), id, settings});
        if (!bystanders.empty()) note_new_ground(bystanders, edge.extent());
      }
    }
  }
  destroy_retired(frame.physics, body, bystanders);
}

void TileEdges::destroy_retired(PhysicsBackend& physics, BodyHandle body, std::span<Bystander> bystanders) {
  for (std::size_t chain = 0; chain < retired_.size(); ++chain) {
    for (std::size_t edge = 0; edge < retired_parts_[chain].size(); ++edge) {
      ShapeHandle& shape = retired_parts_[chain][edge].shape;
      if (shape == no_handle) continue;
      physics.remove_shape(body, shape);
      shape = no_handle;
      if (!bystanders.empty()) note_new_ground(bystanders, retired_[chain].edges[edge].extent());
    }
  }
  retired_.clear();
  retired_parts_.clear();
}

std::optional<TerrainPart> TileEdges::part_of(ShapeHandle shape, TileCoord tile) const {
  std::optional<TerrainPart> found;
  const auto search = [&](const CutChain& cut, const std::vector<Part>& parts) {
    for (std::size_t edge = 0; edge < parts.size() && !found; ++edge) {
      if (parts[edge].shape == shape) found = {tile, parts[edge].id, cut.edges[edge].material};
    }
  };
  for (const auto& [id, chain] : chains_) search(chain.cut, chain.parts);
  for (std::size_t chain = 0; chain < retired_.size(); ++chain)
    search(retired_[chain], retired_parts_[chain]);
  return found;
}

/// Sorted by where they start. Two start at one place only where outlines touch at a corner.
void TileEdges::list_spares(std::vector<Spare>& spares) {
  spares.clear();
  for (std::size_t chain = 0; chain < retired_.size(); ++chain) {
    Part* part = retired_parts_[chain].data();
    for (std::span<const ChainEdge> rest = retired_[chain].edges; !rest.empty(); rest = rest.subspan(1))
      spares.push_back({key_of_edge(rest.front()), rest, part++});
  }
  sort_items(spares, {}, [](const Spare& spare) { return spare.key; });
}

/// It has no part if there is none.
TileEdges::Spare TileEdges::find_spare(std::span<const Spare> spares, const ChainEdge& edge) {
  const std::uint64_t key = key_of_edge(edge);
  auto spare = std::ranges::lower_bound(spares, key, {}, [](const Spare& each) { return each.key; });
  for (; spare != spares.end() && spare->key == key; ++spare) {
    if (spare->edges.front() == edge) return *spare;
  }
  return {};
}

}  // namespace isohull::detail
