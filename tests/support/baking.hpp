// Small conveniences for tests that bake.
#pragma once

#include <gtest/gtest.h>

#include <ostream>
#include <stdexcept>
#include <vector>

#include "isohull/isohull.hpp"
#include "scenes.hpp"

namespace isohull {

inline std::ostream& operator<<(std::ostream& out, Point point) {
  return out << '(' << point.x << ", " << point.y << ')';
}
inline std::ostream& operator<<(std::ostream& out, Vertex vertex) { return out << vertex.pixels(); }

namespace test {

inline constexpr Emit chains_and_polygons = Emit::chains | Emit::polygons;

using Ring = std::vector<Vertex>;
using Points = std::vector<Point>;

inline Geometry baked(const Field& field, const Options& options = {}, const EngineOptions& how = {}) {
  Geometry geometry;
  if (const Status status = Engine(how).bake(field, options, geometry); !status) {
    throw std::runtime_error(status.message());
  }
  return geometry;
}

inline Ring copy_of(std::span<const Vertex> points) { return {points.begin(), points.end()}; }

inline Points in_pixels(std::span<const Vertex> vertices) {
  Points points;
  for (const Vertex vertex : vertices) points.push_back(vertex.pixels());
  return points;
}

inline std::vector<Isa> available_isas() {
  std::vector<Isa> isas{Isa::scalar, Isa::sse2, Isa::avx2, Isa::avx512, Isa::neon};
  std::erase_if(isas, [](Isa isa) { return !is_available(isa); });
  return isas;
}

/// Twice the triangle's signed area, written apart from the engine's own.
inline std::int64_t corner(Vertex a, Vertex b, Vertex c) {
  return std::int64_t{b.x - a.x} * (c.y - b.y) - std::int64_t{b.y - a.y} * (c.x - b.x);
}

/// Signed, in px².
inline double area_of(std::span<const Vertex> ring) {
  std::int64_t sum = 0;
  for (std::size_t i = 2; i < ring.size(); ++i) sum += corner(ring[0], ring[i - 1], ring[i]);
  return static_cast<double>(sum) / (2 * 256 * 256);
}

/// Whether the status is this failure, with a message that holds `words`.
inline testing::AssertionResult fails_with(const Status& status, ErrorCode code, std::string_view words) {
  if (status.code() == code && status.message().find(words) != std::string::npos) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << "code " << static_cast<int>(status.code()) << ": "
                                     << status.message();
}

/// Noise, blobs, boxes or faint values, at most `largest` px a side.
scenes::Bitmap random_field(scenes::Random& random, int largest);

}  // namespace test
}  // namespace isohull
