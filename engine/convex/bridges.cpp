#include "convex/bridges.hpp"

#include "geometry/cancellation_scope.hpp"

namespace isohull::detail {
namespace {

std::optional<HalfEdge> find_obstacle(const Mesh& mesh, Vertex from, Vertex to, double clearance) {
  for (HalfEdge edge = 0; edge < mesh.half_edge_count(); edge = mesh.following(edge)) {
    if (obstructs(mesh.origin(edge), mesh.target(edge), from, to, clearance)) return edge;
  }
  return std::nullopt;
}

}  // namespace

bool Bridges::add(Mesh& mesh, SolidRings& rings, const CutRules& rules) {
  constexpr HalfEdge none = UINT32_MAX;
  constexpr std::int64_t most_looks = 64;
  if (rings.loose_groups() == 0) return true;
  if (rings.loose_groups() > most_looks / 2) return false;
  looks_left_ = most_looks;
  leftmost_.assign(rings.all().size(), none);
  for (std::uint32_t ring = 0; ring < rings.all().size(); ++ring) {
    if (!rings.is_loose(ring)) continue;
    HalfEdge& leftmost = leftmost_[rings.group_of(ring)];
    for (HalfEdge edge = rings.all()[ring].first; edge < rings.all()[ring].end; edge += 2) {
      if (leftmost == none || mesh.origin(edge).x < mesh.origin(leftmost).x) leftmost = edge;
    }
  }
  return std::ranges::all_of(leftmost_, [&](HalfEdge hole) {
    return hole == none || add_bridge(mesh, hole, rules.clearance()) || add_bridge(mesh, hole, 0);
  });
}

bool Bridges::add_bridge(Mesh& mesh, HalfEdge hole, double clearance) {
  CancellationScope::check();
  const Vertex from = mesh.origin(hole);
  candidates_.clear();
  for (HalfEdge corner = 0; corner < mesh.half_edge_count(); corner = mesh.following(corner)) {
    const Vertex to = mesh.origin(corner);
    const std::optional<HalfEdge> start = to.x < from.x ? mesh.corner_towards(hole, to) : std::nullopt;
    if (!start) continue;
    if (const auto cost = cost_of_diagonal(mesh.corner(*start), mesh.corner(corner), clearance))
      candidates_.push_back({*cost, corner});
  }
  while (!candidates_.empty() && looks_left_-- > 0) {
    const HalfEdge end = std::ranges::min_element(candidates_, {}, &Candidate::cost)->corner;
    const std::optional<HalfEdge> obstacle = find_obstacle(mesh, from, mesh.origin(end), clearance);
    if (!obstacle) {
      mesh.connect(mesh.corner_towards(hole, mesh.origin(end)).value_or(hole), end);
      return true;
    }
    const auto is_behind = [&](const Candidate& other) {
      return obstructs(mesh.origin(*obstacle), mesh.target(*obstacle), from, mesh.origin(other.corner),
                       clearance);
    };
    candidates_.end_at(std::remove_if(candidates_.begin(), candidates_.end(), is_behind));
  }
  return false;
}

}  // namespace isohull::detail
