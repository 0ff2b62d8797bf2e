#include "support/judge_outlines.hpp"

#include <algorithm>
#include <cmath>

#include "geos.hpp"
#include "support/reference_trace.hpp"

namespace isohull::test {
namespace {

using testing::AssertionFailure;
using testing::AssertionResult;
using testing::AssertionSuccess;

AssertionResult follows(const Ring& ring, const Ring& traced, double epsilon) {
  const Shape outline = Shape::loop(in_pixels(ring));
  std::size_t matched = 0;
  for (const Vertex vertex : traced) {
    if (matched < ring.size() && vertex == ring[matched]) {
      ++matched;
    } else if (outline.distance(Shape::point(vertex.pixels())) > epsilon + 1e-9) {
      return AssertionFailure() << "the outline strays from " << vertex;
    }
  }
  if (matched < ring.size()) return AssertionFailure() << ring[matched] << " is untraced or out of order";
  if (area_of(ring) * area_of(traced) <= 0) return AssertionFailure() << "inside out at " << ring[0];
  return AssertionSuccess();
}

AssertionResult has_right_hull(const Contour& contour) {
  if (contour.hole) return AssertionResult(contour.hull.empty()) << "a hole has a hull";
  const Ring hull = copy_of(contour.hull);
  const auto is_further_right = [](Vertex a, Vertex b) { return a.x != b.x ? a.x > b.x : a.y < b.y; };
  return AssertionResult(hull.size() >= 3 && without_collinear(hull) == hull && area_of(hull) > 0 &&
                         std::ranges::min_element(hull, is_further_right) == hull.begin() &&
                         Shape::filled(in_pixels(hull)).equals(Shape::loop(in_pixels(contour.points)).hull()))
         << "wrong hull at " << contour.points[0];
}

}  // namespace

std::vector<std::int32_t> parents_of(const std::vector<Ring>& rings) {
  std::vector<Shape> starts;
  starts.reserve(rings.size());
  for (const Ring& ring : rings) starts.push_back(Shape::point(ring[0].pixels()));
  std::vector<std::int32_t> parents(rings.size(), -1);
  std::vector<double> parent_areas(rings.size(), HUGE_VAL);
  for (std::size_t outer = 0; outer < rings.size(); ++outer) {
    const Shape filled = Shape::filled(in_pixels(rings[outer]));
    const double area = filled.area();
    for (std::size_t inner = 0; inner < rings.size(); ++inner) {
      if (inner == outer || area >= parent_areas[inner] || !filled.contains(starts[inner])) continue;
      parents[inner] = static_cast<std::int32_t>(outer);
      parent_areas[inner] = area;
    }
  }
  return parents;
}

AssertionResult are_apart(const std::vector<Ring>& rings) {
  std::vector<Shape> loops;
  for (const Ring& ring : rings) {
    if (ring.size() < 3) return AssertionFailure() << "a ring has " << ring.size() << " vertices";
    if (std::ranges::adjacent_find(ring) != ring.end()) return AssertionFailure() << "a vertex is repeated";
    loops.push_back(Shape::loop(in_pixels(ring)));
  }
  return AssertionResult(Shape::lines(loops).is_simple()) << "rings touch or cross";
}

AssertionResult simplify_faithfully(const std::vector<Ring>& rings, const std::vector<Ring>& traced,
                                    double epsilon) {
  if (rings.size() != traced.size())
    return AssertionFailure() << rings.size() << " rings, not " << traced.size();
  if (AssertionResult result = are_apart(rings); !result) return result;
  for (std::size_t i = 0; i < rings.size(); ++i) {
    if (AssertionResult result = follows(rings[i], traced[i], epsilon); !result) return result;
  }
  return AssertionResult(parents_of(rings) == parents_of(traced)) << "a ring changed parent";
}

AssertionResult has_valid_contours(const Geometry& geometry, const std::vector<Ring>& traced) {
  std::vector<Ring> rings;
  for (const Contour& contour : geometry.contours()) rings.push_back(copy_of(contour.points));
  if (AssertionResult result = simplify_faithfully(rings, traced, geometry.options().epsilon); !result) {
    return result;
  }
  const std::vector<std::int32_t> parents = parents_of(rings);
  for (std::size_t i = 0; i < rings.size(); ++i) {
    const Contour& contour = geometry.contours()[i];
    const Vertex start = rings[i][0];
    if (start != traced[i][0]) return AssertionFailure() << "wrong first vertex " << start;
    if (without_collinear(rings[i]) != rings[i])
      return AssertionFailure() << "a collinear vertex at " << start;
    if (contour.hole != (area_of(rings[i]) < 0)) return AssertionFailure() << "wrong hole flag at " << start;
    if (contour.parent != parents[i]) return AssertionFailure() << "wrong parent at " << start;
    if (!has(geometry.options().emit, Emit::hulls)) continue;
    if (AssertionResult result = has_right_hull(contour); !result) return result;
  }
  return AssertionSuccess();
}

}  // namespace isohull::test
