#pragma once

#include <array>

#include "geometry/buffer.hpp"
#include "isohull/geometry.hpp"
#include "style/material_view.hpp"

namespace isohull::detail {

/// Convex pieces, with their vertices one after another. Each starts at its smallest (y, x) vertex.
struct Pieces {
  struct Piece {
    std::array<EdgeKind, max_polygon_vertices> edges;
    TileCoord tile;
    std::uint32_t size;
    std::uint8_t material = 0;

    Polygon with(const Vertex* first_point) const { return {{first_point, size}, edges, tile, material}; }
  };

  Buffer<Vertex> points;
  Buffer<Piece> pieces;

  /// Adds a piece of `size` points, whose points and edges the caller then fills in. Copying a piece that was
  /// built edge by edge would wait for all those small stores.
  Piece& add(TileCoord tile, std::uint32_t size, std::uint8_t material) {
    points.resize(points.size() + size);
    pieces.resize(pieces.size() + 1);
    Piece& piece = pieces.back();
    piece.edges = {};
    piece.tile = tile;
    piece.size = size;
    piece.material = material;
    return piece;
  }

  void clear() {
    points.clear();
    pieces.clear();
  }
};

bool has_surface(const Polygon& polygon);

/// The material of the sample under the centroid of a convex polygon, whose points are `offset` from where
/// they are in `materials`.
std::uint8_t material_under(std::span<const Vertex> polygon, const MaterialView& materials,
                            Vertex offset = {});

/// Gives each piece from `first` on that has no surface edge the material under its centroid.
void label_inner_pieces(const MaterialView& materials, Pieces& pieces, std::size_t first);

/// Finds the material of the longest among the edges that it is shown.
class LongestEdge {
 public:
  void consider(std::int64_t length, std::uint8_t material) {
    is_mixed_ |= length_ > 0 && material != material_;
    if (length <= length_) return;
    length_ = length;
    material_ = material;
  }
  std::uint8_t material() const { return material_; }
  /// Whether the edges had several materials.
  bool is_mixed() const { return is_mixed_; }

 private:
  std::int64_t length_ = 0;
  std::uint8_t material_ = 0;
  bool is_mixed_ = false;
};

}  // namespace isohull::detail
