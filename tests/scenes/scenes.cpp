#include "scenes.hpp"

#include <algorithm>
#include <cmath>

namespace isohull::scenes {
namespace {

/// Smoothly blends random values from -1024 to 1023 on a square lattice.
class SmoothNoise {
 public:
  SmoothNoise(int size, int period, std::uint64_t seed) : lattice_(size / period + 2, size / period + 2) {
    Random random(seed * 1000 + static_cast<std::uint64_t>(period));
    for (int& value : lattice_.samples) value = random.between(-1024, 1023);
    for (int i = 0; i < size; ++i) {
      const std::int64_t t = i % period * one / period;
      places_.push_back({i / period, static_cast<int>(t * t * (3 * one - 2 * t) / one / one)});
    }
  }

  int operator()(int x, int y) const {
    const Place across = places_[static_cast<std::size_t>(x)];
    const Place down = places_[static_cast<std::size_t>(y)];
    const auto along_row = [&](int row) {
      return std::int64_t{lattice_.at(across.cell, row)} * (one - across.weight) +
             std::int64_t{lattice_.at(across.cell + 1, row)} * across.weight;
    };
    return static_cast<int>(
        (along_row(down.cell) * (one - down.weight) + along_row(down.cell + 1) * down.weight) >> 24);
  }

 private:
  static constexpr std::int64_t one = 4096;
  struct Place {
    int cell;
    int weight;
  };

  Grid<int> lattice_;
  std::vector<Place> places_;
};

int shade(int density) { return std::clamp(128 + density, 0, 255); }
int black_or_white(bool is_solid) { return is_solid ? 255 : 0; }

/// In 256ths of a pixel. A square root is exactly rounded everywhere, unlike the rest of libm.
int radius(int x, int y) { return static_cast<int>(256 * std::sqrt(static_cast<double>(x * x + y * y))); }

/// Grows steadily from 0 to 1024 round the origin.
int bearing(int x, int y) {
  const int share = 256 * y / std::max(1, std::abs(x) + std::abs(y));
  return x < 0 ? 512 - share : y < 0 ? 1024 + share : share;
}

}  // namespace

Bitmap caves(int size, std::uint64_t seed) {
  const SmoothNoise coarse(size, 256, seed);
  const SmoothNoise middle(size, 128, seed);
  const SmoothNoise fine(size, 64, seed);
  return draw(size, size,
              [&](int x, int y) { return shade(coarse(x, y) + middle(x, y) / 2 + fine(x, y) / 4); });
}

Bitmap noise(int size, std::uint64_t seed) {
  Random random(seed);
  return draw(size, size, [&](int, int) { return black_or_white(random.next() % 2 == 0); });
}

Bitmap giant_contour(int size) {
  const SmoothNoise swell(size + 64, 64, 1);
  const SmoothNoise ripple(size + 64, 16, 1);
  return draw(size, size, [&](int x, int y) {
    const int middle = y / 64 * 64 + 32;
    const int side = y < middle ? middle - 16 : middle + 16;
    const int half_width = 16 * 128 + swell(x, side) + ripple(x, side) / 2;  // in 128ths of a pixel
    return x < 16 ? 255 : shade(half_width - 128 * std::abs(y - middle));
  });
}

Bitmap sprite(std::uint64_t seed) {
  const SmoothNoise lumps(64, 16, seed);
  return draw(64, 64, [&](int x, int y) {
    const int from_centre = radius(x - 32, y - 32);
    const int depth = 24 * 256 + 3 * lumps(x, y) / 2 - from_centre;
    return shade(seed % 4 == 0 ? std::min(depth, from_centre - 6 * 256) : depth);
  });
}

Bitmap spiral(int size) {
  return draw(size, size, [&](int x, int y) {
    const int from_centre = radius(x - size / 2, y - size / 2);
    const int phase = (from_centre + 2 * bearing(x - size / 2, y - size / 2)) % 2048;
    return black_or_white(phase < 1024 && from_centre < 128 * size);
  });
}

Bitmap comb(int width, int height) {
  return draw(width, height, [&](int x, int y) { return black_or_white(x % 4 < 2 || y >= height - 4); });
}

Bitmap checkerboard(int size) {
  return draw(size, size, [](int x, int y) { return black_or_white((x + y) % 2 == 0); });
}

Bitmap nested_rings(int size) {
  return draw(size, size, [&](int x, int y) {
    const int from_centre = radius(x - size / 2, y - size / 2);
    return black_or_white(from_centre / 256 % 6 < 3 && from_centre < 128 * size);
  });
}

Bitmap pierced_strip(int length) {
  return draw(length, 7, [](int x, int y) { return y == 3 && x % 3 == 1 ? 0 : 255; });
}

Bitmap perforated(int size) {
  return draw(size, size, [](int x, int y) { return black_or_white(x % 2 == 0 || y % 2 == 0); });
}

}  // namespace isohull::scenes
