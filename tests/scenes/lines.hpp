// Lines on which Douglas-Peucker peels off only a little at each split.
#pragma once

#include <cmath>
#include <string>
#include <vector>

#include "isohull/point.hpp"

namespace isohull::scenes {

struct HardLine {
  std::string name;
  double epsilon;
  Point (*point_at)(double index);

  std::vector<Point> points(int count) const {
    std::vector<Point> all;
    all.reserve(static_cast<std::size_t>(count));
    for (int index = 0; index < count; ++index) all.push_back(point_at(index));
    return all;
  }
};

inline std::vector<HardLine> hard_lines() {
  return {
      {"rounded_line", 0,
       [](double i) {
         return Point{i * 0.1, i * 0.3};
       }},
      {"slanted_zigzag", 0.1,
       [](double i) {
         return Point{0.7 * i - 0.7 * std::fmod(i, 2), 0.7 * i + 0.7 * std::fmod(i, 2)};
       }},
      {"widening_zigzag", 0.1,
       [](double i) {
         return Point{i, (20 * std::fmod(i, 2) - 10) * std::sqrt(i)};
       }},
      {"spiral_line", 0.1,
       [](double i) {
         return Point{i * std::cos(0.3 * i), i * std::sin(0.3 * i)};
       }},
  };
}

}  // namespace isohull::scenes
