#include "geos.hpp"

#include <geos_c.h>

#include <cstdio>
#include <stdexcept>

namespace isohull::test {
namespace {

GEOSContextHandle_t context() {
  static GEOSContextHandle_t handle = [] {
    GEOSContextHandle_t made = GEOS_init_r();
    GEOSContext_setErrorMessageHandler_r(
        made, [](const char* message, void*) { std::fprintf(stderr, "GEOS: %s\n", message); }, nullptr);
    return made;
  }();
  return handle;
}

GEOSCoordSequence* sequence(std::span<const Point> points, bool closes) {
  const auto size = static_cast<unsigned>(points.size() + (closes ? 1 : 0));
  GEOSCoordSequence* made = GEOSCoordSeq_create_r(context(), size, 2);
  for (unsigned i = 0; i < size; ++i) {
    const Point point = points[i % points.size()];
    GEOSCoordSeq_setXY_r(context(), made, i, point.x, point.y);
  }
  return made;
}

GEOSGeometry* linear_ring(std::span<const Point> ring) {
  return GEOSGeom_createLinearRing_r(context(), sequence(ring, true));
}

bool answer(char result) {
  if (result == 2) throw std::runtime_error("GEOS could not answer");
  return result == 1;
}

}  // namespace

Shape::Shape(GEOSGeometry* owned) {
  if (owned == nullptr) throw std::runtime_error("GEOS could not make a geometry");
  geometry_.reset(owned, [](GEOSGeometry* geometry) { GEOSGeom_destroy_r(context(), geometry); });
}

Shape Shape::point(Point at) { return Shape(GEOSGeom_createPointFromXY_r(context(), at.x, at.y)); }

Shape Shape::line(std::span<const Point> points) {
  return Shape(GEOSGeom_createLineString_r(context(), sequence(points, false)));
}

Shape Shape::loop(std::span<const Point> ring) {
  return Shape(GEOSGeom_createLineString_r(context(), sequence(ring, true)));
}

Shape Shape::filled(std::span<const Point> ring) {
  return Shape(GEOSGeom_createPolygon_r(context(), linear_ring(ring), nullptr, 0));
}

Shape Shape::with_holes(std::span<const std::vector<Point>> shell_then_holes) {
  std::vector<GEOSGeometry*> rings;
  for (const std::vector<Point>& ring : shell_then_holes) rings.push_back(linear_ring(ring));
  return Shape(GEOSGeom_createPolygon_r(context(), rings[0], rings.data() + 1,
                                        static_cast<unsigned>(rings.size() - 1)));
}

Shape Shape::collect(int type, std::span<const Shape> parts) {
  std::vector<GEOSGeometry*> copies;
  for (const Shape& part : parts) copies.push_back(GEOSGeom_clone_r(context(), part.geometry_.get()));
  return Shape(
      GEOSGeom_createCollection_r(context(), type, copies.data(), static_cast<unsigned>(copies.size())));
}

Shape Shape::lines(std::span<const Shape> parts) { return collect(GEOS_MULTILINESTRING, parts); }
Shape Shape::polygons(std::span<const Shape> parts) { return collect(GEOS_MULTIPOLYGON, parts); }

Shape Shape::union_of(std::span<const Shape> parts) {
  if (parts.empty()) return polygons(parts);
  return Shape(GEOSUnaryUnion_r(context(), collect(GEOS_GEOMETRYCOLLECTION, parts).geometry_.get()));
}

bool Shape::is_simple() const { return answer(GEOSisSimple_r(context(), geometry_.get())); }
bool Shape::is_valid() const { return answer(GEOSisValid_r(context(), geometry_.get())); }
bool Shape::is_empty() const { return answer(GEOSisEmpty_r(context(), geometry_.get())); }

bool Shape::contains(const Shape& other) const {
  return answer(GEOSContains_r(context(), geometry_.get(), other.geometry_.get()));
}

bool Shape::equals(const Shape& other) const {
  return answer(GEOSEquals_r(context(), geometry_.get(), other.geometry_.get()));
}

double Shape::area() const {
  double area = 0;
  if (GEOSArea_r(context(), geometry_.get(), &area) == 0) throw std::runtime_error("GEOS found no area");
  return area;
}

double Shape::distance(const Shape& other) const {
  double distance = 0;
  if (GEOSDistance_r(context(), geometry_.get(), other.geometry_.get(), &distance) == 0) {
    throw std::runtime_error("GEOS found no distance");
  }
  return distance;
}

Shape Shape::hull() const { return Shape(GEOSConvexHull_r(context(), geometry_.get())); }

Shape Shape::minus(const Shape& other) const {
  return Shape(GEOSDifference_r(context(), geometry_.get(), other.geometry_.get()));
}

Shape Shape::grown(double distance) const {
  return Shape(GEOSBuffer_r(context(), geometry_.get(), distance, 8));
}

Shape Shape::constrained_delaunay() const {
  return Shape(GEOSConstrainedDelaunayTriangulation_r(context(), geometry_.get()));
}

Shape Shape::simplified_keeping_topology(double epsilon) const {
  return Shape(GEOSTopologyPreserveSimplify_r(context(), geometry_.get(), epsilon));
}

}  // namespace isohull::test
