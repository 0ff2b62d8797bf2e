#include "formats/tile_map/bake_shapes.hpp"

#include "bake/small_rings.hpp"
#include "formats/tile_map/merge_shapes.hpp"
#include "formats/tile_map/ring_tiles.hpp"
#include "geometry/edge_tree.hpp"
#include "geometry/geometry_builder.hpp"

namespace isohull::detail {
namespace {

/// Finds the nearest edge above a vertex, along a line a hair to the right of it.
class UpwardRay {
 public:
  UpwardRay(const Outlines& rings, Vertex start) : rings_(rings), start_(start) {}

  double bound(const BoxOf<Point>& box) const {
    const auto [x, y] = start_.pixels();
    return x < box.low.x || x > box.high.x || y < box.low.y ? HUGE_VAL : y - box.high.y;
  }
  bool can_use(double cost) const { return cost < reach_; }

  void try_edge(std::uint32_t edge) {
    const auto [left, right] = ends_of(edge);
    if (start_.x < left.x || start_.x >= right.x || turn(left, right, start_) <= 0) return;
    if (hit && !is_lower(edge, *hit)) return;
    hit = edge;
    reach_ = static_cast<double>(turn(left, right, start_)) / (right.x - left.x) / units_per_pixel + 1;
  }

  std::optional<std::uint32_t> hit;

 private:
  std::pair<Vertex, Vertex> ends_of(std::uint32_t edge) const {
    const Vertex from = rings_.points[edge];
    const Vertex to = rings_.points[edge + 1];
    return from.x < to.x ? std::pair(from, to) : std::pair(to, from);
  }

  /// Edges do not cross, so the one that starts later tells by its ends.
  bool is_lower(std::uint32_t edge, std::uint32_t other) const {
    const auto [left, right] = ends_of(edge);
    const auto [other_left, other_right] = ends_of(other);
    if (left.x < other_left.x) return !is_lower(other, edge);
    return turn(other_left, other_right, left == other_left ? right : left) > 0;
  }

