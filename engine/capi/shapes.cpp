// Shapes as flat arrays.
#include "capi/handles.hpp"
#include "geometry/digest.hpp"

using namespace isohull;
using namespace isohull::detail;
using namespace isohull::detail::capi;

namespace {

/// Returns the index of the first.
std::uint32_t add_points(IsohullShapes& out, std::span<const Vertex> vertices,
                         std::span<const std::uint8_t> materials = {}) {
  const std::uint32_t first = count_of(out.points);
  for (const Vertex vertex : vertices) out.points.push_back(from_vertex(vertex));
  if (out.options.with_materials) {
    out.edge_materials.insert(out.edge_materials.end(), materials.begin(), materials.end());
    out.edge_materials.resize(out.points.size());
  }
  return first;
}

void add(IsohullShapes& out, const Contour& contour) {
  out.contours.push_back({add_points(out, contour.points, contour.materials), count_of(contour.points),
                          add_points(out, contour.hull), count_of(contour.hull), contour.parent,
                          from_bool(contour.hole)});
}

void add(IsohullShapes& out, ShapeId id, const Polygon& polygon) {
  out.polygon_materials.push_back(polygon.material);
  out.polygons.push_back({id,
                          add_points(out, polygon.points),
                          count_of(polygon.points),
                          polygon.tile.column,
                          polygon.tile.row,
                          {}});
  std::memcpy(out.polygons.back().edges, polygon.edges.data(), polygon.points.size());
}

void add(IsohullShapes& out, ShapeId id, const Chain& chain) {
  out.chains.push_back({id, add_points(out, chain.points, chain.materials), count_of(chain.points),
                        chain.tile.column, chain.tile.row, from_vertex(chain.prev), from_vertex(chain.next),
                        from_bool(chain.loop)});
}

void add(IsohullShapes& out, ShapeId id, const Triangles& triangles) {
  const IsohullMesh mesh{.id = id,
                         .first = add_points(out, triangles.points),
                         .count = count_of(triangles.points),
                         .column = triangles.tile.column,
                         .row = triangles.tile.row,
                         .origin = from_point(triangles.origin),
                         .first_position = count_of(out.mesh_positions),
                         .first_index = count_of(out.mesh_indices),
                         .index_count = count_of(triangles.indices)};
  out.mesh_positions.insert(out.mesh_positions.end(), triangles.positions.begin(), triangles.positions.end());
  out.mesh_indices.insert(out.mesh_indices.end(), triangles.indices.begin(), triangles.indices.end());
  out.meshes.push_back(mesh);
}

void clear_lists(IsohullShapes& shapes) {
  const auto clear = [](auto&... lists) { (lists.clear(), ...); };
  clear(shapes.points, shapes.contours, shapes.polygons, shapes.chains, shapes.meshes, shapes.removed,
        shapes.redraw, shapes.redraw_tiles, shapes.mesh_positions, shapes.mesh_indices, shapes.edge_materials,
        shapes.polygon_materials);
}

void flatten_bake(IsohullShapes& out) {
  const Geometry& geometry = out.baked();
  clear_lists(out);
  out.holds_changes = false;
  out.changes = {};
  out.options = geometry.options();
  out.hash = geometry.hash();
  for (const Contour& contour : geometry.contours()) add(out, contour);
  for (const Polygon& polygon : geometry.polygons()) add(out, digest(polygon), polygon);
  for (const Chain& chain : geometry.chains()) add(out, digest(chain), chain);
  for (const Triangles& triangles : geometry.triangles()) add(out, digest(triangles), triangles);
}

}  // namespace

void IsohullShapes::take_geometry() {
  shared = nullptr;
  flatten_bake(*this);
}

void IsohullShapes::share(std::shared_ptr<const Geometry> other) {
  geometry = {};
  shared = std::move(other);
  flatten_bake(*this);
}

void IsohullShapes::take_changes(const Options& world_options) {
  clear_lists(*this);
  holds_changes = true;
  geometry = {};
  shared = nullptr;
  options = world_options;
  hash = 0;
  const auto add_all = [this](const auto& listed) {
    for (const auto& [id, shape] : listed) {
      add(*this, id, shape);
      hash += id;
    }
  };
  add_all(changes.polygons);
  add_all(changes.chains);
  add_all(changes.triangles);
  for (const auto& [id, tile] : changes.removed) removed.push_back({id, tile.column, tile.row});
  for (const TileCoord tile : changes.redraw_tiles) redraw_tiles.push_back(from_coord(tile));
  for (const Rect rect : changes.redraw) redraw.push_back(from_rect(rect));
}

const Geometry& capi::geometry_of(const IsohullShapes* shapes) {
  if (given(shapes, "shapes").holds_changes)
    fail(ErrorCode::invalid_argument, "these shapes are changes, not a bake: use isohull_world_geometry");
  return shapes->baked();
}

IsohullStatus isohull_shapes_create(IsohullShapes** shapes) {
  return create(shapes, [] { return IsohullShapes(); });
}

void isohull_shapes_destroy(IsohullShapes* shapes) { delete shapes; }

IsohullStatus isohull_shapes_view(const IsohullShapes* shapes, IsohullView* view) {
  return call([&] {
    const IsohullShapes& in = given(shapes, "shapes");
    const Geometry& geometry = in.baked();
    const IsohullView out{
        .size = 0,
        .points = in.points.data(),
        .edge_materials = in.edge_materials.data(),
        .point_count = count_of(in.points),
        .edge_material_count = count_of(in.edge_materials),
        .contours = in.contours.data(),
        .polygons = in.polygons.data(),
        .polygon_materials = in.polygon_materials.data(),
        .chains = in.chains.data(),
        .contour_count = count_of(in.contours),
        .polygon_count = count_of(in.polygons),
        .chain_count = count_of(in.chains),
        .meshes = in.meshes.data(),
        .mesh_positions = in.mesh_positions.data(),
        .mesh_indices = in.mesh_indices.data(),
        .mesh_count = count_of(in.meshes),
        .mesh_position_count = count_of(in.mesh_positions),
        .mesh_index_count = count_of(in.mesh_indices),
        .removed = in.removed.data(),
        .redraw = in.redraw.data(),
        .redraw_tiles = in.redraw_tiles.data(),
        .removed_count = count_of(in.removed),
        .redraw_count = count_of(in.redraw),
        .tiles_left = static_cast<std::uint32_t>(std::min<std::size_t>(in.changes.tiles_left, UINT32_MAX)),
        .from_version = in.changes.from_version,
        .to_version = in.changes.to_version,
        .hash = in.hash,
        .dropped_shapes = geometry.dropped().shapes,
        .dropped_area = geometry.dropped().area,
        .rings_over_max_points = geometry.rings_over_max_points(),
        .area = from_rect(geometry.area()),
        .width = geometry.width(),
        .height = geometry.height()};
    write_struct(view, "view", out);
  });
}

IsohullStatus isohull_shapes_options(const IsohullShapes* shapes, IsohullOptions* options) {
  return call([&] { write_struct(options, "options", from_options(given(shapes, "shapes").options)); });
}
