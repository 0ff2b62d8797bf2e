// The little that differs between the versions of Box2D for a game that uses Lockstep.
#pragma once

#include <box2d/box2d.h>

#ifdef B2_IS_NULL
#include "isohull/box2d_v3.hpp"
#else
#include "isohull/box2d_v2.hpp"
#endif

namespace isohull::test {

inline constexpr std::uint32_t ball_kind = 1;
inline constexpr std::uint32_t crate_kind = 2;

/// Gravity is 10 m/s² down.
box2d::Lockstep::Definition lockstep_definition();
/// Another kind gives no body.
box2d::Lockstep::Body make_toy(box2d::Lockstep::PhysicsWorld physics, std::uint32_t kind, BodyKey key);
/// By 1/60 s.
void step(box2d::Lockstep& lockstep);
/// Its position, rotation, velocity and spin, straight from Box2D.
std::vector<double> box2d_numbers_of(box2d::Lockstep::Body body);

}  // namespace isohull::test
