// Leads from ground that is kept over into new ground. Mixing the samples would only move the cliff between
// the two, so it mixes each ground's signed distance to its surface, which joins the surfaces by a slope.
#pragma once

#include "debris/patch.hpp"

namespace isohull::detail {

/// How far from kept ground the new ground is reached, in px.
inline constexpr int blend_width = 128;

enum class OldSample : std::uint8_t {
  unknown,
  known,  ///< It gives way to the new ground.
  kept,
};

/// Changes `fresh` wherever a kept sample is near. The three cover one area, and the result is right only for
/// the samples that lie `blend_width` inside it, or inside an edge of the world.
void blend_ground(const Layout& layout, const Patch& old, std::span<const OldSample> old_kinds, Patch& fresh);

}  // namespace isohull::detail
