// Shapes as the named bodies of a game engine.
#pragma once

#include <span>
#include <string>

#include "isohull/geometry.hpp"

namespace isohull::detail {

struct NamedBody {
  std::string_view name;
  const Geometry* geometry;
  /// Where a scene puts it, so that bodies do not lie on one another.
  Point position{};
};

/// The bodies are the children of a root called `name`. Those without shapes are left out.
std::string godot_scene(std::string_view name, std::span<const NamedBody> bodies);
/// Their names must differ. Those without polygons are left out.
std::string matter_bodies(std::span<const NamedBody> bodies);

}  // namespace isohull::detail
