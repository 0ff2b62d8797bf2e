#include "capi/handles.hpp"
#include "capi/physics_structs.hpp"

using namespace isohull;
using namespace isohull::detail;
using namespace isohull::detail::capi;

namespace {

BodyOutline to_body_outline(std::int32_t outline) {
  return to_enum(outline, BodyOutline::hull, "outline is not ISOHULL_BODY_PIECES or ISOHULL_BODY_HULL");
}

double checked_scale(double pixels_per_meter) {
  if (!std::isfinite(pixels_per_meter) || pixels_per_meter <= 0)
    fail(ErrorCode::invalid_argument, "pixels_per_meter must be finite and over 0");
  return pixels_per_meter;
}

IsohullChainShape keep_chain(Keeper& keeper, const ChainShape& chain) {
  return {keeper.array(chain.points, from_meters),
          chain.materials.empty() ? nullptr : keeper.keep(chain.materials).data(),
          from_meters(chain.prev),
          from_meters(chain.next),
          count_of(chain.points),
          from_bool(chain.loop)};
}

IsohullChainShapes keep_chains(Keeper& keeper, std::span<const ChainShape> chains) {
  return {keeper.array(chains, [&](const ChainShape& chain) { return keep_chain(keeper, chain); }),
          chains.size()};
}

IsohullBody keep_body(Keeper& keeper, const BodyShapes& body) {
  std::vector<IsohullPolygonShape> polygons =
      converted(body.polygons, [&](const std::vector<Meters>& points) {
        return IsohullPolygonShape{keeper.array(points, from_meters), count_of(points), 0};
      });
  for (std::size_t index = 0; index < body.polygon_materials.size(); ++index)
    polygons[index].material = body.polygon_materials[index];
  return {from_point(body.pivot),
          from_meters(body.position),
          from_mass(body.unit_mass),
          keeper.keep(std::move(polygons)).data(),
          keep_chains(keeper, body.chains).chains,
          count_of(body.polygons),
          count_of(body.chains)};
}

IsohullBodies keep_bodies(Keeper& keeper, std::span<const BodyShapes> bodies, Dropped dropped) {
  return {keeper.array(bodies, [&](const BodyShapes& body) { return keep_body(keeper, body); }),
          bodies.size(), dropped.shapes, dropped.area};
}

void check_shape(const IsohullShapes& shapes, Emit list, std::uint32_t index, std::size_t count) {
  if (index >= count) fail(ErrorCode::invalid_argument, "there is no shape of that index");
  require(check_terrain(shapes.options, list, {}));
}

ChainShape chain_in_meters(const IsohullShapes* shapes, std::uint32_t index, std::int32_t y_up) {
  const IsohullShapes& in = given(shapes, "shapes");
  check_shape(in, Emit::chains, index, in.chains.size());
  const Chain& chain = in.holds_changes ? in.changes.chains[index].shape : in.baked().chains()[index];
  return to_tile_meters(chain, in.options, to_axis(y_up));
}

void copy_meters(std::span<const Meters> points, float* xy, std::size_t room) {
  require_room(room, 2 * points.size(), "floats");
  std::memcpy(&given(xy, "xy"), points.data(), points.size_bytes());
}

}  // namespace

IsohullStatus isohull_polygon_meters(const IsohullShapes* shapes, uint32_t index, int32_t y_up, float* xy,
                                     size_t room) {
  return call([&] {
    const IsohullShapes& in = given(shapes, "shapes");
    check_shape(in, Emit::polygons, index, in.polygons.size());
    const Polygon& polygon =
        in.holds_changes ? in.changes.polygons[index].shape : in.baked().polygons()[index];
    copy_meters(to_tile_meters(polygon, in.options, to_axis(y_up)), xy, room);
  });
}

IsohullStatus isohull_chain_meters(const IsohullShapes* shapes, uint32_t index, int32_t y_up, float* xy,
                                   size_t room) {
  return call([&] {
    ChainShape meters = chain_in_meters(shapes, index, y_up);
    meters.points.insert(meters.points.begin(), meters.prev);
    meters.points.push_back(meters.next);
    copy_meters(meters.points, xy, room);
  });
}

IsohullStatus isohull_chain_shape(const IsohullShapes* shapes, uint32_t index, int32_t y_up,
                                  IsohullChainShape** result) {
  return give(result,
              [&](Keeper& keeper) { return keep_chain(keeper, chain_in_meters(shapes, index, y_up)); });
}

