#include "generate/landscape.hpp"

#include <algorithm>
#include <bit>

#include "simd/lattice_blocks.hpp"

namespace isohull::detail {
namespace {

/// Depths are clamped to this, and noise that could not bring one back within it is not computed.
constexpr int far = 16 * depth_per_pixel;

/// Enough for detail down to 32 px or so, up to `most`.
int octaves_for(int size, int most) {
  return std::min(most, static_cast<int>(std::bit_width(static_cast<unsigned>(size / 32))));
}

/// What to multiply noise by, in 65536ths, for `value` to stand for `pixels`.
std::int32_t gain(int value, int pixels) {
  return static_cast<std::int32_t>((std::int64_t{pixels} * depth_per_pixel << widest_product_shift) / value);
}

int crag_height(const NoiseOptions& options) { return std::min(options.hill_height / 5, 40); }
int crag_reach(const NoiseOptions& options) { return 4 * crag_height(options) * depth_per_pixel; }

constexpr std::size_t widest_lattice_row = block_cells + widest_register;
using LatticeValues = std::array<std::int32_t, (block_cells + 1) * widest_lattice_row>;

}  // namespace

struct Landscape::Block {
  /// Some of its rows.
  struct Band {
    int y;  ///< Of the first.
    Lattice lattice;
    std::int32_t* depths;

    std::size_t count() const { return lattice.rows * lattice.stride; }
  };

  /// The rows that may lie from `from` to `to` below the hills, in the units of depths.
  Band band(std::int64_t from, std::int64_t to) {
    const auto row_at = [this](std::int64_t depth) {
      const std::int64_t row = (depth / depth_per_pixel - y) / lattice_step + 1;
      return static_cast<std::size_t>(
          std::clamp<std::int64_t>(row, 0, static_cast<std::int64_t>(lattice.rows)));
    };
    constexpr int rounding = 2 * lattice_step * depth_per_pixel;
    const std::size_t first = row_at(highest + from - rounding);
    return {y + static_cast<int>(first) * lattice_step,
            {lattice.columns, row_at(lowest + to + rounding) - first, lattice.stride},
            depths.data() + first * lattice.stride};
  }

  void apply(Arithmetic arithmetic, std::int32_t* values, Operand other, const Band& rows) const {
    kernels->combine(arithmetic, {values, 0}, other, widest_product_shift, rows.count(), values);
  }

  const Kernels* kernels;
  int x;
  int y;
  Lattice lattice;
  /// The hills' y, and its extremes.
  std::array<std::int32_t, widest_lattice_row> surface;
  std::int32_t highest;
  std::int32_t lowest;
  alignas(64) LatticeValues depths;
  alignas(64) LatticeValues noise;
  alignas(64) LatticeValues other_noise;
};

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
  for_each_block(
      area, [&](Rect part, std::ptrdiff_t first) { fill_part(part, samples.data() + first, area.width); });
}

void Landscape::fill_part(Rect part, std::uint8_t* samples, std::ptrdiff_t stride) const {
  Block block;  // NOLINT(*-member-init): its arrays are large, and each is written before it is read.
  block.kernels = kernels_;
  block.x = part.x & -lattice_step;
  block.y = part.y & -lattice_step;
  const Lattice lattice = block.lattice = lattice_of(part);

  std::int32_t* const surface = block.surface.data();
  const Block::Band one_row{0, {lattice.columns, 1, lattice.stride}, nullptr};
  hills_.fill(*kernels_, block.x, 0, one_row.lattice, surface);
  block.apply(Arithmetic::multiply, surface, {nullptr, gain(Noise::usual_peak, options_.hill_height)},
              one_row);
  block.apply(Arithmetic::add, surface, {nullptr, options_.surface * depth_per_pixel}, one_row);
  block.highest = *std::min_element(surface, surface + lattice.columns);
  block.lowest = *std::max_element(surface, surface + lattice.columns);
  for (std::size_t row = 0; row < lattice.rows; ++row) {
    const int y = block.y + static_cast<int>(row) * lattice_step;
    kernels_->combine(Arithmetic::subtract, {nullptr, y * depth_per_pixel}, {surface, 0}, 0, lattice.stride,
                      &block.depths[row * lattice.stride]);
  }

  add_crags(block);
  if (options_.caves > 0) dig_caves(block);
  if (options_.islands > 0) add_islands(block);
  const Block::Band all{block.y, lattice, block.depths.data()};
  block.apply(Arithmetic::maximum, all.depths, {nullptr, -far}, all);
  block.apply(Arithmetic::minimum, all.depths, {nullptr, far}, all);
  BlockBytes bytes;
  kernels_->shade(all.depths, lattice, bytes.data());
  copy_block(part, bytes, samples, stride);
}

