// Lines on which Douglas-Peucker peels off only a little at each split.
#pragma once

#include <cmath>
#include <numbers>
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

/// Points round a circle of radius 3,000. Every second one is `dent` nearer to its centre.
inline std::vector<Point> star(int count, double dent) {
  std::vector<Point> ring;
  for (int index = 0; index < count; ++index) {
    const double angle = 2 * std::numbers::pi * index / count;
    const double radius = 3000 - dent * (index % 2);
    ring.push_back({radius * std::cos(angle), radius * std::sin(angle)});
  }
  return ring;
}

/// Teeth 2 wide and 2 apart, which lean over 75 of their neighbours.
inline std::vector<Point> slanted_comb(int count) {
  std::vector<Point> ring;
  for (int tooth = 0; tooth < count / 4; ++tooth) {
    const double x = 4.0 * tooth;
    ring.insert(ring.end(), {{x, 0}, {x + 300, 300}, {x + 302, 300}, {x + 2, 0}});
  }
  ring.insert(ring.end(), {{1.0 * count, -10}, {0, -10}});
  return ring;
}

/// A ring round a spiral arm, 10 wide with 10 between its turns. More points make more turns.
inline std::vector<Point> spiral_band(int count) {
  constexpr double turn = 2 * std::numbers::pi;
  constexpr double pitch = 20;
  constexpr double step = 0.05;
  std::vector<Point> ring(static_cast<std::size_t>(count / 2 * 2));
  for (std::size_t index = 0; index < ring.size() / 2; ++index) {
    const double angle = turn + step * static_cast<double>(index);
    const auto at = [angle](double radius) {
      return Point{radius * std::cos(angle), radius * std::sin(angle)};
    };
    ring[index] = at(pitch * angle / turn);
    ring[ring.size() - 1 - index] = at(pitch * angle / turn - pitch / 2);
  }
  return ring;
}

}  // namespace isohull::scenes
