#include "capi/handles.hpp"

using namespace isohull;
using namespace isohull::detail;
using namespace isohull::detail::capi;

namespace {

IsohullAnchors default_anchors() {
  const Anchors usual;
  return {.size = 0,
          .max_side = usual.max_side,
          .max_area = usual.max_area,
          .left_edge = from_bool(usual.left_edge),
          .right_edge = from_bool(usual.right_edge),
          .top_edge = from_bool(usual.top_edge),
          .bottom_edge = from_bool(usual.bottom_edge),
          .materials = nullptr,
          .material_count = 0,
          .regions = nullptr,
          .region_count = 0};
}

template <class Handle>
auto& debris_of(Handle* handle) {
  return given(handle, "debris").debris;
}

IsohullDebrisList keep_parts(Keeper& keeper, const Breakage& breakage) {
  IsohullDebrisList list = keep_debris(keeper, breakage.parts);
  list.has_kept = from_bool(breakage.kept.has_value());
  list.kept = breakage.kept.value_or(0);
  return list;
}

}  // namespace

Anchors capi::to_anchors(const IsohullAnchors* anchors) {
  if (anchors == nullptr) return {};
  const IsohullAnchors in = read_struct(anchors, "anchors");
  const std::span materials = given(in.materials, in.material_count, "anchors->materials");
  return {.left_edge = in.left_edge != 0,
          .right_edge = in.right_edge != 0,
          .top_edge = in.top_edge != 0,
          .bottom_edge = in.bottom_edge != 0,
          .materials = {materials.begin(), materials.end()},
          .max_area = in.max_area,
          .max_side = in.max_side,
          .regions = converted(given(in.regions, in.region_count, "anchors->regions"), to_rect)};
}

IsohullDebrisState capi::state_of_debris(const Debris& in) {
  return {.size = 0,
          .is_asleep = from_bool(in.motion.is_asleep),
          .position = from_point(in.pose.position),
          .angle = in.pose.angle,
          .velocity = from_point(in.motion.velocity),
          .spin = in.motion.spin,
          .tag = in.tag};
}

std::vector<Debris> capi::to_debris(const IsohullDebris* const* pieces, std::size_t count) {
  return converted(given(pieces, count, "the array of debris"),
                   [](const IsohullDebris* piece) { return debris_of(piece); });
}

IsohullDebrisList capi::keep_debris(Keeper& keeper, std::span<const Debris> pieces) {
  return {keeper.array(pieces, [&](const Debris& piece) { return &keeper.keep(IsohullDebris{piece}); }),
          pieces.size(),
          nullptr,
          0,
          0,
          0};
}

void isohull_anchors_init(IsohullAnchors* anchors, size_t size) {
  init_struct(anchors, size, default_anchors());
}

IsohullStatus isohull_world_cut_severed(IsohullWorld* world, IsohullEngine* engine,
                                        const IsohullSnapshot* before, const IsohullAnchors* anchors,
                                        IsohullDebrisList** result) {
  return give(result, [&](Keeper& keeper) {
    const Severed severed = require(world_of(world).cut_severed(
        EngineOrDefault(engine), given(before, "before").snapshot, to_anchors(anchors)));
    IsohullDebrisList list = keep_debris(keeper, severed.debris);
    list.too_large = keeper.array(severed.too_large, [](const LargePiece& piece) {
      return IsohullLargePiece{from_rect(piece.bounds), piece.area};
    });
    list.too_large_count = severed.too_large.size();
    return list;
  });
}

IsohullStatus isohull_world_has_undecided_ground(const IsohullWorld* world, int32_t* has_any) {
  return call([&] { given(has_any, "has_any") = from_bool(world_of(world).has_undecided_ground()); });
}

IsohullStatus isohull_world_cut_islands(IsohullWorld* world, IsohullEngine* engine, const IsohullRect* areas,
                                        size_t count, const IsohullAnchors* anchors,
                                        IsohullDebrisList** result) {
  return give(result, [&](Keeper& keeper) {
    const std::vector<Rect> rects = converted(given(areas, count, "areas"), to_rect);
    return keep_debris(
        keeper, require(world_of(world).cut_islands(EngineOrDefault(engine), rects, to_anchors(anchors))));
  });
}

