#include "physics/bystanders.hpp"

namespace isohull::detail {

std::vector<BodyHandle> wake_those_reached(PhysicsBackend& physics, const Bystanders& bystanders,
                                           std::span<const Extent> edits) {
  std::vector<BodyHandle> reached;
  std::vector<BodyHandle> at_risk;
  for (const auto& [tile, in_tile] : bystanders) {
    for (const Bystander& each : in_tile) {
      const bool is_at_edit =
          std::ranges::any_of(edits, [&](const Extent& edit) { return edit.overlaps(each.box); });
      if (is_at_edit) at_risk.push_back(each.body);
      if (!each.has_new_ground || each.state.kind != BodyKind::dynamic) continue;
      if (is_at_edit) {
        reached.push_back(each.body);
      } else if (!each.state.is_awake && physics.state_of(each.body).is_awake) {
        physics.sleep(each.body);
      }
    }
  }
  // These come last, because a whole pile may have gone to sleep with one of its bodies.
  for (const BodyHandle body : reached) physics.wake(body);
  drop_repeats(at_risk);
  return at_risk;
}

}  // namespace isohull::detail
