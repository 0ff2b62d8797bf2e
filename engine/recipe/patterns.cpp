#include "recipe/patterns.hpp"

#include <algorithm>
#include <array>

#include "simd/noise_rows.hpp"

namespace isohull::detail::recipe {
namespace {

// A corner's slope changes by at most 2^14 across a cell each way. These three follow from that.

/// No octave is further from 0, with its roundings.
constexpr std::int64_t octave_reach = (1 << 14) + 256;
/// An eighth of the largest second derivative along an axis, which is 18 * 2^14. Times the square of an
/// area's side in cells, it is how far an octave can be from what blending its values at the corners gives.
constexpr std::int64_t octave_bend = 18 << 11;
/// For the roundings of places and of blends, at the corners and inside.
constexpr std::int64_t octave_slack = 384;

/// How far the octave strays from the blend of its corners, or more than `octave_reach`.
std::int64_t bend_over(const Octave& octave, Extent area) {
  const auto bend = [](std::int64_t pixels, std::int64_t per_pixel) {
    const std::int64_t side = std::min<std::int64_t>(pixels * per_pixel, noise_cell);
    return (side * side * octave_bend >> 2 * noise_cell_bits) + 1;
  };
  return bend(area.right - area.left, octave.per_x) + bend(area.bottom - area.top, octave.per_y) +
         octave_slack;
}

}  // namespace

Octave octave_at(std::uint64_t seed, const Pattern& pattern, int index, int x, int y) {
  const std::uint64_t key = scrambled(scrambled(seed) + pattern.salt + static_cast<std::uint64_t>(index));
  const auto per_pixel = [index](std::int32_t side) {
    return side == 0 ? 0
                     : static_cast<std::int32_t>((std::uint32_t{noise_cell} << index) /
                                                 static_cast<std::uint32_t>(side));
  };
  Octave octave{
      .per_x = per_pixel(pattern.width), .per_y = per_pixel(pattern.height), .is_folded = pattern.is_folded};
  // Each octave's cells start somewhere else, because noise is 0 at every corner. Noise that does not change
  // along an axis keeps to the middle of its cells.
  const auto place = [](std::int64_t pixel, std::int32_t per, std::uint64_t start) -> std::int64_t {
    return per == 0 ? noise_cell / 2 : pixel * per + static_cast<std::int64_t>(start % noise_cell);
  };
  const std::int64_t across = place(std::int64_t{x} + pattern.shift_x, octave.per_x, key);
  const std::int64_t down = place(std::int64_t{y} + pattern.shift_y, octave.per_y, key >> noise_cell_bits);
  octave.column = static_cast<std::uint32_t>(across >> noise_cell_bits);
  octave.row = static_cast<std::uint32_t>(down >> noise_cell_bits);
  octave.x = static_cast<std::int32_t>(across & (noise_cell - 1));
  octave.y = static_cast<std::int32_t>(down & (noise_cell - 1));
  octave.key = static_cast<std::uint32_t>(key >> 32);
  for (int earlier = 0; earlier < index; ++earlier) octave.weight = octave.weight * pattern.roughness / one;
  return octave;
}

Interval noise_bounds(const Kernels& kernels, std::uint64_t seed, const Pattern& pattern, Extent area) {
  using Corners = std::array<std::int32_t, widest_register>;
  const std::int32_t width = (area.right - area.left) * one;
  const std::int32_t height = (area.bottom - area.top) * one;
  const Corners right{0, width, 0, width};
  const Corners down{0, 0, height, height};
  const auto at_corners = [&](const Octave& octave, Corners& sums) {
    kernels.add_noise_at(octave, right.data(), down.data(), 4, sums.data());
    const auto [low, high] = std::minmax({sums[0], sums[1], sums[2], sums[3]});
    return Interval{low, high};
  };
  // A sum of blends is a blend, and so is furthest out at a corner. Folded octaves are bounded one by one.
  Corners sums{};
  Interval of_blends{0, 0};
  Interval others{0, 0};
  for (int index = 0; index < pattern.octaves; ++index) {
    Octave octave = octave_at(seed, pattern, index, area.left, area.top);
    const auto weighted = [&](std::int64_t value) {
      return static_cast<std::int32_t>(value * octave.weight / one) + 2;
    };
    const std::int64_t bend = bend_over(octave, area);
    octave.is_folded = false;
    Interval own{-weighted(octave_reach), weighted(octave_reach)};
    if (bend < octave_reach / 2) {
      own = {-weighted(bend), weighted(bend)};
      if (pattern.is_folded) {
        Corners alone{};
        const Interval blend = at_corners(octave, alone);
        own = {own.low + blend.low, own.high + blend.high};
      } else {
        of_blends = at_corners(octave, sums);
      }
    }
    if (pattern.is_folded) own = {std::max({own.low, -own.high, 0}), std::max(-own.low, own.high)};
    others = {others.low + own.low, others.high + own.high};
  }
  return {of_blends.low + others.low, of_blends.high + others.high};
}

void add_octave(const Kernels& kernels, const Octave& octave, Lattice lattice, std::int32_t* sums) {
  const auto key_of = [&](std::uint32_t row) { return octave.key + (octave.row + row) * Octave::row_key; };
  add_noise_rows(kernels, octave, lattice, key_of, sums);
}

}  // namespace isohull::detail::recipe