IsohullStatus isohull_world_stamp(IsohullWorld* world, const IsohullDebris* debris,
                                  IsohullEditReport* report) {
  return call([&] {
    check_report(report);
    write_report(report, require(world_of(world).stamp(debris_of(debris))));
  });
}

IsohullStatus isohull_world_debris(const IsohullWorld* world, IsohullEngine* engine,
                                   IsohullDebrisList** result) {
  return give(result, [&](Keeper& keeper) {
    return keep_debris(keeper, require(world_of(world).debris(EngineOrDefault(engine))));
  });
}

IsohullStatus isohull_world_discard(IsohullWorld* world, const IsohullDebris* debris) {
  return call([&] { world_of(world).discard(debris_of(debris)); });
}

IsohullStatus isohull_world_set_debris(IsohullWorld* world, const IsohullDebris* const* pieces,
                                       size_t count) {
  return call([&] { require(world_of(world).set_debris(to_debris(pieces, count))); });
}

IsohullStatus isohull_world_track(const IsohullWorld* world, IsohullDebris* debris) {
  return call([&] { world_of(world).track(debris_of(debris)); });
}

IsohullStatus isohull_debris_copy(const IsohullDebris* debris, IsohullDebris** copy) {
  return create(copy, [&] { return IsohullDebris{debris_of(debris)}; });
}

void isohull_debris_destroy(IsohullDebris* debris) { delete debris; }

IsohullStatus isohull_debris_state(const IsohullDebris* debris, IsohullDebrisState* state) {
  return call([&] { write_struct(state, "state", state_of_debris(debris_of(debris))); });
}

IsohullStatus isohull_debris_set_state(IsohullDebris* debris, const IsohullDebrisState* state) {
  return call([&] {
    const IsohullDebrisState in = read_struct(state, "state");
    Debris& out = debris_of(debris);
    out.pose = pose_in(in);
    out.motion = motion_in(in);
    out.tag = in.tag;
    out.report_place();
  });
}

IsohullStatus isohull_debris_info(const IsohullDebris* debris, IsohullDebrisInfo* info) {
  return call([&] {
    const Debris& in = debris_of(debris);
    write_struct(info, "info", {0, count_of(in.hull()), from_point(in.centroid()), in.area(), in.inertia()});
  });
}

IsohullStatus isohull_debris_extent(const IsohullDebris* debris, IsohullDebrisExtent* extent) {
  return call([&] {
    const Debris& in = debris_of(debris);
    write_struct(extent, "extent",
                 {0, from_bool(in.has_colours()), in.frame().width, in.frame().height, from_rect(in.bounds()),
                  from_point(in.centroid()), in.area(), in.inertia()});
  });
}

IsohullStatus isohull_debris_body(const IsohullDebris* debris, IsohullDebrisBody** result) {
  return give(result, [&](Keeper& keeper) {
    const std::span polygons = debris_of(debris).polygons();
    const std::vector masses = debris_of(debris).mass_by_material();
    const auto from_polygon = [&](const DebrisPolygon& each) {
      return IsohullDebrisPolygon{each.id, keeper.array(each.shape.points, from_vertex),
                                  count_of(each.shape.points), each.shape.material};
    };
    const auto from_mass = [](const MaterialMass& mass) {
      return IsohullMaterialMass{mass.material, mass.area, from_point(mass.centroid), mass.inertia};
    };
    return IsohullDebrisBody{keeper.array(polygons, from_polygon), polygons.size(),
                             keeper.array(masses, from_mass), masses.size()};
  });
}

IsohullStatus isohull_debris_read_colours(const IsohullDebris* debris, const IsohullRect* area, uint8_t* rgba,
                                          size_t room) {
  return call([&] {
    const Rect part = given_rect(area, "area");
    const std::size_t bytes = sizeof(Rgba) * samples_in(part, room / sizeof(Rgba));
    require(debris_of(debris).read_colours(part, given(rgba, bytes, "rgba")));
  });
}

