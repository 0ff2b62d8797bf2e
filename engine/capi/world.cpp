#include "capi/boundary.hpp"

using namespace isohull;
using namespace isohull::detail;
using namespace isohull::detail::capi;

struct IsohullWorld {
  /// First, so that it outlives the world that reads it.
  std::shared_ptr<WorldFile> file;
  World world;
};

struct IsohullSnapshot {
  Snapshot snapshot;
};

namespace {

template <class Handle>
auto& world_of(Handle* handle) {
  return given(handle, "world").world;
}

Rect area_of(const IsohullRect* area) { return to_rect(given(area, "area")); }
Field materials_of(const IsohullField* materials) {
  return materials != nullptr ? to_field(materials, "materials") : Field();
}

Result<Brush> to_brush(const IsohullEdit& edit) {
  if (edit.shape == ISOHULL_CIRCLE) return Brush::circle(to_point(edit.at), edit.radius);
  if (edit.shape == ISOHULL_CAPSULE) return Brush::capsule(to_point(edit.at), to_point(edit.to), edit.radius);
  if (edit.shape == ISOHULL_STAMP)
    return Brush::stamp(to_field(edit.stamp, "edit->stamp"), to_point(edit.at));
  if (edit.shape != ISOHULL_POLYGON) fail(ErrorCode::invalid_argument, "edit->shape is not a brush");
  std::vector<Point> points;
  for (const IsohullPoint& point : given(edit.points, edit.point_count, "edit->points"))
    points.push_back(to_point(point));
  return Brush::polygon(points);
}

Edit to_edit(const IsohullEdit& edit) {
  if (edit.operation != ISOHULL_CARVE && edit.operation != ISOHULL_FILL)
    fail(ErrorCode::invalid_argument, "edit->operation is not carve or fill");
  if (edit.material > 255) fail(ErrorCode::invalid_argument, "edit->material must be from 0 to 255");
  const auto spared = given(edit.spared, edit.spared_count, "edit->spared");
  return {static_cast<Edit::Operation>(edit.operation),
          require(to_brush(edit)),
          static_cast<std::uint8_t>(edit.material),
          {spared.begin(), spared.end()}};
}

template <class T>
T loaded(std::optional<T> value) {
  if (!value) fail(ErrorCode::invalid_argument, "that part of the world is not loaded");
  return *std::move(value);
}

}  // namespace

IsohullStatus isohull_world_from_field(const IsohullField* samples, const IsohullField* materials,
                                       const IsohullOptions* options, IsohullWorld** world) {
  return create(world, [&] {
    return IsohullWorld{nullptr, require(World::from_field(to_field(samples, "samples"), to_options(options),
                                                           materials_of(materials)))};
  });
}

IsohullStatus isohull_world_from_file(IsohullFile* file, IsohullWorld** world) {
  return create(world, [&] {
    WorldFile& opened = *given(file, "file").file;
    // Two worlds would save over each other's tiles.
    if (file->is_writable && file->file.use_count() > 1)
      fail(ErrorCode::invalid_argument, "a writable file serves one world at a time, and this one has one");
    return IsohullWorld{file->file, require(World::from_source(opened.plan().world, opened,
                                                               file->is_writable ? &opened : nullptr))};
  });
}

void isohull_world_destroy(IsohullWorld* world) { delete world; }

IsohullStatus isohull_world_load(IsohullWorld* world, const IsohullRect* area) {
  return call([&] { require(world_of(world).load(area_of(area))); });
}

IsohullStatus isohull_world_unload_except(IsohullWorld* world, const IsohullRect* areas, size_t count) {
  return call([&] {
    std::vector<Rect> kept;
    for (const IsohullRect& area : given(areas, count, "areas")) kept.push_back(to_rect(area));
    require(world_of(world).unload_except(kept));
  });
}

IsohullStatus isohull_world_save(IsohullWorld* world) {
  return call([&] { require(world_of(world).save()); });
}

IsohullStatus isohull_world_edit(IsohullWorld* world, const IsohullEdit* edit, IsohullEditReport* report) {
  return call([&] {
    IsohullEditReport out{};
    if (report != nullptr) write_struct(report, "report", out);  // A wrong size is refused before the edit.
    const EditReport done = require(world_of(world).edit(to_edit(read_struct(edit, "edit"))));
    if (report == nullptr) return;
    out.changed = from_rect(done.changed);
    out.added = done.added;
    std::copy(done.removed.begin(), done.removed.end(), out.removed);
    write_struct(report, "report", out);
  });
}

