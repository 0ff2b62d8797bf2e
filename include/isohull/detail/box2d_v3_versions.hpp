// What differs between Box2D 3.1 and the versions after it, and what none of them has a call for.
#pragma once

#include <box2d/box2d.h>

#ifndef B2_DEFAULT_MASK_BITS
#error "isohull/box2d_v3.hpp needs Box2D 3.1 or later. 3.0 is not supported; for 2.4, include box2d_v2.hpp."
#endif

#include <algorithm>
#include <cstdint>
#include <map>
#include <vector>

namespace isohull::box2d {
inline namespace v3 {
namespace detail {

/// It has doubles if Box2D was built with BOX2D_DOUBLE_PRECISION.
using Position = decltype(b2BodyDef::position);

/// Lists the body of each shape at the box. It is a template so that only the call that exists is compiled.
template <class WorldId>
std::vector<b2BodyId> bodies_at(WorldId world, b2AABB box) {
  std::vector<b2BodyId> bodies;
  const b2QueryFilter any{~std::uint64_t{0}, ~std::uint64_t{0}};
  const auto collect = [](b2ShapeId shape, void* list) {
    static_cast<std::vector<b2BodyId>*>(list)->push_back(b2Shape_GetBody(shape));
    return true;
  };
  if constexpr (requires { b2World_OverlapAABB(world, box, any, collect, &bodies); }) {
    b2World_OverlapAABB(world, box, any, collect, &bodies);
  } else {
    b2World_OverlapAABB(world, Position{}, box, any, collect, &bodies);
  }
  return bodies;
}

/// Box2D has no list of bodies, and a query misses those that are disabled, have no shape or collide with
/// nothing. It does count them, and tells whether any id is valid. So ids are tried until the count is
/// reached, the likelier ones first: those with a low index and a low generation.
inline std::vector<b2BodyId> all_bodies(b2WorldId world) {
  constexpr float everywhere = 1e30F;
  constexpr std::int64_t generations = 1 << 16;
  std::map<std::int32_t, b2BodyId> found;
  for (const b2BodyId body : bodies_at(world, {{-everywhere, -everywhere}, {everywhere, everywhere}})) {
    found[body.index1] = body;
  }
  const std::int64_t count = b2World_GetCounters(world).bodyCount;
  const std::int64_t usual_indices =
      found.empty() ? count : (std::max<std::int64_t>)(count, found.rbegin()->first);
  const auto world_index = static_cast<std::uint16_t>(world.index1 - 1);
  for (std::int64_t effort = 2 * usual_indices; std::ssize(found) < count; effort *= 2) {
    for (std::int32_t index = 1; index <= effort && std::ssize(found) < count; ++index) {
      if (found.contains(index)) continue;
      const std::int64_t tries =
          (std::min)(generations, effort / (std::max<std::int64_t>)(index, usual_indices));
      for (std::int64_t generation = 0; generation < tries; ++generation) {
        const b2BodyId body{index, world_index, static_cast<std::uint16_t>(generation)};
        if (b2Body_IsValid(body)) found[index] = body;
      }
    }
  }
  std::vector<b2BodyId> bodies;
  bodies.reserve(found.size());
  for (const auto& [index, body] : found) bodies.push_back(body);
  return bodies;
}

}  // namespace detail
}  // namespace v3
}  // namespace isohull::box2d
