// A world and its debris, as the calls of several files find them in their arguments.
#pragma once

#include "isohull/isohull.hpp"
#include "value.hpp"

namespace isohull::js {

struct HeldWorld {
  std::unique_ptr<GeneratedTiles> source;
  World world;
  /// Those of its latest commit, so that a terrain need not read them back from JavaScript.
  Changes changes{};
};

/// A terrain or a scene shares it, because the garbage collector may free them in any order.
inline const std::shared_ptr<HeldWorld>& held_world_in(Value arguments) {
  return arguments["world"].native<std::shared_ptr<HeldWorld>>();
}
inline World& world_in(Value arguments) { return held_world_in(arguments)->world; }
/// What src/world.ts makes a `World` of.
Value hold(World world, std::span<const NamedMaterial> materials = {},
           std::unique_ptr<GeneratedTiles> source = nullptr);
/// With the pose, the motion and the tag that the game has given it.
Debris debris_in(Value arguments);
/// The same for each of the argument `pieces`.
std::vector<Debris> pieces_in(Value arguments);

}  // namespace isohull::js
