#include "fit/mass.hpp"

#include "geometry/nearest_double.hpp"
#include "geometry/predicates.hpp"

namespace isohull::detail {
namespace {

template <class Visit>
void for_each_triangle(std::span<const std::span<const Vertex>> polygons, const Visit& visit) {
  for (const std::span<const Vertex> polygon : polygons) {
    for (std::size_t i = 2; i < polygon.size(); ++i) visit(polygon[0], polygon[i - 1], polygon[i]);
  }
}

}  // namespace

Mass mass_of(std::span<const std::span<const Vertex>> polygons) {
  Int128 twice_area = 0;
  Int128 moment_x = 0;
  Int128 moment_y = 0;
  for_each_triangle(polygons, [&](Vertex a, Vertex b, Vertex c) {
    const Int128 weight = turn(a, b, c);
    twice_area += weight;
    moment_x += weight * (std::int64_t{a.x} + b.x + c.x);
    moment_y += weight * (std::int64_t{a.y} + b.y + c.y);
  });
  const double divisor = 3.0 * units_per_pixel * nearest_double(twice_area);
  Mass mass{{nearest_double(moment_x) / divisor, nearest_double(moment_y) / divisor},
            nearest_double(twice_area) / twice_pixel_area};

  for_each_triangle(polygons, [&](Vertex a, Vertex b, Vertex c) {
    Point sum;
    double squares = 0;
    for (const Vertex corner : {a, b, c}) {
      const Point offset{corner.pixels().x - mass.centroid.x, corner.pixels().y - mass.centroid.y};
      sum = {sum.x + offset.x, sum.y + offset.y};
      squares += offset.x * offset.x + offset.y * offset.y;
    }
    const double area = static_cast<double>(turn(a, b, c)) / twice_pixel_area;
    mass.inertia += area * (squares + sum.x * sum.x + sum.y * sum.y) / 12;
  });
  return mass;
}

}  // namespace isohull::detail
