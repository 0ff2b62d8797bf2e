// Answers the queries on shapes by trying every edge, with other arithmetic than the engine's.
#pragma once

#include <complex>
#include <optional>
#include <vector>

#include "isohull/geometry.hpp"

namespace isohull::test {

class SurfaceJudge {
 public:
  SurfaceJudge() = default;
  /// From its chains, which must join up into closed outlines.
  explicit SurfaceJudge(const Geometry& geometry);
  void add(std::span<const Vertex> points, bool is_closed, std::span<const std::uint8_t> materials = {});

  bool is_inside(Point point) const;
  double distance(Point point) const;
  /// Whether an edge of this material passes through the point.
  bool has_material_at(Point point, std::uint8_t material) const;
  /// The fraction at which a segment first enters the solid.
  std::optional<double> first_entry(Point from, Point to) const;
  /// The same for a circle that starts clear of every edge.
  std::optional<double> first_touch(Point from, Point to, double radius) const;
  bool has_edge_in_box(Point centre, Point half_size, double angle) const;

 private:
  struct Edge {
    std::complex<double> from;
    std::complex<double> to;
    std::uint8_t material;

    double distance(std::complex<double> point) const;
  };

  std::vector<Edge> edges_;
};

}  // namespace isohull::test
