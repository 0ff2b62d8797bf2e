// A world with its scene in Godot's physics. The nodes' scripts call it as the class IsohullNative.
#pragma once

#include "backend.hpp"
#include "isohull/generator.hpp"
#include "isohull/scene.hpp"

namespace isohull::godot {

using Arguments = std::span<const Value>;

struct Level {
  /// These throw if there is none yet.
  World& opened_world();
  BasicScene& started_scene();
  void close();

  /// The ground that every player has before any edit, if that is known.
  std::unique_ptr<TileSource> original;
  /// What a picture's `original` borrows.
  std::shared_ptr<const void> original_pixels;
  /// The world file that `world` reads, if it does.
  std::unique_ptr<TileSource> file;
  std::optional<World> world;
  std::shared_ptr<Backend> backend;
  std::optional<BasicScene> scene;
  /// Making a piece's node runs the game's scripts, which must not call back.
  bool is_busy = false;
};

/// One method of the class. If it throws, Godot prints the message and the result is the empty one of its
/// type.
struct Method {
  const char* name;
  std::size_t argument_count;
  GDExtensionVariantType result;
  Value (*run)(Level& level, Arguments arguments);
};

std::span<const Method> level_methods();

}  // namespace isohull::godot
