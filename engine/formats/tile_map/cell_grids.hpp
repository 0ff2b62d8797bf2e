// The values of LDtk's IntGrid layers, which are the materials of their solid cells.
#pragma once

#include "formats/tile_map/solid_edges.hpp"
#include "geometry/outlines.hpp"

namespace isohull::detail {

struct CellGrid {
  /// In px.
  Rect area;
  int cell_side;
  /// Row by row. It is 0 where the cell is not solid.
  std::vector<std::uint8_t> materials;

  /// Of a pixel of the map. It is 0 outside the area.
  std::uint8_t at(int x, int y) const;
};

struct LevelGrids {
  /// The box round them.
  Rect area;
  /// The topmost comes first.
  std::vector<CellGrid> layers;
};

/// Answers in the units of a bake whose (0, 0) is at `origin` of the map. It is quickest for near places.
class CellMaterials {
 public:
  /// `grow` is how far the outline was moved out from the cells, in px. It throws rather than look at over
  /// `most_steps` cells along the outline.
  CellMaterials(std::span<const LevelGrids> levels, Vertex origin, double grow, std::uint64_t most_steps);

  /// It is 0 outside all solid cells.
  std::uint8_t at(Vertex place);
  /// Appends the ring with the material behind each edge, and with a vertex wherever that changes.
  void append_ring(const VertexRing& ring, Outlines& out);

 private:
  void append_edge(Vertex from, Vertex to, Outlines& out);

  std::span<const LevelGrids> levels_;
  Vertex origin_;
  /// How far behind an edge its cell is sought, in units.
  double depth_;
  /// The edges of all cells lie at multiples of this, in the map's units.
  std::int64_t grain_ = 0;
  std::uint64_t steps_left_;
  std::size_t latest_level_ = 0;
};

}  // namespace isohull::detail
