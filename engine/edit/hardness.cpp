#include "edit/hardness.hpp"

namespace isohull::detail {

Hardness::Hardness(const Layout& layout, const Edit& edit)
    : is_solid_(layout.solid_bytes()), power_(edit.power) {
  for (const auto& [material, strength] : edit.strengths) strengths_[material] = strength;
}

bool Hardness::matters_to(const Edit& edit) {
  return edit.operation == Edit::Operation::carve &&
         std::ranges::any_of(edit.strengths, [&](const auto& entry) { return entry.second > edit.power; });
}

Hardness::Outcome Hardness::hit(SampleState state, std::uint8_t depth) const {
  const int strength = strengths_[state.material];
  Damage damage = state.damage;
  if (!is_solid_(state.sample) || strength <= power_) return {depth, damage, false};
  const auto fullest = static_cast<std::uint8_t>(~is_solid_.flip);
  if (depth <= (state.sample ^ fullest)) return {0, damage, true};

  const bool is_direct = !is_solid_(depth ^ fullest);
  Hits& hits = is_direct ? damage.direct : damage.grazing;
  hits.depth = hits.power == 0 ? depth : std::min(hits.depth, depth);
  hits.power = static_cast<std::uint8_t>(std::min(hits.power + power_, int{UINT8_MAX}));
  if (is_direct && hits.power >= strength) return {hits.depth, {}, false};
  if (damage.grazing.power != 0 && damage.direct.power + damage.grazing.power >= strength)
    return {damage.grazing.depth, {damage.direct, {}}, false};
  return {0, damage, true};
}

}  // namespace isohull::detail
