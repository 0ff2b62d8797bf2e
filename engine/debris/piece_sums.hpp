// The measures of a piece, as exact sums over its tiles, so that a carve need only add up what it touched.
#pragma once

#include "debris/tile_parts.hpp"
#include "fit/mass.hpp"
#include "geometry/predicates.hpp"

namespace isohull::detail {

/// Over solid samples, of their columns and rows.
struct SampleSums {
  void add_run(std::int64_t begin, std::int64_t end, std::int64_t row);
  SampleSums& operator+=(const SampleSums& other);
  /// Of a unit square for each. There must be some.
  Mass mass() const;

  std::int64_t count = 0;
  std::int64_t x = 0;
  std::int64_t y = 0;
  std::int64_t squares = 0;
};

/// Over the triangles of polygons, in the units of vertices.
struct PolygonSums {
  void add(std::span<const Vertex> polygon);
  PolygonSums& operator+=(const PolygonSums& other);
  /// They must have some area.
  Mass mass() const;

  Int128 twice_area = 0;
  Int128 x = 0;
  Int128 y = 0;
  Int128 squares = 0;
};

struct PieceSums {
  /// Adds the samples of a tile that lies at `square`.
  void add_tile(const Tile& content, const TileParts& parts, Range square);
  PieceSums& operator+=(const PieceSums& other);
  SampleSums of_all_samples() const;

  /// Of the solid samples.
  Range bounds;
  /// By rising material.
  std::vector<std::pair<std::uint8_t, SampleSums>> materials;
  PolygonSums polygons;
  std::uint64_t digest = 0;
  /// What the tiles' planes take in memory.
  std::uint64_t bytes = 0;
  /// The set of the layers that any tile has.
  unsigned layers = 0;

 private:
  SampleSums& sums_of(std::uint8_t material);
};

/// What a tile's planes take in memory.
std::uint64_t bytes_of_planes(const Tile& content);

}  // namespace isohull::detail
