// The commands of the isohull program. arguments.cpp makes one from the command line.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "bench_command.hpp"
#include "isohull/isohull.hpp"
#include "isohull/tile_map.hpp"
#include "isohull/world_file.hpp"
#include "process.hpp"

namespace isohull::cli {

struct BakeCommand {
  std::string image;
  std::vector<std::string> outputs;
  ImageOptions image_options;
  Options options;
  EngineOptions engine_options;
  int repeat = 1;
  /// For a map. Its `image` is not used.
  TileMapOptions map_options;
  /// A Tiled map has another default style than an image.
  bool names_outline = false;

  Status run() const;
};

/// Many images into a folder. `each` has all but an image and its outputs.
struct BatchCommand {
  BakeCommand each;
  std::vector<std::string> images;
  std::string folder;
  std::vector<std::string> formats;

  Status run() const;
};

/// `bake` has all but an image.
struct SpritesCommand {
  BakeCommand bake;
  std::vector<std::string> inputs;
  std::optional<SpriteGrid> grid;
  std::string atlas;

  Status run() const;
};

struct ReplayCommand {
  BakeCommand bake;
  std::string edits_file;
  std::string saved_field;

  Status run() const;
};

struct SimplifyCommand {
  std::string file;
  std::vector<std::string> outputs;
  SimplifyOptions options;
  bool is_closed = false;

  Status run() const;
};

struct HullCommand {
  std::string file;
  std::vector<std::string> outputs;
  PolygonOptions options;

  Status run() const;
};

struct DecomposeCommand {
  std::string file;
  std::vector<std::string> outputs;
  DecomposeOptions options;

  Status run() const;
};

/// A recipe's file with the seed of `noise`, or without one, that noise.
struct GeneratorChoice {
  std::optional<std::string> recipe;
  NoiseOptions noise;
};

struct GenerateCommand {
  std::string output;
  WorldPlan plan;
  GeneratorChoice generator;
  EngineOptions engine_options;
  int repeat = 1;
  bool is_quiet = false;

  Status run() const;
};

struct ChangeGeneratorCommand {
  std::string world;
  /// Presets are laid out for the world's height.
  std::function<GeneratorChoice(int height)> generator_for;
  bool prunes = false;
  EngineOptions engine_options;

  Status run() const;
};

struct MergeCommand {
  std::vector<std::string> shards;
  std::string output;
  EngineOptions engine_options;

  Status run() const;
};

struct CompactCommand {
  std::string world;
  EngineOptions engine_options;

  Status run() const;
};

struct BackupCommand {
  std::string world;
  std::string output;
  std::optional<std::uint32_t> save;

  Status run() const;
};

struct SalvageCommand {
  std::string world;
  std::string output;

  Status run() const;
};

struct InspectCommand {
  std::string world;
  std::vector<std::string> outputs;
  EngineOptions engine_options;

  Status run() const;
};

struct ExportCommand {
  std::string world;
  std::optional<Rect> region;
  /// Pixels of a picture for each px of the world.
  std::optional<double> zoom;
  std::vector<std::string> outputs;
  std::optional<std::string> materials;
  EngineOptions engine_options;

  Status run() const;
};

using Command =
    std::variant<BenchCommand, BakeCommand, BatchCommand, SpritesCommand, ReplayCommand, SimplifyCommand,
                 HullCommand, DecomposeCommand, GenerateCommand, MergeCommand, CompactCommand, BackupCommand,
                 SalvageCommand, InspectCommand, ExportCommand, ChangeGeneratorCommand>;

inline constexpr int failure_exit = 1;
inline constexpr int usage_exit = 2;

/// The paths on a command line that has --watch.
struct Watch {
  std::vector<std::string> inputs;
  std::vector<std::string> outputs;
};

/// Thrown by a command that has said all there is to say, and has an exit status of its own.
struct Exit {
  int status = 0;
};

/// Either a command, or the exit status after help or a usage error.
struct Parsed {
  std::optional<Command> command;
  int exit_status = 0;
  /// The usage error, in words.
  std::string complaint{};
  std::optional<Watch> watch{};
};

Parsed parse(int argc, char** argv, bool prints = true);

}  // namespace isohull::cli
