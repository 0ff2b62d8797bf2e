// All that a Lockstep's simulation starts from, and that as bytes. docs/formats.md has the format.
#pragma once

#include <vector>

#include "isohull/terrain_options.hpp"

namespace isohull::detail {

struct SavedBody {
  std::uint64_t key = 0;
  std::uint32_t kind = 0;
  BodyPlace place{};
  /// It is stored as floats.
  BodyMotion motion{};
  /// The bodies of one group wait for their ground together. They count from 1, and 0 is not held.
  std::uint64_t held_group = 0;
  bool is_disabled_by_game = false;
  /// Its pose and motion mean nothing.
  std::optional<Debris> debris{};
};

struct Checkpoint {
  std::uint64_t settings_hash = 0;
  std::uint64_t ground_hash = 0;
  std::uint64_t next_key = 0;
  Point origin{};
  std::vector<Rect> regions{};
  /// By rising key.
  std::vector<SavedBody> bodies{};
};

/// Of the options that change a simulation, and can be compared.
std::uint64_t hash_of_settings(const TerrainOptions& options, int engine_number);
/// Of the shapes in those lists and regions.
std::uint64_t hash_of_ground(const World& world, std::span<const Rect> regions, Emit lists);
std::uint64_t hash_of_bodies(std::span<const SavedBody> bodies);

Result<std::vector<std::byte>> encode_checkpoint(const Checkpoint& checkpoint, const WorldOptions& world);
Result<Checkpoint> decode_checkpoint(Engine& engine, const WorldOptions& world,
                                     std::span<const std::byte> bytes);

}  // namespace isohull::detail
