// Outlines for tests that call one stage by itself.
#pragma once

#include "geometry/outlines.hpp"
#include "geometry/predicates.hpp"
#include "simd/kernels.hpp"
#include "support/baking.hpp"
#include "support/reference_trace.hpp"

namespace isohull::test {

inline const detail::Kernels& widest_kernels() { return *detail::find_kernels(Isa::automatic); }

inline Ring in_units(const Points& points) {
  Ring vertices;
  for (const Point point : points) {
    vertices.push_back({static_cast<std::int32_t>(point.x * units_per_pixel),
                        static_cast<std::int32_t>(point.y * units_per_pixel)});
  }
  return vertices;
}

inline Ring closed(Ring ring) {
  ring.push_back(ring.front());
  return ring;
}

inline void add_path(detail::Outlines& outlines, const Ring& points) {
  outlines.points.append(std::span(points));
  outlines.end_path();
}

inline detail::Outlines outlines_of(std::initializer_list<Points> paths) {
  detail::Outlines outlines;
  for (const Points& path : paths) add_path(outlines, in_units(path));
  return outlines;
}

inline void add_rings(detail::Outlines& outlines, const std::vector<Ring>& rings) {
  for (const Ring& ring : rings) add_path(outlines, closed(ring));
}

/// Each without its repeated last point.
inline std::vector<Ring> rings_of(const detail::Outlines& outlines) {
  std::vector<Ring> rings;
  for (const detail::Span path : outlines.paths)
    rings.push_back(copy_of(outlines.view(path).first(path.edges())));
  return rings;
}

inline detail::Box box_around(const scenes::Bitmap& bitmap) {
  return {{0, 0}, {bitmap.width * units_per_pixel, bitmap.height * units_per_pixel}};
}

inline double total_area(const std::vector<Ring>& rings) {
  double area = 0;
  for (const Ring& ring : rings) area += area_of(ring);
  return area;
}

}  // namespace isohull::test
