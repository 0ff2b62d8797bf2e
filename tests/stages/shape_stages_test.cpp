// Hulls, triangles, pieces, fitting and chains, each called by itself.
#include "convex/decompose.hpp"
#include "convex/ring_hull.hpp"
#include "convex/tile_solid.hpp"
#include "fit/chains.hpp"
#include "fit/fitter.hpp"
#include "geos.hpp"
#include "stages/outlines.hpp"
#include "support/judge_outlines.hpp"

namespace isohull::test {

using namespace detail;

namespace {

void add_ring(Mesh& mesh, const Ring& ring) {
  for (const Vertex vertex : ring) mesh.add_vertex(vertex, EdgeKind::surface);
  mesh.close_ring();
}

std::vector<Ring> faces_of(const Mesh& mesh) {
  std::vector<Ring> faces;
  std::vector<bool> is_seen(mesh.half_edge_count());
  for (HalfEdge first = 0; first < mesh.half_edge_count(); ++first) {
    if (!mesh.has_face(first) || is_seen[first]) continue;
    Ring& face = faces.emplace_back();
    for (HalfEdge edge = first; !is_seen[edge]; edge = mesh.next(edge)) {
      is_seen[edge] = true;
      face.push_back(mesh.origin(edge));
    }
  }
  return faces;
}

/// Whether the pieces turn left at each corner, do not overlap, and add up to the rings' solid.
testing::AssertionResult tile_exactly(const std::vector<Ring>& pieces, const std::vector<Ring>& rings) {
  std::vector<Shape> shapes;
  for (const Ring& piece : pieces) {
    for (std::size_t i = 0; i < piece.size(); ++i) {
      if (corner(piece[i], piece[(i + 1) % piece.size()], piece[(i + 2) % piece.size()]) <= 0)
        return testing::AssertionFailure() << "not strictly convex after " << piece[i];
    }
    shapes.push_back(Shape::filled(in_pixels(piece)));
  }
  const double expected = total_area(rings);
  if (total_area(pieces) == expected && Shape::union_of(shapes).area() == expected)
    return testing::AssertionSuccess();
  return testing::AssertionFailure() << "the pieces cover " << total_area(pieces) << " of " << expected;
}

/// Whether the apex across a diagonal is well inside the circle through this side's triangle.
bool breaks_delaunay(const Mesh& mesh, HalfEdge diagonal) {
  const auto angle_at = [&](HalfEdge edge) {
    const Vertex to_origin = mesh.origin(edge) - mesh.apex(edge);
    const Vertex to_target = mesh.target(edge) - mesh.apex(edge);
    return std::atan2(static_cast<double>(cross(to_origin, to_target)),
                      static_cast<double>(dot(to_origin, to_target)));
  };
  constexpr double rounding = 1e-9;
  return angle_at(diagonal) + angle_at(twin(diagonal)) > std::numbers::pi + rounding;
}

int count_delaunay_breaks(const Mesh& mesh) {
  int count = 0;
  for (HalfEdge edge = 0; edge < mesh.half_edge_count(); edge += 2) {
    if (mesh.is_diagonal(edge) && breaks_delaunay(mesh, edge)) ++count;
  }
  return count;
}

TEST(RingHull, MatchesGeosForShortAndLongRings) {
  RingHull hull;
  for (const scenes::Bitmap& bitmap : {scenes::noise(24, 3), scenes::caves(300)}) {
    for (const Ring& traced : reference_trace(bitmap)) {
      if (area_of(traced) < 0) continue;
      const Ring ring = without_collinear(traced);
      Buffer<Vertex> found;
      hull.append(widest_kernels(), ring, found);
      ASSERT_TRUE(Shape::filled(in_pixels(found)).equals(Shape::loop(in_pixels(ring)).hull()));
    }
  }
}

TEST(Sweep, CoversTheSolidWithTrianglesThatDelaunayThenFattens) {
  const std::vector<Ring> rings = reference_trace(scenes::noise(24, 5));
  Mesh mesh;
  for (const Ring& ring : rings) add_ring(mesh, ring);
  Sweep().triangulate(mesh);
  EXPECT_TRUE(std::ranges::all_of(faces_of(mesh), [](const Ring& face) { return face.size() == 3; }));
  EXPECT_TRUE(tile_exactly(faces_of(mesh), rings));
  EXPECT_GT(count_delaunay_breaks(mesh), 0);

  Delaunay().flip_all(mesh);
  EXPECT_TRUE(tile_exactly(faces_of(mesh), rings));
  EXPECT_EQ(count_delaunay_breaks(mesh), 0);
}

TEST(Decomposer, MergesTrianglesUpToItsLimit) {
  const std::vector<Ring> rings = reference_trace(scenes::noise(24, 6));
  Decomposer decomposer;
  for (const int limit : {3, 4, 6}) {
    Mesh& mesh = decomposer.start();
    for (const Ring& ring : rings) add_ring(mesh, without_collinear(ring));
    Pieces out;
    DropCount dropped;
    Loop loop;
    decomposer.decompose({widest_kernels(), static_cast<std::uint32_t>(limit)}, {out, dropped}, loop);
    std::vector<Ring> pieces;
    std::size_t first = 0;
    for (const Pieces::Piece& piece : out.pieces) {
      pieces.push_back(copy_of(out.points.view(first, piece.size)));
      first += piece.size;
    }
    EXPECT_TRUE(tile_exactly(pieces, rings));
    EXPECT_EQ(std::ssize(std::ranges::max(pieces, {}, &Ring::size)), limit);
  }
}

std::vector<Points> solid_of_tile(const Outlines& outlines, bool is_corner_solid) {
  const Ring corners = in_units({{0.5, 0.5}, {8.5, 8.5}});
  Mesh mesh;
  TileSolid().build(outlines, {corners[0], corners[1]}, is_corner_solid, mesh);
  std::vector<Points> rings;
  for (const Ring& face : faces_of(mesh)) rings.push_back(in_pixels(face));
  return rings;
}

TEST(TileSolid, ClosesFragmentsAlongTheSeams) {
  using Rings = std::vector<Points>;
  EXPECT_EQ(solid_of_tile({}, false), Rings{});
  EXPECT_EQ(solid_of_tile({}, true), (Rings{{{0.5, 0.5}, {8.5, 0.5}, {8.5, 8.5}, {0.5, 8.5}}}));
  const Points ground{{0.5, 3}, {8.5, 4}};
  EXPECT_EQ(solid_of_tile(outlines_of({ground}), false),
            (Rings{{{0.5, 3}, {8.5, 4}, {8.5, 8.5}, {0.5, 8.5}}}));
  const Points underside{{8.5, 6}, {0.5, 5}};
  EXPECT_EQ(solid_of_tile(outlines_of({ground, underside}), false),
            (Rings{{{8.5, 6}, {0.5, 5}, {0.5, 3}, {8.5, 4}}}));
}

TEST(Fitter, LeavesNoShortEdgeAndKeepsRingsApart) {
  const scenes::Bitmap bitmap = scenes::caves(200);
  const Box2dLimits limits(32, bitmap.width);
  const auto has_short_edge = [&](const Ring& ring) {
    const auto is_short = [&](Vertex from, Vertex to) { return !limits.are_apart(from, to); };
    const Ring points = closed(ring);
    return std::ranges::adjacent_find(points, is_short) != points.end();
  };
  const std::vector<Ring> traced = reference_trace(bitmap);
  ASSERT_TRUE(std::ranges::any_of(traced, has_short_edge));

  Outlines outlines;
  for (const Ring& ring : traced) add_path(outlines, closed(without_collinear(ring)));
  DropCount dropped;
  Loop loop;
  Fitter().fit(limits, box_around(bitmap), outlines, dropped, loop);
  const std::vector<Ring> fitted = rings_of(outlines);
  EXPECT_TRUE(std::ranges::none_of(fitted, has_short_edge));
  EXPECT_TRUE(are_apart(fitted));
  EXPECT_NEAR(total_area(fitted), total_area(traced), total_area(traced) / 1000);
}

// Each search meets so many teeth that the fitter turns from its grid to its tree.
TEST(Fitter, KeepsTheTeethOfADenseSlantedCombApart) {
  scenes::Random random(21);
  const Box area{{0, 0}, {1000 * units_per_pixel, 1000 * units_per_pixel}};
  for (const double widest_tooth : {0.2, 0.4, 0.8}) {
    Points comb;
    double x = 10;
    for (int side = 0; side < 600; ++side) {
      x += widest_tooth * (0.3 + 0.7 * random.fraction());
      const double height = 300 + 3 * random.fraction();
      std::array<Point, 2> ends{{{x, 20}, {x + height, 20 + height}}};
      if (side % 2 == 1) std::swap(ends[0], ends[1]);
      comb.insert(comb.end(), ends.begin(), ends.end());
    }
    comb.insert(comb.end(), {{x, 10}, {10, 10}});
    std::ranges::reverse(comb);
    Outlines outlines;
    add_path(outlines, closed(in_units(comb)));
    const std::vector<Ring> given = rings_of(outlines);
    ASSERT_TRUE(are_apart(given));
    DropCount dropped;
    Loop loop;
    Fitter().fit(Box2dLimits(32, 1000), area, outlines, dropped, loop);
    EXPECT_NE(rings_of(outlines), given);
    EXPECT_TRUE(are_apart(rings_of(outlines))) << widest_tooth;
  }
}

TEST(ChainSet, TakesGhostsFromTheTileAcrossASeam) {
  constexpr int tile_size = 8;
  const std::array<Points, 2> halves{
      {{{8.5, 6}, {5, 6}, {5, 2}, {8.5, 2}}, {{8.5, 2}, {12, 1}, {13, 7}, {8.5, 6}}}};
  std::array<ChainSet, 2> sets;
  DropCount dropped;
  for (std::size_t column = 0; column < sets.size(); ++column) {
    sets[column].reset(std::nullopt, 0, tile_size);
    sets[column].add(outlines_of({halves[column]}), {static_cast<int>(column), 0}, dropped);
    sets[column].index_fragments();
  }
  ASSERT_EQ(sets[0].size(), 1U);
  Chain chain;
  sets[0].write(
      [&](TileCoord tile) -> const ChainSet& { return sets.at(static_cast<std::size_t>(tile.column)); },
      &chain);
  EXPECT_EQ(in_pixels(chain.points), halves[0]);
  EXPECT_EQ(chain.prev.pixels(), (Point{13, 7}));
  EXPECT_EQ(chain.next.pixels(), (Point{12, 1}));
  EXPECT_FALSE(chain.loop);
}

}  // namespace
}  // namespace isohull::test
