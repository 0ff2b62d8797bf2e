// A plain model of ground with hard edges, for judging what falls.
#pragma once

#include <algorithm>

#include "live.hpp"
#include "support/baking.hpp"

namespace isohull::test {

inline std::int64_t solid_samples_of(const Debris& debris) {
  const auto* samples = static_cast<const std::uint8_t*>(debris.samples().samples());
  return std::count_if(samples, samples + std::ptrdiff_t{debris.frame().width} * debris.frame().height,
                       [](int sample) { return sample > 127; });
}

inline Edit carved_box(Rect area) { return Edit::carve(Brush::rectangle(area)); }

/// All samples of a world that starts at (0, 0), each 0 or 255.
struct SolidMap {
  explicit SolidMap(scenes::Bitmap given) : samples(std::move(given)) {}
  explicit SolidMap(const World& world)
      : samples(world.options().bounds.width, world.options().bounds.height) {
    EXPECT_TRUE(world.read(world.options().bounds, samples.samples));
  }

  bool is_solid(int x, int y) const {
    return x >= 0 && y >= 0 && x < samples.width && y < samples.height && samples.at(x, y) > 127;
  }
  bool is_at_anchoring_edge(int x, int y) const {
    return x == 0 || x == samples.width - 1 || y == samples.height - 1;
  }

  void set(Rect area, std::uint8_t value) {
    for (int y = std::max(area.y, 0); y < std::min(area.y + area.height, samples.height); ++y) {
      for (int x = std::max(area.x, 0); x < std::min(area.x + area.width, samples.width); ++x)
        samples.at(x, y) = value;
    }
  }

  /// Empties all that is not connected to a sample for which `holds(x, y)`, and returns how many that was.
  template <class Holds>
  std::int64_t drop_all_but(const Holds& holds) {
    scenes::Bitmap kept(samples.width, samples.height);
    std::vector<std::pair<int, int>> stack;
    const auto reach = [&](int x, int y) {
      if (!is_solid(x, y) || kept.at(x, y) != 0) return;
      kept.at(x, y) = 255;
      stack.emplace_back(x, y);
    };
    for (int y = 0; y < samples.height; ++y) {
      for (int x = 0; x < samples.width; ++x) {
        if (holds(x, y)) reach(x, y);
      }
    }
    while (!stack.empty()) {
      const auto [x, y] = stack.back();
      stack.pop_back();
      for (int near = 0; near < 9; ++near) reach(x + near % 3 - 1, y + near / 3 - 1);
    }
    const std::int64_t dropped =
        std::ranges::count(samples.samples, 255) - std::ranges::count(kept.samples, 255);
    samples = std::move(kept);
    return dropped;
  }

  scenes::Bitmap samples;
};

}  // namespace isohull::test
