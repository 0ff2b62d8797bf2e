#include "generate/blend.hpp"

namespace isohull::detail {
namespace {

// Distances are those of Borgefors's chamfer transform (1986), which are whole numbers and so the same
// anywhere.
constexpr int straight_step = 5;
constexpr int diagonal_step = 7;
constexpr int far_distance = blend_width * straight_step;

using Distances = std::vector<std::int16_t>;

/// One pass from the first sample to the last, which takes the way through the samples before and above each.
void sweep_distances(Distances& distances, std::size_t width) {
  for (std::size_t start = 0; start < distances.size(); start += width) {
    for (std::size_t index = start; index < start + width; ++index) {
      int least = distances[index];
      const auto try_from = [&](std::size_t other, int step) {
        least = std::min(least, distances[other] + step);
      };
      if (index > start) try_from(index - 1, straight_step);
      if (start > 0) try_from(index - width, straight_step);
      if (start > 0 && index > start) try_from(index - width - 1, diagonal_step);
      if (start > 0 && index + 1 < start + width) try_from(index - width + 1, diagonal_step);
      distances[index] = static_cast<std::int16_t>(least);
    }
  }
}

/// For each sample, how far the nearest one that passes the test is, up to `far_distance`.
template <class Test>
Distances distances_to(const Patch& patch, const Test& test) {
  Distances distances(patch.samples().size());
  for (std::size_t index = 0; index < distances.size(); ++index)
    distances[index] = test(index) ? 0 : far_distance;
  for (int direction = 0; direction < 2; ++direction) {
    sweep_distances(distances, static_cast<std::size_t>(patch.area().width()));
    std::ranges::reverse(distances);
  }
  return distances;
}

/// Positive in the ground. An unknown sample takes the side of the nearest known one.
template <class IsKnown>
Distances depths_in(const Layout& layout, const Patch& patch, const IsKnown& is_known) {
  const auto to_side = [&](bool solid) {
    return distances_to(patch, [&](std::size_t index) {
      return is_known(index) && layout.is_solid(patch.samples()[index]) == solid;
    });
  };
  Distances depths = to_side(false);
  const Distances heights = to_side(true);
  for (std::size_t index = 0; index < depths.size(); ++index)
    depths[index] = static_cast<std::int16_t>(depths[index] - heights[index]);
  return depths;
}

/// Shades the samples within two pixels of the surface, so that its outline is smooth.
std::uint8_t sample_at_depth(const Layout& layout, double depth) {
  constexpr double shaded_depth = 2 * straight_step;
  const double extreme = depth > 0 ? UINT8_MAX - layout.emptiest() : layout.emptiest();
  const double share = std::min(std::abs(depth) / shaded_depth, 1.0);
  const double value = layout.level() + share * (extreme - layout.level());
  return static_cast<std::uint8_t>(extreme > value ? std::ceil(value) : std::floor(value));
}

}  // namespace

void blend_ground(const Layout& layout, const Patch& old, std::span<const OldSample> old_kinds,
                  Patch& fresh) {
  assert(old.area() == fresh.area() && old_kinds.size() == old.samples().size());
  const auto is_known = [&](std::size_t index) { return old_kinds[index] != OldSample::unknown; };
  const Distances to_kept =
      distances_to(old, [&](std::size_t index) { return old_kinds[index] == OldSample::kept; });
  const Distances old_depths = depths_in(layout, old, is_known);
  const Distances new_depths = depths_in(layout, fresh, [](std::size_t) { return true; });

  for (std::size_t index = 0; index < to_kept.size(); ++index) {
    const int new_weight = to_kept[index];
    if (new_weight == far_distance) continue;
    const int old_weight = far_distance - new_weight;
    const bool was_solid = is_known(index) && layout.is_solid(old.samples()[index]);
    const bool is_new_solid = layout.is_solid(fresh.samples()[index]);
    if (was_solid && (old_weight > new_weight || !is_new_solid))
      fresh.materials()[index] = old.materials()[index];
    if (is_known(index) && old.samples()[index] == fresh.samples()[index]) continue;
    const int weighted = old_weight * old_depths[index] + new_weight * new_depths[index];
    fresh.samples()[index] = sample_at_depth(layout, static_cast<double>(weighted) / far_distance);
    if (!layout.is_solid(fresh.samples()[index])) fresh.materials()[index] = 0;
  }
}

}  // namespace isohull::detail
