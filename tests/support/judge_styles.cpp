#include "support/judge_styles.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "support/judge_outlines.hpp"
#include "support/judge_shapes.hpp"
#include "support/reference_trace.hpp"

namespace isohull::test {
namespace {

using scenes::Bitmap;
using testing::AssertionFailure;
using testing::AssertionResult;
using testing::AssertionSuccess;
using RowAndColumn = std::pair<int, int>;
/// How often each directed edge occurs, less how often its reverse does.
using EdgeCounts = std::map<std::pair<RowAndColumn, RowAndColumn>, int>;

RowAndColumn order_of(Vertex vertex) { return {vertex.y, vertex.x}; }

Vertex around(const Ring& ring, std::size_t index, int steps) {
  const auto size = std::ssize(ring);
  return ring[static_cast<std::size_t>(((static_cast<std::ptrdiff_t>(index) + steps) % size + size) % size)];
}

void count_edge(EdgeCounts& counts, Vertex from, Vertex to, int times = 1) {
  const std::pair edge = std::minmax({order_of(from), order_of(to)});
  counts[edge] += edge.first == order_of(from) ? times : -times;
  if (counts[edge] == 0) counts.erase(edge);
}

/// Counts level and upright edges half a pixel at a time, so that it does not matter where they are cut.
AssertionResult count_half_pixels(EdgeCounts& counts, std::span<const Vertex> line, int times) {
  for (std::size_t i = 1; i < line.size(); ++i) {
    const Vertex to = line[i];
    Vertex at = line[i - 1];
    if ((at.x != to.x) == (at.y != to.y) || at.x % 128 != 0 || at.y % 128 != 0 || to.x % 128 != 0 ||
        to.y % 128 != 0)
      return AssertionFailure() << "not along a pixel's edge from " << at;
    while (at != to) {
      const Vertex next{at.x + std::clamp(to.x - at.x, -128, 128), at.y + std::clamp(to.y - at.y, -128, 128)};
      count_edge(counts, std::exchange(at, next), next, times);
    }
  }
  return AssertionSuccess();
}

Ring closed(std::span<const Vertex> points, bool is_loop = true) {
  Ring line = copy_of(points);
  if (is_loop) line.push_back(line[0]);
  return line;
}

bool is_solid(const Bitmap& samples, int x, int y) {
  return x >= 0 && y >= 0 && x < samples.width && y < samples.height && samples.at(x, y) > 127;
}

/// The solid one of the two samples that a traced point lies between.
RowAndColumn sample_behind(const Bitmap& samples, Vertex traced) {
  const int x = (traced.x + 128) / 256 - 1;
  const int y = (traced.y + 128) / 256 - 1;
  if (is_solid(samples, x, y)) return {y, x};
  return traced.x % 256 == 128 ? RowAndColumn{y + 1, x} : RowAndColumn{y, x + 1};
}

/// Where two runs of at least two traced points meet, outside saddles.
std::vector<Vertex> true_corners(const Ring& traced, const Bitmap& samples, double reach) {
  std::vector<Vertex> corners;
  for (std::size_t i = 0; i < traced.size(); ++i) {
    const auto at = [&](int steps) { return around(traced, i, steps); };
    const bool level_first = at(-1).y == at(0).y && at(1).x == at(2).x;
    if (!level_first && !(at(-1).x == at(0).x && at(1).y == at(2).y)) continue;
    const Vertex meeting = level_first ? Vertex{at(1).x, at(0).y} : Vertex{at(0).x, at(1).y};
    const int x = (meeting.x + 128) / 256;
    const int y = (meeting.y + 128) / 256;
    const bool is_saddle = is_solid(samples, x, y) == is_solid(samples, x - 1, y - 1) &&
                           is_solid(samples, x - 1, y) == is_solid(samples, x, y - 1);
    const double distance =
        Shape::line(in_pixels(Ring{at(0), at(1)})).distance(Shape::point(meeting.pixels()));
    if (!is_saddle && distance < reach) corners.push_back(meeting);
  }
  return corners;
}

AssertionResult stays_near(const Ring& ring, const Ring& other, double reach) {
  const Shape line = Shape::loop(in_pixels(other));
  for (const Vertex vertex : ring) {
    if (line.distance(Shape::point(vertex.pixels())) > reach + 1e-9)
      return AssertionFailure() << vertex << " strays";
  }
  return AssertionSuccess();
}

AssertionResult has_ordered_contours(const Geometry& geometry) {
  RowAndColumn earlier{-1, -1};
  for (const Contour& contour : geometry.contours()) {
    const Vertex start = contour.points[0];
    if (std::ranges::min(contour.points, {}, order_of) != start ||
        order_of(start) <= std::exchange(earlier, order_of(start)))
      return AssertionFailure() << "out of order at " << start;
    if (contour.hole != (area_of(contour.points) < 0)) return AssertionFailure() << "inside out at " << start;
    if (contour.hole || !has(geometry.options().emit, Emit::hulls)) continue;
    const Ring hull = copy_of(contour.hull);
    if (without_collinear(hull) != hull ||
        !Shape::filled(in_pixels(hull)).equals(Shape::loop(in_pixels(contour.points)).hull()))
      return AssertionFailure() << "wrong hull at " << start;
  }
  return AssertionSuccess();
}

struct LabelledEdge {
  Vertex from;
  Vertex to;
  std::uint8_t material;

