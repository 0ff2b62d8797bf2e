// The surface of a bake: a copy of its outlines in one tree, with the shape that each edge came from.
#pragma once

#include "geometry/edge_tree.hpp"
#include "geometry/failure.hpp"
#include "query/surface_queries.hpp"

namespace isohull::detail {

/// The edges of one list of shapes.
class ListedEdges {
 public:
  struct Owner {
    std::uint32_t shape;
    TileCoord tile;
    std::uint8_t material;
  };

  bool is_empty() const { return outlines_.paths.empty(); }
  const Owner& owner_of(const SurfaceEdge& edge) const { return owners_[edge.index]; }

  /// An edge that goes on from the one before joins its path.
  void add(Vertex from, Vertex to, const Owner& owner) {
    if (owners_.size() >= UINT32_MAX - 1)
      fail(ErrorCode::too_large, "the geometry has too many edges for an index");
    if (is_empty() || outlines_.points.back() != from) {
      outlines_.points.push_back(from);
      outlines_.end_path();
      owners_.push_back(owner);
    }
    owners_.back() = owner;
    owners_.push_back(owner);
    outlines_.points.push_back(to);
    ++outlines_.paths.back().last;
  }

  void add_line(std::span<const Vertex> points, bool is_closed, std::span<const std::uint8_t> materials,
                Owner owner) {
    for (std::size_t edge = 0; edge + (is_closed ? 0 : 1) < points.size(); ++edge) {
      if (!materials.empty()) owner.material = materials[edge];
      add(points[edge], points[(edge + 1) % points.size()], owner);
    }
  }

  /// Call it after the last `add`.
  void finish() { tree_ = EdgeTree(outlines_); }

  template <class Search>
  void show_to(Search& search) const {
    tree_.search(search, [&](Span run) { show_edges(outlines_, run, {}, search); });
  }

 private:
  Outlines outlines_;
  std::vector<Owner> owners_;  ///< By point, of the edge that starts there.
  EdgeTree tree_;
};

class BakedSurface {
 public:
  explicit BakedSurface(const Geometry& geometry) {
    std::uint32_t index = 0;
    for (const Chain& chain : geometry.chains())
      lines_.add_line(chain.points, chain.loop, chain.materials, {index++, chain.tile, 0});
    if (lines_.is_empty()) {
      for (const Contour& contour : geometry.contours())
        lines_.add_line(contour.points, true, contour.materials, {index++, {}, 0});
    }
    index = 0;
    for (const Polygon& polygon : geometry.polygons()) add_polygon(polygon, index++);
    lines_.finish();
    polygons_.finish();
  }

  template <class Search>
  void show_to(Search& search) const {
    lines_.show_to(search);
  }

  bool is_inside(Point point) const { return way_out_from(point).has_value(); }

  std::optional<SurfaceEdge> way_out_from(Point point) const {
    const std::optional<SurfaceEdge> edge = nearest_edge(*this, point, any_distance);
    return edge && edge->is_in_front_of(point) ? edge : std::nullopt;
  }

  void identify(const SurfaceEdge& edge, Hit& hit) const {
    const ListedEdges::Owner& owner = lines_.owner_of(edge);
    hit.shape = owner.shape;
    hit.tile = owner.tile;
    hit.material = owner.material;
    // The polygon is at the hit unless fitting moved it or left it out, and a short search is quicker.
    constexpr double at_the_hit = 1.0 / units_per_pixel;
    const Point place = just_behind(edge, hit.point);
    std::optional<SurfaceEdge> side = nearest_edge(polygons_, place, at_the_hit);
    if (!side) side = nearest_edge(polygons_, place, any_distance);
    if (side) hit.polygon = polygons_.owner_of(*side).shape;
  }

 private:
  void add_polygon(const Polygon& polygon, std::uint32_t index) {
    const std::span<const Vertex> points = polygon.points;
    for (std::size_t edge = 0; edge < points.size(); ++edge) {
      if (polygon.edges[edge] == EdgeKind::surface)
        polygons_.add(points[edge], points[(edge + 1) % points.size()], {index, polygon.tile, 0});
    }
  }

  ListedEdges lines_;     ///< Chains, or else contours.
  ListedEdges polygons_;  ///< Their surface edges, to tell which one a hit is on.
};

}  // namespace isohull::detail
