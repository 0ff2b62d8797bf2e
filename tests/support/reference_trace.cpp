#include "support/reference_trace.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

namespace isohull::test {
namespace {

struct Place {
  int x;
  int y;
};

struct ByRow {
  bool operator()(Vertex a, Vertex b) const { return a.y != b.y ? a.y < b.y : a.x < b.x; }
};
using Successors = std::map<Vertex, Vertex, ByRow>;

struct Tracer {
  const scenes::Grid<double>& samples;
  double level;

  double value(Place at) const {
    const bool is_inside = at.x >= 0 && at.y >= 0 && at.x < samples.width && at.y < samples.height;
    return is_inside ? samples.at(at.x, at.y) : std::nan("");
  }
  bool is_solid(Place at) const { return value(at) > level; }

  Vertex crossing(Place from, Place to) const {
    if (from.x + from.y > to.x + to.y) std::swap(from, to);
    const double a = value(from);
    const double b = value(to);
    const double exact = std::isfinite(a) && std::isfinite(b) ? 256 * (level - a) / (b - a) : 128;
    const int offset = std::clamp(static_cast<int>(std::floor(exact + 0.5)), 1, 255);
    return {from.x * 256 + 128 + (to.x - from.x) * offset, from.y * 256 + 128 + (to.y - from.y) * offset};
  }

  /// Going round the cell, each edge from solid to empty is joined to an edge from empty to solid: the next
  /// one, or in a saddle whose solid corners are apart, the previous one.
  void link_cell(int x, int y, Successors& next) const {
    const std::array<Place, 4> round{{{x, y}, {x + 1, y}, {x + 1, y + 1}, {x, y + 1}}};
    const auto at = [&](std::size_t i) { return round[i % 4]; };
    const bool joins = (value(at(0)) + value(at(2))) + (value(at(1)) + value(at(3))) >= 4 * level;
    for (std::size_t from = 0; from < 4; ++from) {
      if (!is_solid(at(from)) || is_solid(at(from + 1))) continue;
      std::size_t to = from;
      while (is_solid(at(to)) || !is_solid(at(to + 1))) to += joins ? 1 : 3;
      next[crossing(at(from), at(from + 1))] = crossing(at(to), at(to + 1));
    }
  }
};

}  // namespace

std::vector<Ring> reference_trace(const scenes::Grid<double>& samples, double level) {
  Successors next;
  for (int y = -1; y < samples.height; ++y) {
    for (int x = -1; x < samples.width; ++x) Tracer{samples, level}.link_cell(x, y, next);
  }
  std::vector<Ring> rings;
  while (!next.empty()) {
    Ring& ring = rings.emplace_back();
    for (Vertex at = next.begin()->first; next.contains(at); at = next.extract(at).mapped())
      ring.push_back(at);
  }
  return rings;
}

Ring without_collinear(const Ring& ring) {
  Ring corners;
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const Vertex before = ring[(i + ring.size() - 1) % ring.size()];
    if (corner(before, ring[i], ring[(i + 1) % ring.size()]) != 0) corners.push_back(ring[i]);
  }
  return corners;
}

}  // namespace isohull::test
