/// @file
/// Worlds that are computed rather than drawn. See docs/servers.md.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "isohull/recipe.hpp"
#include "isohull/world.hpp"

namespace isohull {

/// A function from places to samples, with a name.
struct Generator {
  /// Says which samples it makes, in at most 4,096 bytes, so it should hold a version and the seed. A world
  /// file stores it with a fingerprint of the ground, and refuses a generator that differs in either.
  std::string name;
  /// Writes every sample of `area`, row by row, and any materials that are not 0. A sample may depend only on
  /// its place. Several threads call this at once.
  std::function<Status(Rect area, std::span<std::uint8_t> samples, std::span<std::uint8_t> materials)> fill;
  /// Set by `recipe_generator`. It gives the materials their colours, and a world file stores it.
  std::optional<Recipe> recipe = std::nullopt;
};

/// The landscape of `noise_generator`. Heights and sizes are in px. Sizes run from 32 to 65,536.
struct NoiseOptions {
  std::uint64_t seed = 0;
  /// The y about which the ground's surface lies, within 8,388,608 of 0.
  int surface = 512;
  /// Roughly how far hills reach above and below it, 0 to 65,536.
  int hill_height = 192;
  int hill_size = 1536;
  /// How open the ground is, from 0 for no caves to 100.
  int caves = 40;
  int cave_size = 512;
  /// How full of floating islands the sky is, from 0 to 100.
  int islands = 25;
  int island_size = 384;
};

/// "mixed", "hills", "caves" or "islands", laid out for a world from y = 0 to `height`. The height is in px.
/// Any other name gives `ErrorCode::invalid_argument`.
Result<NoiseOptions> noise_preset(std::string_view name, int height);

/// Fractal noise in integers, which gives the same samples on every machine and in every release. An option
/// outside its range gives `ErrorCode::invalid_argument`, and an `isa` that this CPU lacks
/// `ErrorCode::unsupported`.
Result<Generator> noise_generator(const NoiseOptions& options, Isa isa = Isa::automatic);

/// The world of a recipe for one seed, which is the same on every machine and in every release. An `isa` that
/// this CPU lacks gives `ErrorCode::unsupported`.
Result<Generator> recipe_generator(const Recipe& recipe, std::uint64_t seed = 0, Isa isa = Isa::automatic);

/// A generator as the source of a World with these options. Any number of threads may read at once.
class GeneratedTiles final : public TileSource {
 public:
  /// Keeps copies of both.
  GeneratedTiles(const WorldOptions& options, Generator generator)
      : options_(options), generator_(std::move(generator)) {}

  /// Generates the tile, and passes on a failure of the generator. A tile outside the bounds gives
  /// `ErrorCode::invalid_argument`.
  Result<Tile> read(TileCoord tile) override;
  /// True for any generator but the built-in one.
  bool has_materials() const override;
  /// Those of the generator's recipe, if it has one.
  std::span<const NamedMaterial> named_materials() const override;
  /// The one that it was given.
  const Generator& generator() const { return generator_; }

 private:
  WorldOptions options_;
  Generator generator_;
};

}  // namespace isohull
