#include "convex/solid_rings.hpp"

namespace isohull::detail {

void SolidRings::find(const Mesh& mesh) {
  rings_.clear();
  loose_groups_ = 0;
  for (HalfEdge first = 0; first < mesh.boundary_end(); first = rings_.back().end) {
    const HalfEdge end = mesh.prev(first) + 2;
    const bool is_only_ring = first == 0 && end == mesh.boundary_end();
    const bool is_hole = !is_only_ring && mesh.twice_area_inside(first, end) < 0;
    loose_groups_ += is_hole ? 1 : 0;
    rings_.push_back({first, end, static_cast<std::uint32_t>(rings_.size()), is_hole});
  }
}

std::uint32_t SolidRings::group_of(std::uint32_t ring) {
  while (rings_[ring].leader != ring) {
    rings_[ring].leader = rings_[rings_[ring].leader].leader;
    ring = rings_[ring].leader;
  }
  return ring;
}

void SolidRings::join(std::uint32_t ring, std::uint32_t other) {
  const auto [leader, follower] = std::minmax({group_of(ring), group_of(other)});
  if (leader == follower) return;
  assert(rings_[leader].is_loose || rings_[follower].is_loose);
  rings_[follower].leader = leader;
  rings_[leader].is_loose = rings_[leader].is_loose && rings_[follower].is_loose;
  --loose_groups_;
}

}  // namespace isohull::detail
