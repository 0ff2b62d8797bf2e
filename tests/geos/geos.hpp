// GEOS, the independent judge of validity, nesting, distance and hulls. Coordinates are pixels.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "isohull/point.hpp"

struct GEOSGeom_t;

namespace isohull::test {

class Shape {
 public:
  static Shape point(Point at);
  static Shape line(std::span<const Point> points);
  static Shape loop(std::span<const Point> ring);
  static Shape filled(std::span<const Point> ring);
  static Shape with_holes(std::span<const std::vector<Point>> shell_then_holes);
  static Shape lines(std::span<const Shape> parts);
  static Shape union_of(std::span<const Shape> parts);

  /// No line touches or crosses itself or another.
  bool is_simple() const;
  /// By the rules of Simple Features.
  bool is_valid() const;
  bool is_empty() const;
  bool contains(const Shape& other) const;
  bool equals(const Shape& other) const;
  double area() const;
  double distance(const Shape& other) const;
  Shape hull() const;
  Shape minus(const Shape& other) const;
  /// A negative distance shrinks it.
  Shape grown(double distance) const;
  Shape constrained_delaunay() const;
  Shape simplified_keeping_topology(double epsilon) const;
  static Shape polygons(std::span<const Shape> parts);

 private:
  explicit Shape(GEOSGeom_t* owned);
  static Shape collect(int type, std::span<const Shape> parts);

  std::shared_ptr<GEOSGeom_t> geometry_;
};

}  // namespace isohull::test
