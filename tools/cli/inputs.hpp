// What commands work on, read as they read it. `isohull bench` times the same work.
#pragma once

#include "command.hpp"
#include "isohull/edits_file.hpp"

namespace isohull::cli {

TileMap read_map_of(const BakeCommand& command);
Options map_options_of(const BakeCommand& command);

Generator generator_of(const GeneratorChoice& choice, Isa isa);

/// The files of a replay. All of it throws a `StatusError`.
struct Replay {
  explicit Replay(const ReplayCommand& command);

  /// The world after its first commit.
  World start(Engine& engine, Changes& changes) const;

  Options options;
  EditsFile edits;
  Image image;
};

}  // namespace isohull::cli
