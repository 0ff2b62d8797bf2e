#include "capi/handles.hpp"

using namespace isohull;
using namespace isohull::detail;
using namespace isohull::detail::capi;

namespace {

static_assert(no_shape == ISOHULL_NO_SHAPE);

/// A world and an index have queries of the same names.
template <class Query>
auto ask(const IsohullSurface* surface, const Query& query) {
  const auto& ground = given(surface, "surface").ground;
  const auto* index = std::get_if<GeometryIndex>(&ground);
  return index != nullptr ? query(*index) : query(*std::get<const World*>(ground));
}

IsohullHit from_hit(const std::optional<RayHit>& hit) {
  if (!hit) return {};
  return {.size = 0,
          .found = 1,
          .point = from_point(hit->point),
          .normal = from_point(hit->normal),
          .fraction = hit->fraction,
          .distance = hit->distance,
          .shape = hit->shape,
          .polygon = hit->polygon,
          .column = hit->tile.column,
          .row = hit->tile.row,
          .material = hit->material};
}

template <class Query>
IsohullStatus find_hit(const IsohullSurface* surface, IsohullHit* hit, const Query& query) noexcept {
  return call([&] { write_struct(hit, "hit", from_hit(ask(surface, query))); });
}

template <class Query>
IsohullStatus decide(const IsohullSurface* surface, std::int32_t* answer, const Query& query) noexcept {
  return call([&] { given(answer, "answer") = from_bool(ask(surface, query)); });
}

void write_place(const std::optional<Point>& place, std::int32_t* found, IsohullPoint* point,
                 const char* name) {
  given(found, "found") = from_bool(place.has_value());
  if (place) given(point, name) = from_point(*place);
}

}  // namespace

IsohullStatus isohull_world_surface(const IsohullWorld* world, const IsohullSurface** surface) {
  return call([&] { given(surface, "surface") = &given(world, "world").surface; });
}

IsohullStatus isohull_surface_create(const IsohullShapes* shapes, IsohullSurface** surface) {
  return create(surface, [&] { return IsohullSurface{require(GeometryIndex::create(geometry_of(shapes)))}; });
}

void isohull_surface_destroy(IsohullSurface* surface) { delete surface; }

IsohullStatus isohull_surface_ray_cast(const IsohullSurface* surface, const IsohullPoint* from,
                                       const IsohullPoint* to, IsohullHit* hit) {
  return find_hit(surface, hit, [&](const auto& ground) {
    return ground.ray_cast(given_point(from, "from"), given_point(to, "to"));
  });
}

IsohullStatus isohull_surface_circle_cast(const IsohullSurface* surface, const IsohullPoint* from,
                                          const IsohullPoint* to, double radius, IsohullHit* hit) {
  return find_hit(surface, hit, [&](const auto& ground) {
    return ground.circle_cast(given_point(from, "from"), given_point(to, "to"), radius);
  });
}

IsohullStatus isohull_surface_nearest(const IsohullSurface* surface, const IsohullPoint* point,
                                      double max_distance, IsohullHit* hit) {
  return find_hit(surface, hit, [&](const auto& ground) {
    return ground.nearest_surface(given_point(point, "point"), max_distance);
  });
}

IsohullStatus isohull_surface_ground_below(const IsohullSurface* surface, const IsohullPoint* point,
                                           double max_distance, IsohullHit* hit) {
  return find_hit(surface, hit, [&](const auto& ground) {
    return ground.ground_below(given_point(point, "point"), max_distance);
  });
}

IsohullStatus isohull_surface_is_inside(const IsohullSurface* surface, const IsohullPoint* point,
                                        int32_t* answer) {
  return decide(surface, answer,
                [&](const auto& ground) { return ground.is_inside_shapes(given_point(point, "point")); });
}

IsohullStatus isohull_surface_overlaps_circle(const IsohullSurface* surface, const IsohullPoint* centre,
                                              double radius, int32_t* answer) {
  return decide(surface, answer, [&](const auto& ground) {
    return ground.overlaps_circle(given_point(centre, "centre"), radius);
  });
}

IsohullStatus isohull_surface_overlaps_box(const IsohullSurface* surface, const IsohullPoint* centre,
                                           const IsohullPoint* half_size, double angle, int32_t* answer) {
  return decide(surface, answer, [&](const auto& ground) {
    return ground.overlaps_box(given_point(centre, "centre"), given_point(half_size, "half_size"), angle);
  });
}

IsohullStatus isohull_world_ground_at(const IsohullWorld* world, double x, double y, int32_t* ground) {
  return call([&] {
    const std::optional<Ground> found = world_of(world).ground_at({x, y});
    std::int32_t& out = given(ground, "ground");
    out = ISOHULL_NOT_LOADED;
    if (found) out = found->solid ? found->material : int{ISOHULL_EMPTY};
  });
}

IsohullStatus isohull_world_nearest_empty(const IsohullWorld* world, const IsohullPoint* from,
                                          double max_distance, int32_t* found, IsohullPoint* point) {
  return call([&] {
    write_place(world_of(world).nearest_empty(given_point(from, "from"), max_distance), found, point,
                "point");
  });
}

IsohullStatus isohull_world_nearest_room(const IsohullWorld* world, const IsohullRoundedPolygon* parts,
                                         size_t count, double max_distance, int32_t* found,
                                         IsohullPoint* move) {
  return call([&] {
    given(move, "move");
    const std::vector<RoundedPolygon> body =
        converted(given(parts, count, "parts"), [](const IsohullRoundedPolygon& part) {
          return RoundedPolygon{converted(given(part.points, part.count, "a part's points"), to_point),
                                part.radius};
        });
    write_place(world_of(world).nearest_room(body, max_distance), found, move, "move");
  });
}
