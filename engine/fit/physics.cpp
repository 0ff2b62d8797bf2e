#include "isohull/physics.hpp"

#include <cmath>

#include "fit/chain_edges.hpp"
#include "fit/corner_ramps.hpp"
#include "fit/mass.hpp"
#include "fit/units.hpp"
#include "geometry/box2d_limits.hpp"
#include "isohull/shapes.hpp"

namespace isohull {

using namespace detail;

namespace {

/// Converts vertices to metres from one body's pivot.
class Frame {
 public:
  Frame(const Options& options, YAxis y_axis, Point pivot)
      : options_(options), y_axis_(y_axis), pivot_(pivot) {}
  Frame(const Options& options, YAxis y_axis, TileCoord tile)
      : Frame(options, y_axis,
              Point{static_cast<double>(tile.column * options.tile),
                    static_cast<double>(tile.row * options.tile)}) {}

  BodyShapes empty_body(Point origin) const {
    return {to_meters(pivot_, options_.pixels_per_meter, {y_axis_, origin}), pivot_};
  }

  std::vector<Meters> convert(std::span<const Vertex> vertices) const {
    std::vector<Meters> points;
    points.reserve(vertices.size());
    for (const Vertex vertex : vertices) points.push_back(convert(vertex));
    if (y_axis_ == YAxis::up) std::ranges::reverse(points);
    return points;
  }

  ChainShape convert(const Chain& chain) const {
    const std::optional<Ramp> ramp = ramp_over_corner(chain, options_);
    ChainShape shape{ramp ? convert(*ramp) : convert(chain.points), convert(chain.prev), convert(chain.next),
                     chain.loop};
    shape.materials.assign(chain.materials.begin(), chain.materials.end());
    if (y_axis_ == YAxis::down) return shape;
    std::swap(shape.prev, shape.next);
    // The edge that closes a loop is the last either way round.
    if (!shape.materials.empty())
      std::ranges::reverse(std::span(shape.materials).first(chain.points.size() - 1));
    return shape;
  }

  EdgeShape convert(const ChainEdge& edge) const {
    EdgeShape shape{convert(edge.prev), convert(edge.from), convert(edge.to), convert(edge.next)};
    if (y_axis_ == YAxis::up) std::ranges::reverse(shape);
    return shape;
  }

 private:
  Meters convert(Vertex vertex) const {
    return to_meters({vertex.pixels().x - pivot_.x, vertex.pixels().y - pivot_.y}, options_.pixels_per_meter,
                     {y_axis_});
  }

