#include "capi/results.hpp"

using namespace isohull;
using namespace isohull::detail;
using namespace isohull::detail::capi;

namespace {

std::vector<Point> to_points(const IsohullPoint* points, std::size_t count) {
  return converted(given(points, count, "points"), to_point);
}

IsohullLine keep_line(Keeper& keeper, std::span<const Point> points, bool closed) {
  return {keeper.array(points, from_point), count_of(points), from_bool(closed)};
}

void write_points(std::span<const Point> points, IsohullPoint* out, const char* name, std::size_t& count) {
  std::ranges::transform(points, given(out, points.size(), name).begin(), from_point);
  count = points.size();
}

}  // namespace

IsohullStatus isohull_simplify(const IsohullPoint* points, size_t count, int32_t closed, double epsilon,
                               IsohullPoint* kept, size_t* kept_count) {
  return call([&] {
    write_points(require(simplify(to_points(points, count), closed != 0, epsilon)), kept, "kept",
                 given(kept_count, "kept_count"));
  });
}

IsohullStatus isohull_simplify_lines(const IsohullLine* lines, size_t count, double epsilon, uint32_t flags,
                                     IsohullLines** result) {
  return give(result, [&](Keeper& keeper) {
    if (flags > (ISOHULL_KEEP_TOPOLOGY | ISOHULL_ANY_START))
      fail(ErrorCode::invalid_argument, "flags has a bit that is not a flag");
    const std::vector<FreeLine> in = converted(given(lines, count, "lines"), [](const IsohullLine& line) {
      return FreeLine{to_points(line.points, line.count), line.closed != 0};
    });
    const std::vector<FreeLine> out =
        require(simplify_lines(in, {.epsilon = epsilon,
                                    .keep_topology = (flags & ISOHULL_KEEP_TOPOLOGY) != 0,
                                    .any_start = (flags & ISOHULL_ANY_START) != 0}));
    const auto keep = [&](const FreeLine& line) { return keep_line(keeper, line.points, line.closed); };
    return IsohullLines{keeper.array(out, keep), out.size(), 0, 0};
  });
}

IsohullStatus isohull_convex_hull(const IsohullPoint* points, size_t count, IsohullPoint* hull,
                                  size_t* hull_count) {
  return call([&] {
    write_points(require(convex_hull(to_points(points, count))), hull, "hull",
                 given(hull_count, "hull_count"));
  });
}

IsohullStatus isohull_make_polygon(const IsohullPoint* points, size_t count, double weld_distance,
                                   int32_t max_vertices, IsohullConvexPolygon** result) {
  return give(result, [&](Keeper& keeper) {
    const ConvexPolygon polygon =
        require(make_polygon(to_points(points, count), {weld_distance, max_vertices}));
    return IsohullConvexPolygon{keeper.array(polygon.points, from_point),
                                keeper.array(polygon.normals, from_point), from_point(polygon.centroid),
                                polygon.area, polygon.points.size()};
  });
}

IsohullStatus isohull_decompose(const IsohullLine* rings, size_t count, int32_t max_vertices,
                                double pixels_per_meter, IsohullLines** result) {
  return give(result, [&](Keeper& keeper) {
    if (count == 0) fail(ErrorCode::invalid_argument, "there is no ring to be the outline");
    const auto in = converted(given(rings, count, "rings"),
                              [](const IsohullLine& ring) { return to_points(ring.points, ring.count); });
    const Decomposition out =
        require(decompose(in.front(), std::span(in).subspan(1), {max_vertices, pixels_per_meter}));
    const auto keep = [&](const std::vector<Point>& polygon) { return keep_line(keeper, polygon, true); };
    return IsohullLines{keeper.array(out.polygons, keep), out.polygons.size(), out.dropped.shapes,
                        out.dropped.area};
  });
}