void Landscape::add_crags(Block& block) const {
  const int reach = far + crag_reach(options_);
  const Block::Band band = block.band(-reach, reach);
  std::int32_t* const crags = block.noise.data();
  crags_.fill(*kernels_, block.x, band.y, band.lattice, crags);
  block.apply(Arithmetic::multiply, crags, {nullptr, gain(Noise::usual_peak, crag_height(options_))}, band);
  block.apply(Arithmetic::add, band.depths, {crags, 0}, band);
}

/// Tunnels follow the lines where one noise is 0. Another widens them into caverns and pinches them shut.
void Landscape::dig_caves(Block& block) const {
  const Block::Band band = block.band(-far - crag_reach(options_), INT32_MAX);
  std::int32_t* const tunnels = block.noise.data();
  std::int32_t* const widths = block.other_noise.data();
  tunnels_.fill(*kernels_, block.x, band.y, band.lattice, tunnels);
  caverns_.fill(*kernels_, block.x, band.y, band.lattice, widths);
  // One octave fits 16 bits, in which every CPU divides whole registers by a constant quickly.
  for (std::int32_t& value : std::span(widths, band.count()))
    value = 20 + static_cast<std::int16_t>(value) / 200;
  kernels_->combine(Arithmetic::multiply, {widths, 0}, {nullptr, options_.caves}, 0, band.count(), widths);
  block.apply(Arithmetic::difference, tunnels, {}, band);
  block.apply(Arithmetic::subtract, tunnels, {widths, 0}, band);
  block.apply(Arithmetic::multiply, tunnels, {nullptr, gain(Noise::usual_slope, options_.cave_size)}, band);
  block.apply(Arithmetic::minimum, band.depths, {tunnels, 0}, band);
}

/// Islands are the peaks of a noise, and thin out towards the ground.
void Landscape::add_islands(Block& block) const {
  const Block::Band band = block.band(INT32_MIN, far);
  const int threshold = (100 - options_.islands) * Noise::usual_peak / 160;
  const int fade = options_.island_size * depth_per_pixel;
  std::int32_t* const peaks = block.noise.data();
  islands_.fill(*kernels_, block.x, band.y, band.lattice, peaks);
  block.apply(Arithmetic::subtract, peaks, {nullptr, threshold}, band);
  block.apply(Arithmetic::multiply, peaks, {nullptr, gain(Noise::usual_slope, options_.island_size)}, band);
  const std::size_t stride = band.lattice.stride;
  const int highest_fading = block.highest - fade;
  for (std::size_t row = 0; row < band.lattice.rows; ++row) {
    const int here = (band.y + static_cast<int>(row) * lattice_step) * depth_per_pixel;
    if (here <= highest_fading - far) continue;  // Neither the fading nor the altitude matters this high up.
    for (std::size_t i = 0; i < stride; ++i) {
      const int altitude = block.surface[i] - here;
      std::int32_t& inside = peaks[row * stride + i];
      inside = std::min(inside - std::max(fade - altitude, 0) / 2, altitude);
    }
  }
  block.apply(Arithmetic::maximum, band.depths, {peaks, 0}, band);
}

}  // namespace isohull::detail
