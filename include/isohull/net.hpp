/// @file
/// Messages that bring a late joiner up to date, and that find and repair tiles in which two peers differ.
/// Link isohull::store or isohull::io for these. See docs/multiplayer.md.
///
/// Each call needs its world to itself, and one that fails changes nothing. A damaged message gives
/// `ErrorCode::corrupt`, one of a newer format `ErrorCode::unsupported`, one for another world
/// `ErrorCode::invalid_argument`, and one past a limit `ErrorCode::too_large`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "isohull/world.hpp"

namespace isohull {

/// What one call may be made to do. Besides this, a message covers at most 1,048,576 tiles.
struct MessageLimits {
  /// Of the samples, materials, colours and damage that a message holds once it is unpacked, and of the
  /// unloaded tiles that a repair reads. Uniform tiles in a message are free. It also limits the outlines
  /// that must then be baked: each px of one counts as 64 bytes in the ground, and as 128 in debris.
  std::uint64_t max_bytes = 1 << 28;
};

/// A map as it was at the start, as the `original` of a join or as the source of a world. It borrows uint8
/// fields, whose top left is at (0, 0). Beyond them all is empty.
class MapTiles final : public TileSource {
 public:
  /// The fields and the colours must outlive it. `materials` and `colours` may be left out.
  MapTiles(const WorldOptions& options, const Field& samples, const Field& materials = {},
           const Colours& colours = {})
      : options_(options), samples_(samples), materials_(materials), colours_(colours) {}

  /// Copies a tile out of the fields. Any number of threads may read at once. Fields that are not uint8, or a
  /// tile outside the bounds, give `ErrorCode::invalid_argument`.
  Result<Tile> read(TileCoord tile) override;
  /// The tiles of the map that `area` touches.
  Result<std::vector<TileCoord>> stored_tiles(Rect area) override;
  /// Whether it was given any.
  bool has_colours() const override { return colours_.rgba != nullptr; }

 private:
  WorldOptions options_;
  Field samples_;
  Field materials_;
  Colours colours_;
};

/// Another world as it is now, as the `original` of a join. It borrows that world, and needs it to itself.
class WorldTiles final : public TileSource {
 public:
  /// The world must outlive it.
  explicit WorldTiles(World& world) : world_(&world) {}

  /// `World::peek`.
  Result<Tile> read(TileCoord tile) override { return world_->peek(tile); }
  /// `World::own_tiles`.
  Result<std::vector<TileCoord>> stored_tiles(Rect area) override { return world_->own_tiles(area); }
  /// `World::has_colours`.
  bool has_colours() const override { return world_->has_colours(); }

 private:
  World* world_;
};

/// What goes into the message for a late joiner.
struct JoinOptions {
  /// What the joiner has already: a `MapTiles`, a `GeneratedTiles` or an unedited `WorldFile`. Only what
  /// differs from it is sent. Null: the joiner has nothing, and gets every tile.
  TileSource* original = nullptr;
  /// Only the tiles that the shapes in this need are sent. Unset: the whole world.
  std::optional<Rect> area = std::nullopt;
  /// With each piece's pose and motion up to date, such as `World::debris` gives. At most 65,536.
  std::span<const Debris> debris{};
  /// The game's own bytes, such as its tick and its players. At most 16 MiB.
  std::span<const std::byte> game_data{};
  MessageLimits limits{};
};

/// What a join message held besides the ground.
struct Joined {
  std::vector<Debris> debris;
  std::vector<std::byte> game_data;
};

/// One compressed message with the samples as edited so far, loaded or not. It changes and loads nothing.
/// Send the joiner the edits that are made after it, and no earlier ones.
Result<std::vector<std::byte>> encode_join(World& world, const JoinOptions& options = {});

/// The options of the sender's world, for a joiner that has nothing to give to `World::blank`.
Result<WorldOptions> world_options_of(std::span<const std::byte> join);

/// Gives the world the sender's samples. An edit like any other: commit afterwards. The world must have the
/// sender's options, but for `emit`. If the message was made with an original, the world must still be as
/// that is. The message's debris becomes the world's live debris. A world without a source that gets only an
/// area treats the rest as unknown, and has no shapes there until another join or a repair brings it.
Result<Joined> apply_join(Engine& engine, World& world, std::span<const std::byte> join,
                          const MessageLimits& limits = {});

class BasicScene;

/// `encode_join` for the world of a scene, with all its pieces as they are now. `options.debris` is ignored.
Result<std::vector<std::byte>> encode_join(BasicScene& scene, JoinOptions options = {});

/// Gives a scene the ground and the pieces of such a message, and returns the game's own bytes. The scene's
/// events tell what has changed. A message that was not made from a scene gives
/// `ErrorCode::invalid_argument`.
Result<std::vector<std::byte>> apply_join(BasicScene& scene, std::span<const std::byte> join,
                                          const MessageLimits& limits = {});

/// The first request of a repair, about the tiles that `area` touches. The peer that is wrong asks, and the
/// one that is right answers, until nothing is left to ask. Neither keeps any state in between.
Result<std::vector<std::byte>> start_repair(World& world, Rect area, const MessageLimits& limits = {});

/// Answers a request, and changes and loads nothing. Deliver the answer in order with the edits.
Result<std::vector<std::byte>> answer_repair(World& world, std::span<const std::byte> request,
                                             const MessageLimits& limits = {});

/// What `continue_repair` did, and what to send next.
struct RepairStep {
  /// The next request. It is empty when the repair is done.
  std::vector<std::byte> reply;
  /// The tiles that this answer replaced, row by row.
  std::vector<TileCoord> repaired;
};

/// Takes in the tiles of an answer, and makes the next request. An edit like any other: commit afterwards.
Result<RepairStep> continue_repair(World& world, std::span<const std::byte> answer,
                                   const MessageLimits& limits = {});

}  // namespace isohull