IsohullStatus isohull_world_write(IsohullWorld* world, int32_t x, int32_t y, const IsohullField* samples,
                                  const IsohullField* materials) {
  return call(
      [&] { require(world_of(world).write(x, y, to_field(samples, "samples"), materials_of(materials))); });
}

IsohullStatus isohull_world_read(const IsohullWorld* world, const IsohullRect* area, uint8_t* samples,
                                 uint8_t* materials, size_t room) {
  return call([&] {
    const Rect rect = area_of(area);
    const std::size_t count =
        std::min(room, static_cast<std::size_t>(std::int64_t{rect.width} * rect.height));
    require(world_of(world).read(rect, given(samples, count, "samples"),
                                 {materials, materials != nullptr ? count : 0}));
  });
}

IsohullStatus isohull_world_commit(IsohullWorld* world, IsohullEngine* engine, size_t max_tiles,
                                   IsohullShapes* changes) {
  return call([&] {
    require(world_of(world).commit(EngineOrDefault(engine), given(changes, "changes").changes, max_tiles));
    changes->take_changes(world->world.options().shapes);
  });
}

IsohullStatus isohull_world_shapes_in(const IsohullWorld* world, const IsohullRect* area,
                                      IsohullShapes* shapes) {
  return call([&] {
    given(shapes, "shapes").changes = world_of(world).shapes_in(area_of(area));
    shapes->take_changes(world->world.options().shapes);
  });
}

IsohullStatus isohull_world_ground_at(const IsohullWorld* world, double x, double y, int32_t* ground) {
  return call([&] {
    const std::optional<Ground> found = world_of(world).ground_at({x, y});
    given(ground, "ground") = !found         ? int{ISOHULL_NOT_LOADED}
                              : found->solid ? found->material
                                             : int{ISOHULL_EMPTY};
  });
}

IsohullStatus isohull_world_ray_cast(const IsohullWorld* world, const IsohullPoint* from,
                                     const IsohullPoint* to, int32_t* found, IsohullPoint* point,
                                     IsohullPoint* normal) {
  return call([&] {
    const std::optional<RayHit> hit =
        world_of(world).ray_cast(to_point(given(from, "from")), to_point(given(to, "to")));
    given(found, "found") = hit ? 1 : 0;
    if (!hit) return;
    given(point, "point") = from_point(hit->point);
    given(normal, "normal") = from_point(hit->normal);
  });
}

IsohullStatus isohull_world_nearest_empty(const IsohullWorld* world, const IsohullPoint* from,
                                          double max_distance, int32_t* found, IsohullPoint* point) {
  return call([&] {
    const std::optional<Point> nearest =
        world_of(world).nearest_empty(to_point(given(from, "from")), max_distance);
    given(found, "found") = nearest ? 1 : 0;
    if (nearest) given(point, "point") = from_point(*nearest);
  });
}

IsohullStatus isohull_world_state_hash(const IsohullWorld* world, const IsohullRect* area, uint64_t* hash) {
  return call([&] {
    given(hash, "hash") =
        area != nullptr ? loaded(world_of(world).state_hash(to_rect(*area))) : world_of(world).state_hash();
  });
}

IsohullStatus isohull_world_encode_tile(const IsohullWorld* world, int32_t column, int32_t row, void* bytes,
                                        size_t room, size_t* length) {
  return call([&] { copy_out(loaded(world_of(world).tile({column, row})).encode(), bytes, room, length); });
}

IsohullStatus isohull_world_decode_tile(IsohullWorld* world, int32_t column, int32_t row, const void* bytes,
                                        size_t length) {
  return call([&] {
    const Tile tile = require(Tile::decode(given(static_cast<const std::byte*>(bytes), length, "bytes")));
    require(world_of(world).set_tile({column, row}, tile));
  });
}

IsohullStatus isohull_world_snapshot(IsohullWorld* world, IsohullSnapshot** snapshot) {
  return create(snapshot, [&] { return IsohullSnapshot{world_of(world).snapshot()}; });
}

IsohullStatus isohull_world_restore(IsohullWorld* world, const IsohullSnapshot* snapshot) {
  return call([&] { require(world_of(world).restore(given(snapshot, "snapshot").snapshot)); });
}

void isohull_snapshot_destroy(IsohullSnapshot* snapshot) { delete snapshot; }