IsohullStatus isohull_debris_hull(const IsohullDebris* debris, IsohullPoint* points, size_t room) {
  return call([&] {
    const std::span<const Vertex> hull = debris_of(debris).hull();
    require_room(room, hull.size(), "points");
    std::ranges::transform(hull, given(points, hull.size(), "points").begin(), from_vertex);
  });
}

IsohullStatus isohull_debris_fields(const IsohullDebris* debris, IsohullField* samples,
                                    IsohullField* materials) {
  return call([&] {
    const Debris& in = debris_of(debris);
    if (samples != nullptr) write_struct(samples, "samples", from_field(in.samples()));
    if (materials != nullptr) write_struct(materials, "materials", from_field(in.materials()));
  });
}

IsohullStatus isohull_debris_shapes(const IsohullDebris* debris, IsohullShapes* shapes) {
  return call([&] {
    const auto owner = std::make_shared<const Debris>(debris_of(debris));
    given(shapes, "shapes").share({owner, &owner->geometry()});
  });
}

IsohullStatus isohull_debris_to_world(const IsohullDebris* debris, const IsohullPoint* local,
                                      IsohullPoint* placed) {
  return call(
      [&] { given(placed, "placed") = from_point(debris_of(debris).to_world(given_point(local, "local"))); });
}

IsohullStatus isohull_debris_to_local(const IsohullDebris* debris, const IsohullPoint* placed,
                                      IsohullPoint* local) {
  return call(
      [&] { given(local, "local") = from_point(debris_of(debris).to_local(given_point(placed, "placed"))); });
}

IsohullStatus isohull_debris_carve(const IsohullDebris* debris, IsohullEngine* engine,
                                   const IsohullEdit* edit, IsohullEditReport* report,
                                   IsohullDebrisList** result) {
  return give(result, [&](Keeper& keeper) {
    const Breakage breakage = require(debris_of(debris).carve(EngineOrDefault(engine), to_edit(edit)));
    write_report(report, breakage.report);
    return keep_parts(keeper, breakage);
  });
}

IsohullStatus isohull_debris_shatter(const IsohullDebris* debris, IsohullEngine* engine,
                                     const IsohullPoint* centre, int32_t shards, uint64_t seed,
                                     IsohullDebrisList** result) {
  return give(result, [&](Keeper& keeper) {
    return keep_parts(keeper, require(debris_of(debris).shatter(
                                  EngineOrDefault(engine), given_point(centre, "centre"), shards, seed)));
  });
}

IsohullStatus isohull_debris_slice(const IsohullDebris* debris, IsohullEngine* engine,
                                   const IsohullPoint* start, const IsohullPoint* end,
                                   IsohullDebrisList** result) {
  return give(result, [&](Keeper& keeper) {
    return keep_parts(keeper,
                      require(debris_of(debris).slice(EngineOrDefault(engine), given_point(start, "start"),
                                                      given_point(end, "end"))));
  });
}

IsohullStatus isohull_debris_encode(const IsohullDebris* debris, IsohullBytes** bytes) {
  return give_bytes(bytes, [&] { return require(debris_of(debris).encode()); });
}

IsohullStatus isohull_debris_decode(IsohullEngine* engine, const IsohullRect* bounds,
                                    const IsohullOptions* options, const void* bytes, size_t length,
                                    IsohullDebris** debris) {
  return create(debris, [&] {
    return IsohullDebris{require(Debris::decode(EngineOrDefault(engine), to_world_options(bounds, options),
                                                given_bytes(bytes, length, "bytes")))};
  });
}

IsohullStatus isohull_direction_of(double angle, IsohullPoint* direction) {
  return call([&] { given(direction, "direction") = from_point(direction_of(angle)); });
}

IsohullStatus isohull_angle_of(const IsohullPoint* direction, double* angle) {
  return call([&] { given(angle, "angle") = angle_of(given_point(direction, "direction")); });
}