  const Options& options_;
  YAxis y_axis_;
  Point pivot_;
};

Status require_lists(const Options& options, Emit lists) {
  if (options.pixels_per_meter == 0) {
    return {ErrorCode::invalid_argument, "the geometry has no scale: set Options::pixels_per_meter"};
  }
  for (const auto& [list, name] :
       {std::pair{Emit::contours, "contours"}, {Emit::polygons, "polygons"}, {Emit::chains, "chains"}}) {
    if (has(lists, list) && !has(options.emit, list)) {
      return {ErrorCode::invalid_argument,
              std::string("the geometry has no ") + name + ": add them to Options::emit"};
    }
  }
  return {};
}

/// The hull of all contours with as many vertices as Box2D accepts, or nothing if it is too small or thin.
std::vector<Vertex> fitted_hull(const Geometry& geometry) {
  const Options& options = geometry.options();
  const Box2dLimits limits(options.pixels_per_meter, std::max(geometry.width(), geometry.height()));
  std::vector<Point> points;
  for (const Contour& contour : geometry.contours()) {
    if (contour.parent != Contour::no_parent) continue;
    for (const Vertex vertex : contour.points)
      points.push_back({static_cast<double>(vertex.x), static_cast<double>(vertex.y)});
  }
  for (int most = options.max_vertices; most >= 3; --most) {
    Result<ConvexPolygon> polygon = make_polygon(points, {.weld_distance = 0, .max_vertices = most});
    if (!polygon) break;
    points = std::move(polygon->points);
    std::vector<Vertex> hull;
    hull.reserve(points.size());
    for (const Point point : points)
      hull.push_back({static_cast<std::int32_t>(point.x), static_cast<std::int32_t>(point.y)});
    if (limits.accepts(hull)) return hull;
  }
  return {};
}

std::uint8_t commonest_material(const Geometry& geometry) {
  std::array<double, UINT8_MAX + 1> lengths{};
  for (const Contour& contour : geometry.contours()) {
    if (contour.parent != Contour::no_parent) continue;
    for (std::size_t edge = 0; edge < contour.materials.size(); ++edge) {
      const Vertex to = contour.points[(edge + 1) % contour.points.size()];
      lengths[contour.materials[edge]] += distance(contour.points[edge], to);
    }
  }
  return static_cast<std::uint8_t>(std::ranges::max_element(lengths) - lengths.begin());
}

BodyMass to_unit_mass(const Mass& mass, double pixels_per_meter) {
  const double square = pixels_per_meter * pixels_per_meter;
  return {static_cast<float>(mass.area / square), {}, static_cast<float>(mass.inertia / (square * square))};
}

}  // namespace

EdgeShape detail::edge_in_meters(const ChainEdge& edge, TileCoord tile, const Options& options,
                                 YAxis y_axis) {
  return Frame(options, y_axis, tile).convert(edge);
}

Meters to_meters(Point pixels, double pixels_per_meter, const Placement& placement) {
  const Point place = to_physics(pixels, pixels_per_meter, placement);
  return {static_cast<float>(place.x), static_cast<float>(place.y)};
}

Point to_pixels(Meters meters, double pixels_per_meter, const Placement& placement) {
  return from_physics({meters.x, meters.y}, pixels_per_meter, placement);
}

std::vector<Meters> to_tile_meters(const Polygon& polygon, const Options& options, YAxis y_axis) {
  return Frame(options, y_axis, polygon.tile).convert(polygon.points);
}

ChainShape to_tile_meters(const Chain& chain, const Options& options, YAxis y_axis) {
  return Frame(options, y_axis, chain.tile).convert(chain);
}

Status check_terrain(const Options& options, Emit lists, const Placement& placement) {
  if (lists == Emit::automatic || has(lists, Emit::contours | Emit::hulls)) {
    return {ErrorCode::invalid_argument, "terrain is made of chains, polygons or both"};
  }
  if (!std::isfinite(static_cast<float>(placement.origin.x)) ||
      !std::isfinite(static_cast<float>(placement.origin.y))) {
    return {ErrorCode::invalid_argument, "the origin is not finite"};
  }
  return require_lists(options, lists);
}

Result<std::vector<BodyShapes>> to_terrain(const Geometry& geometry, Emit lists, const Placement& placement) {
  const Options& options = geometry.options();
  if (Status status = check_terrain(options, lists, placement); !status) return status;
  std::span<const Polygon> polygons =
      geometry.polygons().first(has(lists, Emit::polygons) ? geometry.polygons().size() : 0);
  std::span<const Chain> chains =
      geometry.chains().first(has(lists, Emit::chains) ? geometry.chains().size() : 0);
  std::vector<BodyShapes> bodies;
  while (!polygons.empty() || !chains.empty()) {
    const auto order = [](TileCoord tile) { return std::pair(tile.row, tile.column); };
    const bool has_polygons =
        chains.empty() || (!polygons.empty() && order(polygons[0].tile) < order(chains[0].tile));
    const TileCoord tile = has_polygons ? polygons[0].tile : chains[0].tile;
    const Frame frame(options, placement.y_axis, tile);
    BodyShapes& body = bodies.emplace_back(frame.empty_body(placement.origin));
    for (; !polygons.empty() && polygons[0].tile == tile; polygons = polygons.subspan(1)) {
      body.polygons.push_back(frame.convert(polygons[0].points));
      if (options.with_materials) body.polygon_materials.push_back(polygons[0].material);
    }
    for (; !chains.empty() && chains[0].tile == tile; chains = chains.subspan(1)) {
      body.chains.push_back(frame.convert(chains[0]));
    }
  }
  return bodies;
}

Result<BodyShapes> to_body(const Geometry& geometry, BodyOutline outline, YAxis y_axis) {
  const bool is_hull = outline == BodyOutline::hull;
  if (Status status = require_lists(geometry.options(), is_hull ? Emit::contours : Emit::polygons); !status)
    return status;
  const std::vector<Vertex> hull = is_hull ? fitted_hull(geometry) : std::vector<Vertex>();
  std::vector<std::span<const Vertex>> polygons;
  std::vector<std::uint8_t> materials;
  if (!hull.empty()) {
    polygons.emplace_back(hull);
    materials.push_back(commonest_material(geometry));
  }
  for (const Polygon& polygon : is_hull ? std::span<const Polygon>() : geometry.polygons()) {
    polygons.push_back(polygon.points);
    materials.push_back(polygon.material);
  }
  if (polygons.empty()) {
    return Status(ErrorCode::degenerate, "there is no solid part that is over 2 cm across at this scale");
  }
  const Mass mass = mass_of(polygons);
  const Frame frame(geometry.options(), y_axis, mass.centroid);
  BodyShapes body = frame.empty_body({0, 0});
  body.dropped = geometry.dropped();
  body.unit_mass = to_unit_mass(mass, geometry.options().pixels_per_meter);
  if (geometry.options().with_materials) body.polygon_materials = std::move(materials);
  for (const std::span<const Vertex> polygon : polygons) body.polygons.push_back(frame.convert(polygon));
  return body;
}

}  // namespace isohull