IsohullStatus isohull_split_by_material(const IsohullChainShape* chain, IsohullChainShapes** result) {
  return give(result, [&](Keeper& keeper) {
    const IsohullChainShape& in = given(chain, "chain");
    if (in.count < 2) fail(ErrorCode::invalid_argument, "a chain needs at least 2 points");
    ChainShape whole{converted(given(in.points, in.count, "chain->points"), to_cpp_meters),
                     to_cpp_meters(in.prev), to_cpp_meters(in.next), in.loop != 0};
    const std::size_t edges = whole.loop ? in.count : in.count - 1;
    if (in.materials != nullptr) whole.materials.assign(in.materials, in.materials + edges);
    return keep_chains(keeper, split_by_material(whole));
  });
}

IsohullStatus isohull_to_terrain(const IsohullShapes* shapes, uint32_t lists,
                                 const IsohullPlacement* placement, IsohullBodies** result) {
  return give(result, [&](Keeper& keeper) {
    const Geometry& geometry = geometry_of(shapes);
    return keep_bodies(keeper,
                       require(to_terrain(geometry, to_terrain_lists(lists), to_placement(placement))),
                       geometry.dropped());
  });
}

IsohullStatus isohull_check_terrain(const IsohullOptions* options, uint32_t lists,
                                    const IsohullPlacement* placement) {
  return call(
      [&] { require(check_terrain(to_options(options), to_terrain_lists(lists), to_placement(placement))); });
}

IsohullStatus isohull_to_body(const IsohullShapes* shapes, int32_t outline, int32_t y_up,
                              IsohullBodies** result) {
  return give(result, [&](Keeper& keeper) {
    const BodyShapes body = require(to_body(geometry_of(shapes), to_body_outline(outline), to_axis(y_up)));
    return keep_bodies(keeper, {&body, 1}, body.dropped);
  });
}

IsohullStatus isohull_bake_sprite(const IsohullField* field, const IsohullOptions* options, int32_t outline,
                                  int32_t y_up, IsohullBodies** result) {
  return give(result, [&](Keeper& keeper) {
    const SpriteOptions sprite{to_options(&given(options, "options")), to_body_outline(outline),
                               to_axis(y_up)};
    const Field samples = to_field(field, "field");
    const BodyShapes body = require(bake_sprite(samples, materials_of(field), sprite));
    return keep_bodies(keeper, {&body, 1}, body.dropped);
  });
}

IsohullStatus isohull_check_materials(const IsohullMaterial* table, size_t count,
                                      const IsohullOptions* options) {
  return call([&] {
    const MaterialTable materials = to_table(table, count);
    require(options != nullptr ? check_materials(materials, to_options(options))
                               : check_materials(materials));
  });
}

IsohullStatus isohull_weigh(const IsohullBody* body, const IsohullField* samples,
                            const IsohullOptions* options, int32_t y_up, const IsohullMaterial* table,
                            size_t count, float usual_density, IsohullMass* mass) {
  return call([&] {
    const IsohullMass& unit = given(body, "body").unit_mass;
    BodyShapes shapes;  // Weighing does not look at its polygons.
    shapes.pivot = to_point(body->pivot);
    shapes.unit_mass = {unit.mass, to_cpp_meters(unit.centre), unit.inertia};
    const SpriteOptions sprite{.bake = to_options(&given(options, "options")), .y_axis = to_axis(y_up)};
    given(mass, "mass") =
        from_mass(require(weigh(shapes, to_field(samples, "samples"),
                                to_field(given(samples, "samples").materials, "samples->materials"), sprite,
                                to_table(table, count), usual_density)));
  });
}

IsohullStatus isohull_to_meters(const IsohullPoint* pixels, double pixels_per_meter,
                                const IsohullPlacement* placement, IsohullMeters* meters) {
  return call([&] {
    given(meters, "meters") = from_meters(
        to_meters(given_point(pixels, "pixels"), checked_scale(pixels_per_meter), to_placement(placement)));
  });
}

IsohullStatus isohull_to_pixels(const IsohullMeters* meters, double pixels_per_meter,
                                const IsohullPlacement* placement, IsohullPoint* pixels) {
  return call([&] {
    given(pixels, "pixels") = from_point(to_pixels(to_cpp_meters(given(meters, "meters")),
                                                   checked_scale(pixels_per_meter), to_placement(placement)));
  });
}
