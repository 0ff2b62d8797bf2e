#include "support/judge_shapes.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "geos.hpp"
#include "support/judge_outlines.hpp"

namespace isohull::test {
namespace {

using testing::AssertionFailure;
using testing::AssertionResult;
using testing::AssertionSuccess;
using Key = std::pair<int, int>;

Key key(Vertex vertex) { return {vertex.y, vertex.x}; }
double pixels_between(Vertex a, Vertex b) { return std::hypot(a.x - b.x, a.y - b.y) / 256; }

Shape union_of_pieces(const Geometry& geometry) {
  std::vector<Shape> pieces;
  for (const Polygon& polygon : geometry.polygons())
    pieces.push_back(Shape::filled(in_pixels(polygon.points)));
  return Shape::union_of(pieces);
}

Shape solid_inside(const std::vector<Ring>& rings) {
  const std::vector<std::int32_t> parents = parents_of(rings);
  std::map<std::size_t, std::vector<Points>> by_outer;
  for (std::size_t i = 0; i < rings.size(); ++i) {
    by_outer[area_of(rings[i]) > 0 ? i : static_cast<std::size_t>(parents[i])].push_back(in_pixels(rings[i]));
  }
  std::vector<Shape> solids;
  solids.reserve(by_outer.size());
  for (const auto& [outer, shell_then_holes] : by_outer)
    solids.push_back(Shape::with_holes(shell_then_holes));
  return Shape::polygons(solids);
}

Ring closed_if_loop(const Chain& chain) {
  Ring line = copy_of(chain.points);
  if (chain.loop) line.push_back(line[0]);
  return line;
}

Shape lines_of(const Geometry& geometry) {
  std::vector<Shape> lines;
  for (const Chain& chain : geometry.chains()) lines.push_back(Shape::line(in_pixels(closed_if_loop(chain))));
  return Shape::lines(lines);
}

bool is_in_tile(std::span<const Vertex> points, TileCoord tile, const Options& options) {
  const auto is_between_seams = [&](double at, int index) {
    return (index == 0 || at >= index * options.tile + 0.5) && at <= (index + 1) * options.tile + 0.5;
  };
  return !options.per_tile || std::ranges::all_of(in_pixels(points), [&](Point point) {
    return is_between_seams(point.x, tile.column) && is_between_seams(point.y, tile.row);
  });
}

/// Surface edges are exactly the edges of the rings, and seam edges lie on seams.
AssertionResult has_right_edge_kinds(const Geometry& geometry, const std::vector<Ring>& rings) {
  std::set<std::pair<Key, Key>> outline;
  for (const Ring& ring : rings) {
    for (std::size_t i = 0; i < ring.size(); ++i)
      outline.insert({key(ring[i]), key(ring[(i + 1) % ring.size()])});
  }
  const auto on_seam = [&](int a, int b) {
    return geometry.options().per_tile && a == b && a > 256 &&
           (a - 128) % (256 * geometry.options().tile) == 0;
  };
  for (const Polygon& polygon : geometry.polygons()) {
    for (std::size_t i = 0; i < polygon.points.size(); ++i) {
      const Vertex from = polygon.points[i];
      const Vertex to = polygon.points[(i + 1) % polygon.points.size()];
      const EdgeKind expected = outline.erase({key(from), key(to)}) == 1         ? EdgeKind::surface
                                : on_seam(from.x, to.x) || on_seam(from.y, to.y) ? EdgeKind::seam
                                                                                 : EdgeKind::internal;
      if (polygon.edges[i] != expected) return AssertionFailure() << "wrong kind of edge from " << from;
    }
  }
  return AssertionResult(outline.empty()) << "an outline edge belongs to no piece";
}

AssertionResult suits_box2d(const Geometry& geometry, double centimetre) {
  for (const Polygon& polygon : geometry.polygons()) {
    const std::size_t size = polygon.points.size();
    const auto at = [&](std::size_t i) { return polygon.points[i % size]; };
    for (std::size_t i = 0; i < size; ++i) {
      const double height = 2 * area_of(Ring{at(i), at(i + 1), at(i + 2)}) / pixels_between(at(i), at(i + 2));
      if (height <= centimetre) return AssertionFailure() << "a flat corner at " << at(i + 1);
      for (std::size_t other = 0; other < i; ++other) {
        if (pixels_between(at(i), at(other)) < 2 * centimetre)
          return AssertionFailure() << "a weld at " << at(i);
      }
    }
  }
  for (const Chain& chain : geometry.chains()) {
    if (chain.points.size() < (chain.loop ? 4U : 2U))
      return AssertionFailure() << "too few points at " << chain.prev;
    Ring line = copy_of(chain.points);
    line.insert(line.begin(), chain.prev);
    line.push_back(chain.next);
    for (std::size_t i = 1; i < line.size(); ++i) {
      if (pixels_between(line[i - 1], line[i]) <= centimetre)
        return AssertionFailure() << "a short edge at " << line[i];
    }
  }
  return AssertionSuccess();
}

}  // namespace

AssertionResult join_chains(const Geometry& geometry, std::vector<Ring>& rings) {
  const Options& options = geometry.options();
  std::map<Key, const Chain*> unused;
  for (const Chain& chain : geometry.chains()) {
    if (!is_in_tile(chain.points, chain.tile, options))
      return AssertionFailure() << "a chain leaves its tile";
    if (options.max_chain_vertices > 0 && std::ssize(chain.points) > options.max_chain_vertices) {
      return AssertionFailure() << "a chain is too long";
    }
    if (chain.loop) {
      rings.push_back(copy_of(chain.points));
    } else if (!unused.insert({key(chain.points[0]), &chain}).second) {
      return AssertionFailure() << "two chains start at " << chain.points[0];
    }
  }
  const std::map<Key, const Chain*> by_start = unused;
  while (!unused.empty()) {
    Ring& ring = rings.emplace_back();
    for (const Chain* chain = unused.begin()->second; unused.erase(key(chain->points[0])) == 1;) {
      const Vertex end = chain->points.back();
      if (!by_start.contains(key(end))) return AssertionFailure() << "no chain continues from " << end;
      const Chain* next = by_start.at(key(end));
      if (chain->next != next->points[1] || next->prev != chain->points.rbegin()[1]) {
        return AssertionFailure() << "a wrong ghost at " << end;
      }
      ring.insert(ring.end(), chain->points.begin(), chain->points.end() - 1);
      chain = next;
    }
  }
  return AssertionSuccess();
}

AssertionResult has_sound_pieces(const Geometry& geometry) {
  double area = 0;
  for (const Polygon& polygon : geometry.polygons()) {
    const std::span<const Vertex> points = polygon.points;
    if (points.size() < 3 || std::ssize(points) > geometry.options().max_vertices) {
      return AssertionFailure() << "a piece has " << points.size() << " vertices";
    }
    for (std::size_t i = 0; i < points.size(); ++i) {
      if (corner(points[i], points[(i + 1) % points.size()], points[(i + 2) % points.size()]) <= 0) {
        return AssertionFailure() << "not strictly convex at " << points[i];
      }
    }
    if (!is_in_tile(points, polygon.tile, geometry.options()))
      return AssertionFailure() << "a piece leaves its tile";
    area += area_of(points);
  }
  return AssertionResult(std::abs(area - union_of_pieces(geometry).area()) < 1e-7) << "pieces overlap";
}

AssertionResult has_exact_shapes(const Geometry& geometry, const std::vector<Ring>& traced) {
  std::vector<Ring> joined;
  if (AssertionResult result = join_chains(geometry, joined); !result) return result;
  if (joined.size() != traced.size())
    return AssertionFailure() << joined.size() << " rings, not " << traced.size();
  // Put the rings in the order of the traced ones, each from the first vertex that it keeps.
  std::map<Key, std::pair<std::size_t, std::size_t>> places;
  for (std::size_t ring = 0; ring < traced.size(); ++ring) {
    for (std::size_t i = 0; i < traced[ring].size(); ++i) places[key(traced[ring][i])] = {ring, i};
  }
  const auto place = [&](Vertex vertex) { return places[key(vertex)]; };
  for (Ring& ring : joined) std::rotate(ring.begin(), std::ranges::min_element(ring, {}, place), ring.end());
  std::ranges::sort(joined, {}, [&](const Ring& ring) { return place(ring[0]); });

  if (AssertionResult result = simplify_faithfully(joined, traced, geometry.options().epsilon); !result)
    return result;
  if (AssertionResult result = has_sound_pieces(geometry); !result) return result;
  if (AssertionResult result = has_right_edge_kinds(geometry, joined); !result) return result;
  const Shape solid = solid_inside(joined);
  const Shape covered = union_of_pieces(geometry);
  return AssertionResult(solid.minus(covered).area() + covered.minus(solid).area() < 1e-7)
         << "pieces miss the solid";
}

AssertionResult has_fitted_shapes(const Geometry& geometry, const Geometry& exact) {
  const double centimetre = geometry.options().pixels_per_meter / 100;
  if (AssertionResult result = has_sound_pieces(geometry); !result) return result;
  if (AssertionResult result = suits_box2d(geometry, centimetre); !result) return result;
  const Shape lines = lines_of(geometry);
  const auto is_same = [](const Chain& a, const Chain& b) { return std::ranges::equal(a.points, b.points); };
  const bool may_touch = geometry.options().outline == OutlineStyle::blocky &&
                         std::ranges::equal(geometry.chains(), exact.chains(), is_same);
  if (!may_touch && !lines.is_simple()) return AssertionFailure() << "chains cross";
  if (std::vector<Ring> joined; geometry.dropped().shapes == 0 && !may_touch) {
    if (AssertionResult result = join_chains(geometry, joined); !result) return result;
    for (const Chain& chain : exact.chains()) {
      for (const Point point : in_pixels(chain.points)) {
        if (lines.distance(Shape::point(point)) > 2 * centimetre)
          return AssertionFailure() << "chains miss " << point;
      }
    }
  }
  const Shape exact_lines = lines_of(exact);
  for (const Chain& chain : geometry.chains()) {
    for (const Point point : in_pixels(chain.points)) {
      if (exact_lines.distance(Shape::point(point)) > 2 * centimetre)
        return AssertionFailure() << point << " strays";
    }
  }
  const double lost = lost_solid(geometry, exact).area();
  return AssertionResult(lost <= geometry.dropped().area + 1e-7)
         << lost << " px2 are lost, and " << geometry.dropped().area << " counted";
}

Shape lost_solid(const Geometry& geometry, const Geometry& exact) {
  return union_of_pieces(exact).minus(union_of_pieces(geometry));
}

}  // namespace isohull::test
