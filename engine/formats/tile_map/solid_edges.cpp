#include "formats/tile_map/solid_edges.hpp"

#include <fmt/format.h>

#include <cassert>

#include "formats/tile_map/edge_meetings.hpp"
#include "geometry/failure.hpp"
#include "isohull/tile_map.hpp"
#include "points/crossings.hpp"

namespace isohull::detail {
namespace {

std::pair<std::int32_t, std::int32_t> row_first(Vertex vertex) { return {vertex.y, vertex.x}; }

}  // namespace

void check_edge_count(std::uint64_t count, std::uint64_t allowance) {
  if (count <= max_map_edges * allowance) return;
  fail(ErrorCode::too_large,
       fmt::format("its shapes have over {} edges, which is the limit; --layer or --crop "
                   "takes less of it, and --max-pixels raises the limit",
                   max_map_edges * allowance));
}

SolidEdges limited_union(const SolidEdges& edges, std::uint64_t allowance) {
  check_edge_count(edges.size(), allowance);
  const std::uint64_t limit = max_map_overlaps * allowance;
  if (has_more_near_pairs(edges, limit)) {
    fail(ErrorCode::too_large, fmt::format("over {} pairs of its shapes' edges lie across one another, which "
                                           "is the limit; --max-pixels raises it",
                                           limit));
  }
  return outline_of_union(edges);
}

void add_ring_edges(std::span<const Vertex> ring, SolidEdges& out) {
  for (std::size_t index = 0; index < ring.size(); ++index)
    out.push_back({ring[index], ring[(index + 1) % ring.size()]});
}

SolidEdges edges_along(const VertexRings& rings) {
  SolidEdges edges;
  for (const VertexRing& ring : rings) add_ring_edges(ring, edges);
  return edges;
}

SolidEdges turned_round(SolidEdges edges) {
  for (SolidEdge& edge : edges) std::swap(edge.from, edge.to);
  return edges;
}

std::array<Vertex, 4> corners_of_box(const Box& box) {
  return {{box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}}};
}

Box box_round_edges(const SolidEdges& edges) {
  Box box{edges[0].from, edges[0].from};
  for (const SolidEdge& edge : edges) box.include(edge.from);
  return box;
}

VertexRings rings_along(SolidEdges outline) {
  std::ranges::sort(
      outline, {}, [](const SolidEdge& edge) { return std::pair(row_first(edge.from), row_first(edge.to)); });
  const auto start_of = [](const SolidEdge& edge) { return row_first(edge.from); };
  VertexRings rings;
  VertexRing passed;
  for (SolidEdge& first : outline) {
    if (first.times == 0) continue;
    passed.clear();
    for (SolidEdge* edge = &first; true;) {
      edge->times = 0;
      passed.push_back(edge->from);
      if (edge->to == first.from) break;
      auto next = std::ranges::lower_bound(outline, row_first(edge->to), {}, start_of);
      while (next != outline.end() && next->times == 0) ++next;
      if (next == outline.end() || next->from != edge->to)
        fail(ErrorCode::degenerate, "its shapes cannot be merged near " + to_text(edge->to.pixels()));
      edge = &*next;
    }
    VertexRing corners;
    for (std::size_t index = 0; index < passed.size(); ++index) {
      const Vertex before = passed[(index + passed.size() - 1) % passed.size()];
      if (turn(before, passed[index], passed[(index + 1) % passed.size()]) != 0)
        corners.push_back(passed[index]);
    }
    if (corners.size() >= 3) rings.push_back(std::move(corners));
  }
  return rings;
}

std::vector<Vertex> touching_places(const SolidEdges& outline) {
  std::vector<Vertex> starts;
  for (const SolidEdge& edge : outline) starts.push_back(edge.from);
  std::ranges::sort(starts, {}, row_first);
  std::vector<Vertex> places;
  for (std::size_t index = 1; index < starts.size(); ++index) {
    if (starts[index] == starts[index - 1]) places.push_back(starts[index]);
  }
  return places;
}

std::optional<Vertex> flaw_in(const SolidEdges& outline) {
  std::vector<FreeEdge> edges;
  for (const SolidEdge& edge : outline) {
    assert(edge.from != edge.to);
    edges.push_back({edge.from.pixels(), edge.to.pixels()});
  }
  const EdgeSweep found = sweep_edges(std::move(edges));
  const std::optional<Point> place = found.meeting ? found.meeting : found.misplaced;
  if (!place) return std::nullopt;
  return Vertex{static_cast<std::int32_t>(std::lround(place->x * units_per_pixel)),
                static_cast<std::int32_t>(std::lround(place->y * units_per_pixel))};
}

}  // namespace isohull::detail