  const Outlines& rings_;
  Vertex start_;
  double reach_ = HUGE_VAL;
};

/// The ring above a contour's first vertex comes before it, and is its parent or its sibling.
void find_contour_parents(Buffer<Contour>& contours) {
  Outlines rings;
  copy_rings(contours, rings);
  const EdgeTree tree(rings);
  for (Contour& contour : contours) {
    UpwardRay ray(rings, contour.points[0]);
    tree.search(ray, [&](Span run) {
      for (std::uint32_t edge = run.first; edge < run.last; ++edge) ray.try_edge(edge);
    });
    assert(ray.hit || !contour.hole);
    if (!ray.hit) continue;
    const auto above = std::ranges::lower_bound(rings.paths, *ray.hit, {}, &Span::last) - rings.paths.begin();
    const Contour& other = contours[static_cast<std::size_t>(above)];
    contour.parent = other.hole == contour.hole ? other.parent : static_cast<std::int32_t>(above);
  }
}

/// Whether only rounding has given it an area.
bool is_rounding_sliver(std::span<const Vertex> ring) {
  double length = distance(ring.back(), ring[0]);
  for (std::size_t index = 1; index < ring.size(); ++index) length += distance(ring[index - 1], ring[index]);
  return static_cast<double>(std::abs(twice_area(ring))) < length * merging_error;
}

void drop_small_contours(double min_area, GeometryStorage& out) {
  Buffer<std::int64_t> small_areas;
  for (Contour& contour : out.contours) {
    const std::int64_t area = std::abs(twice_area(contour.points));
    const bool is_small = static_cast<double>(area) < min_area * twice_pixel_area;
    const bool is_orphan = contour.parent != Contour::no_parent &&
                           out.contours[static_cast<std::size_t>(contour.parent)].points.empty();
    small_areas.push_back(is_small ? area : 0);
    if (is_small || is_orphan || is_rounding_sliver(contour.points)) contour.points = {};
  }
  out.dropped += count_small_rings(small_areas, [&](std::size_t ring) { return out.contours[ring].parent; });
  remove_empty_contours(out.contours);
}

/// The contours point into `rings`.
void list_nested_contours(const Request& request, Outlines& rings, Buffer<Vertex>& hulls,
                          GeometryStorage& out) {
  RingHull scratch;
  hulls.room(rings.points.size());
  for (const Span ring : rings.paths) {
    const Vertex* first =
        std::ranges::min_element(&rings.points[ring.first], &rings.points[ring.last], {}, scan_key);
    rings.start_ring_at(ring, static_cast<std::uint32_t>(first - rings.points.data()));
    Contour contour{.points = {}, .hull = {}, .hole = twice_area(rings.view(ring)) < 0};
    show_ring(request, rings, ring, scratch, hulls, contour);
    out.contours.push_back(contour);
  }
  sort_contours(out.contours);
  find_contour_parents(out.contours);
  drop_small_contours(request.options.min_area, out);
}

void bake_whole_rings(const Request& request, Loop& loop, Outlines rings, GeometryStorage& out) {
  constexpr std::size_t contour_blocks = 4;
  first_of(out.blocks, contour_blocks);
  first_of(out.material_blocks, 2);
  list_nested_contours(request, rings, out.blocks[1], out);
  out.blocks[0].swap(rings.points);
  out.material_blocks[0].swap(rings.materials);
  if (request.options.max_points > 0)
    PointBudget().run(request, loop, {out.blocks[2], out.blocks[3], out.material_blocks[1]}, out);
  if (request.emits(Emit::polygons | Emit::chains | Emit::triangles))
    WholeShapes().run(request, loop, contour_blocks, out);
  if (!request.emits(Emit::contours)) out.contours.clear();
}

void bake_rings_per_tile(const Request& request, Outlines rings, std::uint64_t allowance,
                         GeometryStorage& out) {
  Buffer<Vertex> no_hulls;
  list_nested_contours(request, rings, no_hulls, out);
  Outlines kept;
  copy_rings(out.contours, kept);
  out.contours.clear();
  bake_ring_tiles(request, std::move(kept), allowance, out);
}

/// Rounding a seam vertex can make near edges meet. The rings are then parted there, and cut again.
VertexRings finished_rings(SolidEdges edges, const Options& options, std::uint64_t allowance) {
  constexpr int most_attempts = 16;
  Options tidying = options;
  for (int attempt = 1; true; ++attempt) {
    VertexRings rings = tidied_rings(rings_apart(std::move(edges), allowance), tidying);
    if (!options.per_tile) return rings;
    rings = with_seam_vertices(rings, options.tile, allowance);
    edges = edges_along(rings);
    const std::vector<Vertex> touches = touching_places(edges);
    const std::optional<Vertex> flaw = touches.empty() ? flaw_in(edges) : touches[0];
    if (!flaw) return rings;
    if (attempt == most_attempts)
      fail(ErrorCode::degenerate, "its shapes are too fine to be cut at a seam; try another --tile");
    std::array speck = corners_of_box({*flaw - Vertex{attempt, attempt}, *flaw + Vertex{attempt, attempt}});
    std::ranges::reverse(speck);
    add_ring_edges(speck, edges);
    edges = limited_union(edges, allowance);
    tidying.epsilon = 0;
  }
}

void label_inner_polygons(CellMaterials& materials, Buffer<Polygon>& polygons) {
  for (Polygon& polygon : polygons) {
    if (has_surface(polygon)) continue;
    std::int64_t x = 0;
    std::int64_t y = 0;
    for (const Vertex point : polygon.points) {
      x += point.x;
      y += point.y;
    }
    const auto count = std::ssize(polygon.points);
    polygon.material =
        materials.at({static_cast<std::int32_t>(x / count), static_cast<std::int32_t>(y / count)});
  }
}

}  // namespace

Geometry bake_map_shapes(EngineState& engine, const TileMapData& map, SolidEdges shapes, Options options) {
  options.with_materials |= !map.levels.empty();
  const Rect whole = map.crop ? map.area : area_with_shapes(map.area, shapes);
  shapes = merge_map_shapes(std::move(shapes), whole, map.crop.has_value(), options, map.allowance());
  options.outline = OutlineStyle::sharp;  // The later stages must keep the corners, and expect no pixels.
  const Rect area = area_with_shapes(whole, shapes);
  const Rect box = options.per_tile ? from_first_tile(area, options.tile) : area;
  const Vertex origin{box.x * units_per_pixel, box.y * units_per_pixel};
  for (SolidEdge& edge : shapes) edge = {edge.from - origin, edge.to - origin};

  CellMaterials materials(options.invert ? std::span<const LevelGrids>() : map.levels, origin, options.grow,
                          map.raised(max_map_outline));
  Outlines rings;
  for (const VertexRing& ring : finished_rings(std::move(shapes), options, map.allowance()))
    materials.append_ring(ring, rings);
  if (!options.with_materials) rings.materials.clear();

  const Request request(*engine.kernels,
                        Field(static_cast<const std::uint8_t*>(nullptr), box.width, box.height), options);
  Geometry geometry;
  GeometryStorage& out = *(GeometryStorage::of(geometry) = std::make_unique<GeometryStorage>());
  out.reset(box.width, box.height, request.options);
  engine.executor.run(request.is_worth_threads(), nullptr, [&] {
    if (options.per_tile) return bake_rings_per_tile(request, std::move(rings), map.allowance(), out);
    bake_whole_rings(request, engine.executor, std::move(rings), out);
  });
  if (!map.levels.empty()) label_inner_polygons(materials, out.polygons);
  return box.x == 0 && box.y == 0 ? std::move(geometry) : moved_copy(geometry, box, box);
}

}  // namespace isohull::detail