  double distance(Vertex point) const {
    const double dx = to.x - from.x;
    const double dy = to.y - from.y;
    const double share =
        std::clamp(((point.x - from.x) * dx + (point.y - from.y) * dy) / (dx * dx + dy * dy), 0.0, 1.0);
    return std::hypot(from.x + share * dx - point.x, from.y + share * dy - point.y) / 256;
  }
};

AssertionResult list_edges(const Geometry& geometry, std::vector<LabelledEdge>& edges) {
  const auto add = [&](const Ring& line, std::span<const std::uint8_t> materials) {
    for (std::size_t i = 0; i < materials.size(); ++i)
      edges.push_back({line.at(i), line.at(i + 1), materials[i]});
    return line.size() == materials.size() + 1;
  };
  bool is_right = true;
  for (const Chain& chain : geometry.chains())
    is_right &= add(closed(chain.points, chain.loop), chain.materials);
  for (const Contour& contour : geometry.contours())
    is_right &= add(closed(contour.points), contour.materials);
  return AssertionResult(is_right) << "not one material for each edge";
}

}  // namespace

AssertionResult collect_rings(const Geometry& geometry, std::vector<Ring>& rings) {
  if (!has(geometry.options().emit, Emit::contours)) return join_chains(geometry, rings);
  for (const Contour& contour : geometry.contours()) rings.push_back(copy_of(contour.points));
  return has_ordered_contours(geometry);
}

AssertionResult pieces_fill(const Geometry& geometry, const std::vector<Ring>& rings) {
  if (AssertionResult result = has_sound_pieces(geometry); !result) return result;
  double area = 0;
  for (const Ring& ring : rings) area += area_of(ring);
  for (const Polygon& polygon : geometry.polygons()) area -= area_of(polygon.points);
  return AssertionResult(area == 0) << area << " px2 are not covered";
}

AssertionResult is_sharp(const Geometry& geometry, const Bitmap& samples) {
  std::vector<Ring> rings;
  if (AssertionResult result = collect_rings(geometry, rings); !result) return result;
  const std::vector<Ring> traced = reference_trace(samples);
  if (rings.size() != traced.size())
    return AssertionFailure() << rings.size() << " rings, not " << traced.size();
  if (AssertionResult result = are_apart(rings); !result) return result;
  const double reach = geometry.options().epsilon + 0.5;
  std::set<RowAndColumn> vertices;
  for (const Ring& ring : rings)
    std::ranges::transform(ring, std::inserter(vertices, vertices.end()), order_of);
  for (const Ring& ring : traced) {
    for (const Vertex meeting : true_corners(ring, samples, reach)) {
      if (!vertices.contains(order_of(meeting))) return AssertionFailure() << "no corner at " << meeting;
    }
  }
  for (const Ring& ring : rings) {
    const auto is_match = [&](const Ring& other) {
      return area_of(ring) * area_of(other) > 0 &&
             std::abs(std::ranges::min(ring, {}, order_of).y - other[0].y) <= reach * 256 &&
             stays_near(ring, other, reach) && stays_near(other, ring, reach);
    };
    if (std::ranges::none_of(traced, is_match))
      return AssertionFailure() << "no traced ring is like that at " << ring[0];
  }
  if (geometry.options().per_tile) return AssertionSuccess();
  const std::vector<std::int32_t> parents = parents_of(traced);
  return AssertionResult(parents_of(rings) == parents &&
                         std::ranges::equal(geometry.contours(), parents, {}, &Contour::parent))
         << "a ring changed parent";
}

AssertionResult is_blocky(const Geometry& geometry, const Bitmap& samples) {
  EdgeCounts pixels;
  for (int y = 0; y < samples.height * 256; y += 256) {
    for (int x = 0; x < samples.width * 256; x += 256) {
      if (is_solid(samples, x / 256, y / 256))
        count_half_pixels(pixels, Ring{{x, y}, {x + 256, y}, {x + 256, y + 256}, {x, y + 256}, {x, y}}, 1);
    }
  }
  // Shapes of one winding that have the pixels' boundary cover each of them exactly once.
  const auto bound_the_pixels = [&](const auto& shapes, const auto& is_loop) {
    EdgeCounts left = pixels;
    for (const auto& shape : shapes) {
      if (AssertionResult result = count_half_pixels(left, closed(shape.points, is_loop(shape)), -1); !result)
        return result;
    }
    return AssertionResult(left.empty()) << left.size() << " half edges differ";
  };
  const auto always = [](const auto&) { return true; };
  if (AssertionResult result =
          bound_the_pixels(geometry.chains(), [](const Chain& chain) { return chain.loop; });
      !result)
    return result;
  if (AssertionResult result = has_sound_pieces(geometry); !result) return result;
  if (AssertionResult result = bound_the_pixels(geometry.polygons(), always); !result) return result;
  if (std::ranges::any_of(geometry.polygons(),
                          [](const Polygon& polygon) { return polygon.points.size() != 4; }))
    return AssertionFailure() << "a piece is no rectangle";
  if (geometry.options().per_tile) return AssertionSuccess();
  if (geometry.contours().size() != reference_trace(samples).size())
    return AssertionFailure() << "other rings than smooth";
  for (const Contour& contour : geometry.contours()) {
    if (contour.parent == Contour::no_parent) continue;
    const Contour& parent = geometry.contours()[static_cast<std::size_t>(contour.parent)];
    if (parent.hole == contour.hole ||
        !Shape::loop(in_pixels(parent.points)).hull().contains(Shape::loop(in_pixels(contour.points))))
      return AssertionFailure() << "wrong parent at " << contour.points[0];
  }
  if (AssertionResult result = has_ordered_contours(geometry); !result) return result;
  return bound_the_pixels(geometry.contours(), always);
}

AssertionResult has_right_edge_materials(const Geometry& geometry, const Bitmap& samples,
                                         const Bitmap& materials, double slack) {
  std::vector<LabelledEdge> edges;
  if (AssertionResult result = list_edges(geometry, edges); !result) return result;
  const auto material_behind = [&](Vertex traced) {
    const auto [y, x] = sample_behind(samples, traced);
    return materials.at(x, y);
  };
  // A run is long enough to stay once it reaches 1 px each way, and its edge then comes within the tolerance.
  const auto runs_on = [&](const Ring& ring, std::size_t index, int direction) {
    for (int steps = 1; steps <= std::ssize(ring); ++steps) {
      const Vertex other = around(ring, index, steps * direction);
      if (material_behind(other) != material_behind(ring[index])) return false;
      if (std::hypot(other.x - ring[index].x, other.y - ring[index].y) >= 256) break;
    }
    return true;
  };
  for (const Ring& ring : reference_trace(samples)) {
    for (std::size_t i = 0; i < ring.size(); ++i) {
      if (!runs_on(ring, i, 1) || !runs_on(ring, i, -1)) continue;
      const std::uint8_t material = material_behind(ring[i]);
      const auto is_match = [&](const LabelledEdge& edge) {
        return edge.material == material &&
               edge.distance(ring[i]) <= geometry.options().epsilon + slack + 1e-9;
      };
      if (std::ranges::none_of(edges, is_match))
        return AssertionFailure() << "no edge has the material at " << ring[i];
    }
  }
  return AssertionSuccess();
}

AssertionResult has_right_piece_materials(const Geometry& geometry, const Bitmap& materials) {
  std::vector<LabelledEdge> edges;
  if (AssertionResult result = list_edges(geometry, edges); !result) return result;
  std::map<RowAndColumn, std::uint8_t> by_start;
  for (const LabelledEdge& edge : edges) by_start[order_of(edge.from)] = edge.material;
  for (const Polygon& polygon : geometry.polygons()) {
    const Ring ring = closed(polygon.points);
    std::map<std::uint8_t, double> longest;
    for (std::size_t i = 0; i + 1 < ring.size(); ++i) {
      if (polygon.edges[i] != EdgeKind::surface) continue;
      double& length = longest[by_start.at(order_of(ring[i]))];
      length = std::max(length, std::hypot(ring[i + 1].x - ring[i].x, ring[i + 1].y - ring[i].y));
    }
    if (longest.size() > 1 && polygon.points.size() > 3)
      return AssertionFailure() << "merged across a change at " << ring[0];
    const auto is_longer = [&](const auto& other) {
      return !longest.contains(polygon.material) || other.second > longest.at(polygon.material);
    };
    if (std::ranges::any_of(longest, is_longer))
      return AssertionFailure() << "not its longest edge's material at " << ring[0];
    if (!longest.empty()) continue;
    const Point centroid = make_polygon(in_pixels(polygon.points), {.weld_distance = 0})->centroid;
    if (materials.at(static_cast<int>(centroid.x + 1e-9), static_cast<int>(centroid.y + 1e-9)) !=
        polygon.material)
      return AssertionFailure() << "not the material under " << centroid;
  }
  return AssertionSuccess();
}

AssertionResult triangles_fill(const Geometry& geometry, const Geometry& unfitted) {
  EdgeCounts counts;
  for (const Triangles& mesh : geometry.triangles()) {
    if (mesh.indices.empty() || mesh.indices.size() % 3 != 0 ||
        mesh.positions.size() != 2 * mesh.points.size() ||
        std::set(mesh.indices.begin(), mesh.indices.end()).size() != mesh.points.size() ||
        std::ranges::max(mesh.indices) >= mesh.points.size()) {
      return AssertionFailure() << "buffers of the wrong size";
    }
    for (std::size_t i = 0; i < mesh.points.size(); ++i) {
      const Point at{mesh.origin.x + mesh.positions[2 * i], mesh.origin.y + mesh.positions[2 * i + 1]};
      if (at != mesh.points[i].pixels()) return AssertionFailure() << "a wrong position at " << at;
    }
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
      const Ring corners{mesh.points[mesh.indices[i]], mesh.points[mesh.indices[i + 1]],
                         mesh.points[mesh.indices[i + 2]]};
      if (area_of(corners) <= 0) return AssertionFailure() << "a flat or flipped triangle at " << corners[0];
      for (std::size_t side = 0; side < 3; ++side) count_edge(counts, corners[side], corners[(side + 1) % 3]);
    }
  }
  for (const Chain& chain : unfitted.chains()) {
    const Ring line = closed(chain.points, chain.loop);
    for (std::size_t i = 1; i < line.size(); ++i) count_edge(counts, line[i - 1], line[i], -1);
  }
  return AssertionResult(counts.empty()) << counts.size() << " edges have no partner";
}

Bitmap random_materials(scenes::Random& random, int width, int height) {
  const int patch_width = random.between(2, 12);
  const int patch_height = random.between(2, 12);
  const int specks_in_100 = random.between(0, 2) * 5;
  const Bitmap patches = scenes::draw(width, height, [&](int, int) { return random.between(0, 3); });
  return scenes::draw(width, height, [&](int x, int y) {
    return random.between(1, 100) <= specks_in_100 ? random.between(0, 255)
                                                   : patches.at(x / patch_width, y / patch_height);
  });
}

}  // namespace isohull::test
