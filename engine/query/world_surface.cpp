#include "query/world_surface.hpp"

#include "edit/stroke.hpp"
#include "query/surface_queries.hpp"
#include "tiles/sample_reader.hpp"
#include "tiles/tolerances.hpp"

namespace isohull::detail {
namespace {

/// Whether a segment crosses an odd number of edges.
class CrossingParity {
 public:
  CrossingParity(Point start, Point end) : flight_(start, end - start), end_(end) {}

  bool is_odd() const { return is_odd_; }
  static bool can_use(double time) { return time <= 1; }
  double bound(const PixelBox& box) const { return flight_.time_to(box); }
  void consider(const SurfaceEdge& edge) {
    if ((flight_.side_of(edge.from) >= 0) == (flight_.side_of(edge.to) >= 0)) return;
    const auto is_behind = [&](Point point) { return cross(edge.axis(), point - edge.from) >= 0; };
    if (is_behind(flight_.start()) != is_behind(end_)) is_odd_ = !is_odd_;
  }

 private:
  Flight flight_;
  Point end_;
  bool is_odd_ = false;
};

bool holds_point(std::span<const Vertex> convex, Point point) {
  Point from = convex.back().pixels();
  for (const Vertex to : convex) {
    if (cross(to.pixels() - from, point - from) < 0) return false;
    from = to.pixels();
  }
  return true;
}

double distance_to_line(std::span<const Vertex> points, bool is_closed, Point point) {
  double least = any_distance;
  Vertex from = is_closed ? points.back() : points.front();
  for (const Vertex to : points) {
    least = std::min(least, Stroke(from.pixels(), to.pixels()).distance(point));
    from = to;
  }
  return least;
}

struct NearPolygon {
  ShapeId id = no_shape;
  double distance = any_distance;
};

/// It cuts no postponed polygons, or a game's rays would do that after every edit.
NearPolygon nearest_polygon(const TileShapes& shapes, Point point) {
  const std::span polygons = shapes.known_polygons();
  if (polygons.empty()) return {};
  const PolygonBoxes* index = is_worth_an_index(shapes) ? shapes.polygon_boxes.get(polygons) : nullptr;
  const Vertex place{static_cast<std::int32_t>(std::floor(point.x * units_per_pixel)),
                     static_cast<std::int32_t>(std::floor(point.y * units_per_pixel))};
  // In units, and never more than the distance to the polygon.
  const auto gap_to = [&](std::size_t polygon) {
    if (index == nullptr) return 0;
    const Box& box = index->boxes[polygon];
    return std::max(std::max(box.low.x - place.x - 1, place.x - box.high.x),
                    std::max(box.low.y - place.y - 1, place.y - box.high.y));
  };
  for (std::size_t polygon = 0; polygon < polygons.size(); ++polygon) {
    if (gap_to(polygon) <= 0 && holds_point(polygons[polygon].shape.points, point))
      return {polygons[polygon].id, 0};
  }

  NearPolygon nearest;
  for (std::size_t polygon = 0; polygon < polygons.size(); ++polygon) {
    if (gap_to(polygon) > nearest.distance * units_per_pixel) continue;
    const double distance = distance_to_line(polygons[polygon].shape.points, true, point);
    if (distance < nearest.distance) nearest = {polygons[polygon].id, distance};
  }
  return nearest;
}

/// Chains are views of the outline, in its order. For an edge that was too short for Box2D, the nearest
/// stands in.
const Identified<Chain>& chain_at(std::span<const Identified<Chain>> chains, const Vertex* first_of_edge,
                                  Point point) {
  const auto end_of_edges = [](const Identified<Chain>& chain) {
    return &chain.shape.points.back() + (chain.shape.loop ? 1 : 0);
  };
  const auto found = std::ranges::upper_bound(chains, first_of_edge, {}, end_of_edges);
  if (found != chains.end() && found->shape.points.data() <= first_of_edge) return *found;
  const auto distance = [&](const auto& chain) {
    return distance_to_line(chain.shape.points, chain.shape.loop, point);
  };
  return *std::ranges::min_element(chains, {}, distance);
}

/// Nothing if the tile is not loaded, or has several.
std::optional<std::uint8_t> only_material_of(const Tile* content) {
  if (content == nullptr) return std::nullopt;
  const TileData* data = TileData::of(*content);
  if (data == nullptr) return content->material(0, 0);
  return data->planes.materials.empty() ? std::optional(data->planes.material) : std::nullopt;
}

}  // namespace

/// Counts the crossings on the way from the corner of the point's tile, whose side is known.
bool is_inside_shapes(const Layout& layout, const ShapeStore& shapes, Point point) {
  const Range world = layout.samples();
  if (!is_finite(point) || !world.contains(Range::at(pixel_of(point.x), pixel_of(point.y)))) return false;
  const TileCoord tile = layout.tile_at(std::max(pixel_of(point.x - 0.5), world.left),
                                        std::max(pixel_of(point.y - 0.5), world.top));
  const ShapeStore::Baked& baked = shapes.shown()[tile].baked;
  if (!baked.shapes) return baked.is_corner_solid;

  const Range square = layout.square_of(tile);
  const Point corner{static_cast<double>(square.left) + (square.left == world.left ? -0.5 : 0.5),
                     static_cast<double>(square.top) + (square.top == world.top ? -0.5 : 0.5)};
  constexpr double off_seam = 1.0 / 4096;  // The way must not run along a seam, where fragments end.
  CrossingParity parity(corner,
                        {std::max(point.x, corner.x + off_seam), std::max(point.y, corner.y + off_seam)});
  show_tile(*baked.shapes, tile, parity);
  return baked.is_corner_solid != parity.is_odd();
}

TileCoord WorldSurface::nearest_tile(Point point) const {
  const Range world = layout_.samples();
  return layout_.tile_at(std::clamp(pixel_of(point.x), world.left, world.right - 1),
                         std::clamp(pixel_of(point.y), world.top, world.bottom - 1));
}

std::optional<SurfaceEdge> WorldSurface::way_out_from(Point point) const {
  return is_inside(point) ? nearest_edge(*this, point, any_distance) : std::nullopt;
}

/// Fitting to Box2D may have left out the piece that would hold the point, and the nearest then stands in.
/// That may be across a seam: of a floor just above one, nothing is left in its own tile.
ShapeId WorldSurface::polygon_at(TileCoord tile, Point point) const {
  NearPolygon nearest = nearest_polygon(*shapes_.shown()[tile].baked.shapes, point);
  const double reach = fitting_and_skin(layout_);
  if (nearest.distance == 0 || reach == 0) return nearest.id;
  const auto margin = static_cast<std::int64_t>(std::ceil(reach)) + seam_margin;
  const Range near = Range::at(pixel_of(point.x), pixel_of(point.y)).grown(margin, margin);
  layout_.tiles_of(near).for_each_tile([&](TileCoord other) {
    const std::shared_ptr<const TileShapes> shapes = other != tile ? shapes_.shown_shapes(other) : nullptr;
    const NearPolygon across = shapes ? nearest_polygon(*shapes, point) : NearPolygon();
    if (across.distance <= reach && across.distance < nearest.distance) nearest = across;
  });
  return nearest.id;
}

void WorldSurface::identify(const SurfaceEdge& edge, Hit& hit) const {
  const ShapeStore::Shown& shown = shapes_.shown()[edge.tile];
  const TileShapes& shapes = *shown.baked.shapes;
  const Outlines& outlines = shapes.batch.chains.outlines();
  hit.tile = edge.tile;
  if (shapes.are_polygons_known()) hit.polygon = polygon_at(edge.tile, just_behind(edge, hit.point));
  hit.shape = hit.polygon;
  if (shown.chains) hit.shape = chain_at(*shown.chains, &outlines.points[edge.index], hit.point).id;
  hit.material =
      layout_.options().shapes.with_materials ? outlines.material_at(edge.index) : material_of_samples(hit);
}

/// Of the solid sample that is nearest to a point half a px behind the surface. It
/// looks in ever larger squares, as far as the outline can lie from its samples.
std::uint8_t WorldSurface::material_of_samples(const Hit& hit) const {
  constexpr double tracing_pixels = 2;
  constexpr double farthest = 64;
  const double reach =
      std::min(outline_tolerance(layout_) + fitting_and_skin(layout_) + tracing_pixels, farthest);
  const Point behind = hit.point - 0.5 * hit.normal;
  const Range home = Range::at(pixel_of(behind.x), pixel_of(behind.y));
  const auto widest = static_cast<std::int64_t>(std::ceil(reach));
  if (layout_.square_of(hit.tile).contains(home.grown(widest, widest))) {
    if (const std::optional<std::uint8_t> only = only_material_of(samples_.find(hit.tile))) return *only;
  }

  SampleReader reader(layout_, samples_);
  double least = any_distance;
  std::uint8_t material = 0;
  for (std::int64_t margin = 0;; margin = std::min(2 * margin + 1, widest)) {
    const Range square = home.grown(margin, margin);
    for (std::int64_t y = square.top; y < square.bottom; ++y) {
      for (std::int64_t x = square.left; x < square.right; ++x) {
        const double gap =
            squared_length(Point{static_cast<double>(x) + 0.5, static_cast<double>(y) + 0.5} - behind);
        if (gap >= least) continue;
        const auto found = reader.at(x, y);
        if (!found || !layout_.is_solid(found->first)) continue;
        least = gap;
        material = found->second;
      }
    }
    const double searched = static_cast<double>(margin) + 0.5;
    const bool is_nearest = margin == 0 ? least != any_distance : least <= searched * searched;
    if (is_nearest || margin == widest) return material;
  }
}

}  // namespace isohull::detail
