// Fields that the tests and the benchmarks share. They are made with integers, so they are the same on every
// machine, and changing one changes pinned hashes and published figures.
#pragma once

#include <cstdint>
#include <vector>

#include "isohull/field.hpp"

namespace isohull::scenes {

template <class T>
struct Grid {
  Grid(int columns, int rows, T value = {})
      : width(columns),
        height(rows),
        samples(static_cast<std::size_t>(columns) * static_cast<std::size_t>(rows), value) {}

  T& at(int x, int y) { return samples[index(x, y)]; }
  T at(int x, int y) const { return samples[index(x, y)]; }
  Field field() const { return {samples.data(), width, height}; }

  int width;
  int height;
  std::vector<T> samples;

 private:
  std::size_t index(int x, int y) const {
    return static_cast<std::size_t>(y) * static_cast<std::size_t>(width) + static_cast<std::size_t>(x);
  }
};
using Bitmap = Grid<std::uint8_t>;

/// `sample(x, y)` gives each value.
template <class T = std::uint8_t, class Sampler>
Grid<T> draw(int width, int height, const Sampler& sample) {
  Grid<T> grid(width, height);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) grid.at(x, y) = static_cast<T>(sample(x, y));
  }
  return grid;
}

/// SplitMix64. The standard library's distributions differ between implementations.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  std::uint64_t next() {
    std::uint64_t mixed = state_ += 0x9e3779b97f4a7c15;
    mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9;
    mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111eb;
    return mixed ^ mixed >> 31;
  }
  /// Both ends included.
  int between(int least, int most) {
    return least + static_cast<int>(next() % static_cast<std::uint64_t>(std::int64_t{most} - least + 1));
  }
  /// From 0 up to 1.
  double fraction() { return static_cast<double>(next() >> 11) * 0x1p-53; }

 private:
  std::uint64_t state_;
};

/// Half solid: three octaves of smooth noise, with lattices of 256, 128 and 64 px.
Bitmap caves(int size, std::uint64_t seed = 1);
/// Every pixel black or white at random.
Bitmap noise(int size, std::uint64_t seed = 1);
/// One contour, if `size` is a multiple of 64: a spine with ribs whose edges are rough and smoothly shaded.
Bitmap giant_contour(int size);
/// A lumpy, smoothly shaded blob on 64 x 64 px. Every fourth has a hole.
Bitmap sprite(std::uint64_t seed);

// Shapes that make simple algorithms quadratic.

/// One round arm, 4 px wide with 4 px between turns.
Bitmap spiral(int size);
/// Equal teeth, 2 px wide and 2 px apart.
Bitmap comb(int width, int height);
Bitmap checkerboard(int size);
/// Concentric circles, 3 px wide and 3 px apart.
Bitmap nested_rings(int size);
/// Solid, with a hole at every other pixel of every other row.
Bitmap perforated(int size);
/// 7 px high, with a hole at every third pixel of its middle row.
Bitmap pierced_strip(int length);

}  // namespace isohull::scenes
