// The parts of shapes that pictures and maps show one by one.
#pragma once

#include <array>
#include <vector>

#include "isohull/geometry.hpp"

namespace isohull::detail {

/// Calls `visit(corners)` for each triangle.
template <class Visit>
void for_each_triangle(const Triangles& triangles, const Visit& visit) {
  for (std::size_t first = 0; first < triangles.indices.size(); first += 3) {
    const auto corner = [&](std::size_t number) {
      return triangles.points[triangles.indices[first + number]];
    };
    visit(std::array{corner(0), corner(1), corner(2)});
  }
}

/// Calls `visit(line, material)` for each run of edges of one material along a contour or chain, unless it
/// has no materials.
template <class Shape, class Visit>
void for_each_run_of_material(const Shape& shape, const Visit& visit) {
  std::vector<Vertex> line;
  for (std::size_t edge = 0; edge < shape.materials.size(); ++edge) {
    line.push_back(shape.points[edge]);
    if (edge + 1 < shape.materials.size() && shape.materials[edge + 1] == shape.materials[edge]) continue;
    line.push_back(shape.points[(edge + 1) % shape.points.size()]);
    visit(line, shape.materials[edge]);
    line.clear();
  }
}

using Colour = std::array<std::uint8_t, 3>;

/// Materials that are near in number get colours that are far apart.
inline Colour colour_of_material(std::uint8_t material) {
  constexpr auto colours = std::to_array<Colour>({{0x92, 0x40, 0x0e},
                                                  {0x06, 0xb6, 0xd4},
                                                  {0x16, 0xa3, 0x4a},
                                                  {0xdb, 0x27, 0x77},
                                                  {0xea, 0xb3, 0x08},
                                                  {0x4f, 0x46, 0xe5},
                                                  {0xf9, 0x73, 0x16}});
  return colours[material % colours.size()];
}

}  // namespace isohull::detail
