#include "isohull/terrain.hpp"

#include "capi/callers_backend.hpp"
#include "capi/scene.hpp"
#include "isohull/bodies.hpp"

using namespace isohull;
using namespace isohull::detail;
using namespace isohull::detail::capi;

namespace {

template <class Handle>
auto& terrain_of(Handle* handle) {
  if (given(handle, "terrain").life_of_world.expired())
    fail(ErrorCode::invalid_argument, "the terrain's world has been destroyed");
  return handle->terrain;
}

}  // namespace

BodyHandle capi::given_body(std::uint64_t body) {
  if (body == no_handle) fail(ErrorCode::invalid_argument, "body is 0");
  return body;
}

Meters capi::given_origin(const IsohullMeters* new_origin) {
  const Meters origin = to_cpp_meters(given(new_origin, "new_origin"));
  if (!std::isfinite(origin.x) || !std::isfinite(origin.y))
    fail(ErrorCode::invalid_argument, "the origin is not finite");
  return origin;
}

TerrainOptions capi::to_terrain_options(const IsohullTerrainOptions* options, void* user) {
  if (options == nullptr) return {};
  const IsohullTerrainOptions in = read_struct(options, "options");
  TerrainOptions out{.lists = in.lists != 0 ? to_terrain_lists(in.lists) : Emit::chains,
                     .placement = to_placement(in.placement),
                     .holds_bodies = in.never_holds_bodies == 0,
                     .materials = to_table(in.materials, in.material_count)};
  if (in.on_shape == nullptr) return out;
  out.on_shape = [on_shape = in.on_shape, user](const TerrainShape& shape, ShapeSettings& settings) {
    const IsohullTerrainPart part{shape.id, from_coord(shape.tile), shape.material};
    IsohullShapeSettings changed = from_settings(settings);
    on_shape(user, &part, &changed);
    settings = to_settings(changed);
  };
  return out;
}

IsohullStatus isohull_terrain_create(const IsohullBackend* backend, const IsohullWorld* world,
                                     const IsohullTerrainOptions* options, IsohullTerrain** terrain) {
  return create(terrain, [&] {
    const auto physics = std::make_shared<CallersBackend>(read_struct(backend, "backend"));
    const TerrainOptions chosen = to_terrain_options(options, backend->user);
    return IsohullTerrain{require(BasicTerrain::create(physics, world_of(world), chosen)), chosen.materials,
                          world->life};
  });
}

void isohull_terrain_destroy(IsohullTerrain* terrain) { delete terrain; }

IsohullStatus isohull_terrain_set_active_regions(IsohullTerrain* terrain, const IsohullRect* regions,
                                                 size_t count) {
  return call(
      [&] { terrain_of(terrain).set_active_regions(converted(given(regions, count, "regions"), to_rect)); });
}

IsohullStatus isohull_terrain_apply(IsohullTerrain* terrain, const IsohullShapes* changes,
                                    IsohullBodyList** buried) {
  return give(buried, [&](Keeper& keeper) {
    if (!given(changes, "changes").holds_changes)
      fail(ErrorCode::invalid_argument, "these shapes are not the changes of a commit");
    const std::vector<BodyHandle>& bodies = keeper.keep(terrain_of(terrain).apply(changes->changes));
    return IsohullBodyList{bodies.data(), bodies.size()};
  });
}

IsohullStatus isohull_terrain_is_buried(const IsohullTerrain* terrain, uint64_t body, int32_t* answer) {
  return call([&] { given(answer, "answer") = from_bool(terrain_of(terrain).is_buried(given_body(body))); });
}

IsohullStatus isohull_terrain_rescue(IsohullTerrain* terrain, uint64_t body, double max_distance,
                                     int32_t* has_room) {
  return call([&] {
    std::int32_t& out = given(has_room, "has_room");
    out = from_bool(terrain_of(terrain).rescue(given_body(body), max_distance));
  });
}

IsohullStatus isohull_terrain_hold_strays(IsohullTerrain* terrain) {
  return call([&] { terrain_of(terrain).hold_strays(); });
}

IsohullStatus isohull_terrain_is_held(const IsohullTerrain* terrain, uint64_t body, int32_t* answer) {
  return call([&] { given(answer, "answer") = from_bool(terrain_of(terrain).is_held(given_body(body))); });
}

IsohullStatus isohull_terrain_let_go(IsohullTerrain* terrain, uint64_t body) {
  return call([&] { terrain_of(terrain).let_go(body); });
}

IsohullStatus isohull_terrain_shift_origin(IsohullTerrain* terrain, const IsohullMeters* new_origin) {
  return call([&] { terrain_of(terrain).shift_origin(given_origin(new_origin)); });
}

IsohullStatus isohull_terrain_placement(const IsohullTerrain* terrain, IsohullPlacement* placement) {
  return call([&] {
    const Placement& now = terrain_of(terrain).placement();
    write_struct(placement, "placement", {0, from_bool(now.y_axis == YAxis::up), from_point(now.origin)});
  });
}

IsohullStatus isohull_terrain_part_of(const IsohullTerrain* terrain, uint64_t body, uint64_t shape,
                                      IsohullTerrainPart* part, int32_t* found) {
  return call([&] {
    IsohullTerrainPart& out = given(part, "part");
    const std::optional<TerrainPart> known = terrain_of(terrain).part_of(body, shape);
    given(found, "found") = from_bool(known.has_value());
    if (known) out = {known->id, from_coord(known->tile), known->material};
  });
}

IsohullStatus isohull_terrain_create_debris_body(IsohullTerrain* terrain, const IsohullDebris* debris,
                                                 uint64_t* body) {
  return call([&] {
    std::uint64_t& out = given(body, "body");
    const BasicTerrain& ground = terrain_of(terrain);
    out = require(create_debris_body(ground.backend(), given(debris, "debris").debris, ground.placement(),
                                     terrain->materials));
  });
}

IsohullStatus isohull_terrain_update_debris(const IsohullTerrain* terrain, IsohullDebris* debris,
                                            uint64_t body) {
  return call([&] {
    const BasicTerrain& ground = terrain_of(terrain);
    update_debris(ground.backend(), given(debris, "debris").debris, given_body(body), ground.placement());
  });
}
