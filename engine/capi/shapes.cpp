// Shapes as flat arrays.
#include "capi/boundary.hpp"
#include "geometry/digest.hpp"

using namespace isohull;
using namespace isohull::detail;
using namespace isohull::detail::capi;

namespace {

template <class List>
std::uint32_t count_of(const List& list) {
  if (list.size() > UINT32_MAX) fail(ErrorCode::too_large, "there are more than 2^32 points");
  return static_cast<std::uint32_t>(list.size());
}

/// Returns the index of the first.
std::uint32_t add_points(IsohullShapes& out, std::span<const Vertex> vertices) {
  const std::uint32_t first = count_of(out.points);
  for (const Vertex vertex : vertices) out.points.push_back(from_point(vertex.pixels()));
  return first;
}

void add(IsohullShapes& out, ShapeId id, const Polygon& polygon) {
  out.polygons.push_back({id,
                          add_points(out, polygon.points),
                          count_of(polygon.points),
                          polygon.tile.column,
                          polygon.tile.row,
                          {}});
  std::memcpy(out.polygons.back().edges, polygon.edges.data(), polygon.points.size());
}

void add(IsohullShapes& out, ShapeId id, const Chain& chain) {
  out.chains.push_back({id, add_points(out, chain.points), count_of(chain.points), chain.tile.column,
                        chain.tile.row, from_point(chain.prev.pixels()), from_point(chain.next.pixels()),
                        chain.loop ? 1 : 0, 0});
}

void clear_lists(IsohullShapes& shapes) {
  [](auto&... lists) { (lists.clear(), ...); }(shapes.points, shapes.contours, shapes.polygons, shapes.chains,
                                               shapes.removed, shapes.redraw);
}

YAxis checked_axis(const IsohullShapes& shapes, Emit list, std::uint32_t index, std::size_t count,
                   std::int32_t y_up) {
  if (index >= count) fail(ErrorCode::invalid_argument, "there is no shape of that index");
  require(check_terrain(shapes.options, list, {}));
  return y_up != 0 ? YAxis::up : YAxis::down;
}

void copy_meters(std::span<const Meters> points, float* xy, std::size_t room) {
  if (room < 2 * points.size())
    fail(ErrorCode::invalid_argument, "that needs room for " + std::to_string(2 * points.size()) + " floats");
  std::memcpy(&given(xy, "xy"), points.data(), points.size_bytes());
}

}  // namespace

void IsohullShapes::take_geometry() {
  clear_lists(*this);
  holds_changes = false;
  changes = {};
  options = geometry.options();
  hash = geometry.hash();
  for (const Contour& contour : geometry.contours()) {
    contours.push_back({add_points(*this, contour.points), count_of(contour.points),
                        add_points(*this, contour.hull), count_of(contour.hull), contour.parent,
                        contour.hole ? 1 : 0});
  }
  for (const Polygon& polygon : geometry.polygons()) add(*this, digest(polygon), polygon);
  for (const Chain& chain : geometry.chains()) add(*this, digest(chain), chain);
}

void IsohullShapes::take_changes(const Options& world_options) {
  clear_lists(*this);
  holds_changes = true;
  geometry = {};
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
  for (const auto& [id, tile] : changes.removed) removed.push_back({id, tile.column, tile.row});
  for (const Rect rect : changes.redraw) redraw.push_back(from_rect(rect));
}

IsohullStatus isohull_shapes_create(IsohullShapes** shapes) {
  return create(shapes, [] { return IsohullShapes(); });
}

void isohull_shapes_destroy(IsohullShapes* shapes) { delete shapes; }

IsohullStatus isohull_shapes_view(const IsohullShapes* shapes, IsohullView* view) {
  return call([&] {
    const IsohullShapes& in = given(shapes, "shapes");
    const IsohullView out{
        .size = 0,
        .point_count = count_of(in.points),
        .contour_count = count_of(in.contours),
        .polygon_count = count_of(in.polygons),
        .chain_count = count_of(in.chains),
        .removed_count = count_of(in.removed),
        .redraw_count = count_of(in.redraw),
        .tiles_left = static_cast<std::uint32_t>(std::min<std::size_t>(in.changes.tiles_left, UINT32_MAX)),
        .points = in.points.data(),
        .contours = in.contours.data(),
        .polygons = in.polygons.data(),
        .chains = in.chains.data(),
        .removed = in.removed.data(),
        .redraw = in.redraw.data(),
        .hash = in.hash,
        .dropped_shapes = in.geometry.dropped().shapes,
        .dropped_area = in.geometry.dropped().area};
    write_struct(view, "view", out);
  });
}

IsohullStatus isohull_polygon_meters(const IsohullShapes* shapes, uint32_t index, int32_t y_up, float* xy,
                                     size_t room) {
  return call([&] {
    const IsohullShapes& in = given(shapes, "shapes");
    const YAxis axis = checked_axis(in, Emit::polygons, index, in.polygons.size(), y_up);
    const Polygon& polygon =
        in.holds_changes ? in.changes.polygons[index].shape : in.geometry.polygons()[index];
    copy_meters(to_tile_meters(polygon, in.options, axis), xy, room);
  });
}

IsohullStatus isohull_chain_meters(const IsohullShapes* shapes, uint32_t index, int32_t y_up, float* xy,
                                   size_t room) {
  return call([&] {
    const IsohullShapes& in = given(shapes, "shapes");
    const YAxis axis = checked_axis(in, Emit::chains, index, in.chains.size(), y_up);
    const Chain& chain = in.holds_changes ? in.changes.chains[index].shape : in.geometry.chains()[index];
    ChainShape meters = to_tile_meters(chain, in.options, axis);
    meters.points.insert(meters.points.begin(), meters.prev);
    meters.points.push_back(meters.next);
    copy_meters(meters.points, xy, room);
  });
}
