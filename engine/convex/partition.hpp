// Parts a large solid into small faces, which threads then cut independently.
//
// At some of its hollow corners, a disc grows into the solid until it touches another vertex. The diagonal to
// that vertex has an empty circle round it, so it is an edge of the vertices' Delaunay triangulation. No two
// such edges cross, so each is found alone, and needs checking only against the outline.
#pragma once

#include <vector>

#include "convex/cut_rules.hpp"
#include "convex/solid_rings.hpp"
#include "geometry/vertex_grid.hpp"

namespace isohull::detail {

/// Scratch memory for one solid at a time.
class Partition {
 public:
  /// Adds diagonals to a mesh of rings. They join nearly all holes to the rest, and leave nearly all faces
  /// small.
  void add_diagonals(Mesh& mesh, SolidRings& rings, const CutRules& rules, Loop& loop);

 private:
  /// Its ends are corners of the rings.
  struct Diagonal {
    HalfEdge from;
    HalfEdge to;
  };

  /// The vertex that a disc has touched.
  struct Touched {
    Vertex at;
    HalfEdge corner;
  };

  void index_outline(const Mesh& mesh, const CutRules& rules, Loop& loop);
  void find_some(const Mesh& mesh, const SolidRings& rings, HalfEdge begin, HalfEdge end,
                 const CutRules& rules, Buffer<Diagonal>& found) const;
  void join_loose_rings(Mesh& mesh, SolidRings& rings, double clearance) const;
  std::optional<Touched> vertex_across(const Corner& corner, double slant) const;
  Span slots_in(CellLayout::Cells cells, std::uint32_t row) const;
  HalfEdge edge_in(std::uint32_t slot) const;
  bool is_clear(Vertex from, Vertex to, double clearance) const;
  bool insert(Mesh& mesh, Diagonal diagonal, double clearance) const;

  /// The vertices, and then points along the long edges, so that no two along an edge are over `spacing_`
  /// apart.
  Buffer<Vertex> points_;
  std::uint32_t vertex_count_ = 0;
  /// The edge of each of those later points.
  Buffer<HalfEdge> long_edges_;
  /// By vertex.
  Buffer<std::uint32_t> ring_numbers_;
  std::int64_t spacing_ = 0;
  std::int64_t widest_disc_ = 0;
  VertexGrid grid_;
  /// For each slot of the grid, the edge that its point starts or lies in.
  Buffer<Vertex> starts_;
  Buffer<Vertex> ends_;
  /// By slot too. A point within an edge is here as one that no disc reaches.
  Buffer<Vertex> vertices_;
  /// Those for the whole solid, and those for a part that is not too wide for any.
  const Kernels* kernels_ = nullptr;
  const Kernels* nearby_kernels_ = nullptr;
  std::vector<Buffer<Diagonal>> found_;
};

}  // namespace isohull::detail
