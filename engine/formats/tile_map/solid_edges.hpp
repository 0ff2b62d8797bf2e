// Solid ground as a heap of edges in no order. A place is solid if the edges wind round it more often than
// against, so shapes are joined by adding their edges, and cut out by adding those the other way round.
#pragma once

#include <optional>
#include <vector>

#include "geometry/predicates.hpp"

namespace isohull::detail {

/// The solid is on its left.
struct SolidEdge {
  Vertex from;
  Vertex to;
  /// How many shapes have it.
  int times = 1;
};

using SolidEdges = std::vector<SolidEdge>;
/// It does not repeat its first vertex.
using VertexRing = std::vector<Vertex>;
using VertexRings = std::vector<VertexRing>;

/// The outline of the solid, in which edges meet only at their ends. Crossings are rounded down to whole
/// units. It is the same on every machine.
SolidEdges outline_of_union(const SolidEdges& edges);

/// The same, but it throws if there are over `max_map_edges` or `max_map_overlaps`, each times `allowance`.
SolidEdges limited_union(const SolidEdges& edges, std::uint64_t allowance);
void check_edge_count(std::uint64_t count, std::uint64_t allowance);

void add_ring_edges(std::span<const Vertex> ring, SolidEdges& out);
SolidEdges edges_along(const VertexRings& rings);
SolidEdges turned_round(SolidEdges edges);
/// With positive area.
std::array<Vertex, 4> corners_of_box(const Box& box);
/// There must be an edge.
Box box_round_edges(const SolidEdges& edges);

/// Links an outline's edges, and leaves out the vertices at which it goes straight on.
VertexRings rings_along(SolidEdges outline);
/// The vertices that an outline leaves more than once.
std::vector<Vertex> touching_places(const SolidEdges& outline);
/// A place where edges cross, where one ends on another, or where a ring is on the wrong side of the rest.
std::optional<Vertex> flaw_in(const SolidEdges& outline);

}  // namespace isohull::detail
