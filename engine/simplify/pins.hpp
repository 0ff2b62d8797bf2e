// The points that a draft with corners or materials must keep, whatever the tolerance.
#pragma once

#include "simplify/draft.hpp"

namespace isohull::detail {

// Each of these marks points in `draft.fates`, for `Simplifier::plan_between`.

/// Both ends of every floor, and with `has_walls`, of every wall. `runs` is scratch memory.
void pin_floors(Draft& draft, Span path, bool has_walls, Buffer<Span>& runs);

/// A corner, and the far ends of the level and upright runs that leave it, so that it stays square.
void pin_corner(Draft& draft, Span path, std::uint32_t corner);

/// Each point where the material changes. These stay even on a straight line, so call this last, or the
/// others would weaken their mark.
void pin_changes_of_material(Draft& draft, Span path);

}  // namespace isohull::detail
