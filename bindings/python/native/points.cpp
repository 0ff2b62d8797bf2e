#include "call.hpp"
#include "convert.hpp"
#include "module.hpp"

namespace isohull::python {
namespace {

PointsViews simplify_all(const std::vector<std::pair<PointArray, bool>>& given, double epsilon,
                         bool keep_topology, bool any_start) {
  std::vector<FreeLine> lines;
  lines.reserve(given.size());
  for (const auto& [points, is_closed] : given) lines.push_back({points_of(points), is_closed});
  nb::list kept;
  for (FreeLine& line : without_gil([&] {
         return *simplify_lines(lines, {epsilon, keep_topology, any_start});
       }))
    kept.append(array_of(std::move(line.points)));
  return kept;
}

PointsView wrap(const PointArray& given) {
  const std::vector<Point> points = points_of(given);
  return array_of(without_gil([&] { return *convex_hull(points); }));
}

Record<"ConvexPolygon"> wrap_for_box2d(const PointArray& given, double weld_distance, int max_vertices) {
  const std::vector<Point> points = points_of(given);
  const ConvexPolygon polygon = without_gil([&] {
    return *make_polygon(points, {weld_distance, max_vertices});
  });
  return record("ConvexPolygon", array_of(polygon.points), array_of(polygon.normals), polygon.centroid,
                polygon.area);
}

PointsViews cut_up(const PointArray& given, const std::vector<PointArray>& given_holes, int max_vertices,
                   double pixels_per_meter) {
  const std::vector<Point> outline = points_of(given);
  std::vector<std::vector<Point>> holes(given_holes.size());
  std::ranges::transform(given_holes, holes.begin(), points_of);
  Decomposition cut;
  Call::run(1, [&](Call& call) {
    // As an engine's job it can be cancelled.
    const auto job = [&](std::size_t) { cut = *decompose(outline, holes, {max_vertices, pixels_per_meter}); };
    call.engine().for_each(1, job, call.cancellation()).throw_if_failed();
  });
  nb::list pieces;
  for (std::vector<Point>& piece : cut.polygons) pieces.append(array_of(std::move(piece)));
  return pieces;
}

}  // namespace

void bind_points(nb::module_& native) {
  native.def("simplify_lines", simplify_all);
  native.def("convex_hull", wrap);
  native.def("make_polygon", wrap_for_box2d);
  native.def("decompose", cut_up);
}

}  // namespace isohull::python
