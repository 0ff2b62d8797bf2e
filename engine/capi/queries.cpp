#include "capi/handles.hpp"

using namespace isohull;
using namespace isohull::detail;
using namespace isohull::detail::capi;

namespace {

static_assert(no_shape == ISOHULL_NO_SHAPE);

IsohullHit from_hit(const std::optional<Hit>& hit) {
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

}  // namespace

void capi::write_answer(bool value, std::int32_t* answer) { given(answer, "answer") = from_bool(value); }
void capi::write_answer(double value, double* answer) { given(answer, "answer") = value; }
void capi::write_answer(const std::optional<Hit>& value, IsohullHit* hit) {
  write_struct(hit, "hit", from_hit(value));
}

void capi::write_answer(const std::optional<Point>& value, std::int32_t* found, IsohullPoint* answer) {
  IsohullPoint& out = given(answer, "the place for the answer");
  given(found, "found") = from_bool(value.has_value());
  if (value) out = from_point(*value);
}

void capi::write_answer(const std::optional<double>& value, std::int32_t* found, double* answer) {
  double& out = given(answer, "the place for the answer");
  given(found, "found") = from_bool(value.has_value());
  if (value) out = *value;
}

IsohullStatus isohull_world_surface(const IsohullWorld* world, const IsohullSurface** surface) {
  return call([&] { given(surface, "surface") = &given(world, "world").surface; });
}

IsohullStatus isohull_surface_create(const IsohullShapes* shapes, IsohullSurface** surface) {
  return create(surface, [&] {
    auto index = std::make_unique<GeometryIndex>(require(GeometryIndex::create(geometry_of(shapes))));
    return IsohullSurface{index.get(), std::move(index)};
  });
}

void isohull_surface_destroy(IsohullSurface* surface) { delete surface; }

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
    write_answer(world_of(world).nearest_empty(given_point(from, "from"), max_distance), found, point);
  });
}

IsohullStatus isohull_world_nearest_room(const IsohullWorld* world, const IsohullRoundedPolygon* parts,
                                         size_t count, double max_distance, int32_t* found,
                                         IsohullPoint* move) {
  return call([&] {
    const std::vector<RoundedPolygon> body =
        converted(given(parts, count, "parts"), [](const IsohullRoundedPolygon& part) {
          return RoundedPolygon{converted(given(part.points, part.count, "a part's points"), to_point),
                                part.radius};
        });
    write_answer(world_of(world).nearest_room(body, max_distance), found, move);
  });
}
