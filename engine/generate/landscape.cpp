#include "generate/landscape.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

namespace isohull::detail {
namespace {

/// A sample is 128 plus the depth, so it shades the 2 px on each side of a surface and compresses well
/// beyond.
constexpr int depth_per_pixel = 64;
/// Depths are clamped to this, and noise that could not bring one back within it is not computed.
constexpr int far = 16 * depth_per_pixel;

/// Enough for detail down to 32 px or so, up to `most`.
int octaves_for(int size, int most) {
  return std::min(most, static_cast<int>(std::bit_width(static_cast<unsigned>(size / 32))));
}

/// What to multiply noise by, in 65536ths, for `value` to stand for `pixels`.
std::int64_t gain(int value, int pixels) { return (std::int64_t{pixels} * depth_per_pixel << 16) / value; }
std::int32_t scaled(std::int32_t noise, std::int64_t by) {
  return static_cast<std::int32_t>(noise * by >> 16);
}

template <class Test>
bool any(const LatticeRow& row, std::size_t count, const Test& test) {
  return std::any_of(row.data(), row.data() + count, test);
}

}  // namespace

Landscape::Landscape(const Kernels& kernels, const NoiseOptions& options)
    : kernels_(&kernels),
      options_(options),
      hills_(options.seed, 0, options.hill_size, options.hill_size, octaves_for(options.hill_size, 12)),
      crags_(options.seed, 1, 150, 110, 2),
      tunnels_(options.seed, 2, options.cave_size * 3 / 2, options.cave_size,
               octaves_for(options.cave_size, 4)),
      caverns_(options.seed, 3, options.cave_size * 2, options.cave_size * 3 / 2, 1),
      islands_(options.seed, 4, options.island_size * 3 / 2, options.island_size * 2 / 3,
               octaves_for(options.island_size, 4)) {}

void Landscape::fill(Rect area, std::span<std::uint8_t> samples) const {
  const auto block_end = [](int start) { return (start & -lattice_step) + int{block_cells} * lattice_step; };
  const int right = area.x + area.width;
  const int bottom = area.y + area.height;
  for (int y = area.y; y < bottom; y = block_end(y)) {
    for (int x = area.x; x < right; x = block_end(x)) {
      fill_block({x, y, std::min(block_end(x), right) - x, std::min(block_end(y), bottom) - y},
                 samples.data() + std::ptrdiff_t{y - area.y} * area.width + (x - area.x), area.width);
    }
  }
}

void Landscape::fill_block(Rect block, std::uint8_t* samples, std::ptrdiff_t stride) const {
  const int left = block.x & -lattice_step;
  const auto cells =
      static_cast<std::size_t>((block.x + block.width - left + lattice_step - 1) / lattice_step);
  LatticeRow surface = hills_.row(*kernels_, left, 0, cells + 1);
  const std::int64_t hill_gain = gain(Noise::usual_peak, options_.hill_height);
  for (std::int32_t& y : surface) y = options_.surface * depth_per_pixel + scaled(y, hill_gain);

  LatticeRow upper{};
  LatticeRow lower = depths(left, block.y & -lattice_step, cells + 1, surface);
  LatticeRow bytes{};
  for (int y = block.y; y < block.y + block.height; ++y, samples += stride) {
    const int row = y & (lattice_step - 1);
    if (row == 0 || y == block.y) {
      upper = lower;
      lower = depths(left, y - row + lattice_step, cells + 1, surface);
    }
    kernels_->upsample(upper.data(), lower.data(), row, cells, bytes.data());
    std::memcpy(samples, reinterpret_cast<const std::uint8_t*>(bytes.data()) + (block.x - left),
                static_cast<std::size_t>(block.width));
  }
}

LatticeRow Landscape::depths(int x, int y, std::size_t count, const LatticeRow& surface) const {
  LatticeRow depth{};
  for (std::size_t i = 0; i < count; ++i) depth[i] = y * depth_per_pixel - surface[i];

  const int crag_height = std::min(options_.hill_height / 5, 40);
  const int crag_reach = 4 * crag_height * depth_per_pixel;
  if (any(depth, count, [&](int value) { return std::abs(value) < far + crag_reach; })) {
    const LatticeRow crags = crags_.row(*kernels_, x, y, count);
    const std::int64_t crag_gain = gain(Noise::usual_peak, crag_height);
    for (std::size_t i = 0; i < count; ++i) depth[i] += scaled(crags[i], crag_gain);
  }
  if (options_.caves > 0 && any(depth, count, [](int value) { return value > -far; }))
    dig_caves(x, y, count, depth);
  if (options_.islands > 0) add_islands(x, y, count, surface, depth);
  for (std::int32_t& value : depth) value = std::clamp(value, -far, far);
  return depth;
}

/// Tunnels follow the lines where one noise is 0. Another widens them into caverns and pinches them shut.
void Landscape::dig_caves(int x, int y, std::size_t count, LatticeRow& depth) const {
  const LatticeRow tunnels = tunnels_.row(*kernels_, x, y, count);
  const LatticeRow caverns = caverns_.row(*kernels_, x, y, count);
  const std::int64_t cave_gain = gain(Noise::usual_slope, options_.cave_size);
  for (std::size_t i = 0; i < count; ++i) {
    const int width = options_.caves * (20 + caverns[i] / 200);
    depth[i] = std::min(depth[i], scaled(std::abs(tunnels[i]) - width, cave_gain));
  }
}

/// Islands are the peaks of a noise, and thin out towards the ground.
void Landscape::add_islands(int x, int y, std::size_t count, const LatticeRow& surface,
                            LatticeRow& depth) const {
  const int here = y * depth_per_pixel;
  const int fade = options_.island_size * depth_per_pixel;
  if (!any(surface, count, [&](int ground) { return ground - here > -far; })) return;
  const LatticeRow peaks = islands_.row(*kernels_, x, y, count);
  const std::int64_t island_gain = gain(Noise::usual_slope, options_.island_size);
  const int threshold = (100 - options_.islands) * Noise::usual_peak / 160;
  for (std::size_t i = 0; i < count; ++i) {
    const int altitude = surface[i] - here;
    const int inside = scaled(peaks[i] - threshold, island_gain) - std::max(fade - altitude, 0) / 2;
    depth[i] = std::max(depth[i], std::min(inside, altitude));
  }
}

}  // namespace isohull::detail
