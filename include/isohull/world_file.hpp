/// @file
/// Worlds on disk, of any size: making, joining, reading and saving .ihw files. Link isohull::io for these.
/// See docs/servers.md.
///
/// In every call here, a file that cannot be read or written gives `ErrorCode::io`, a damaged one
/// `ErrorCode::corrupt`, and one that needs a newer isohull `ErrorCode::unsupported`. A cancelled `Monitor`
/// gives `ErrorCode::cancelled`. Calls on different files may run at once, each with its own engine.
#pragma once

#include <array>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "isohull/generator.hpp"
#include "isohull/io.hpp"
#include "isohull/notes.hpp"

namespace isohull {

/// Part `index` of `count`, from 0. A world has at most 65,536.
struct Shard {
  int index = 0;
  int count = 1;

  friend bool operator==(const Shard&, const Shard&) = default;
};

/// What a world file holds.
struct WorldPlan {
  WorldOptions world{};
  /// Only the tiles that this touches are stored. It must lie within the bounds. Unset: all of them.
  std::optional<Rect> region = std::nullopt;
  Shard shard{};
};

/// Whether a file can be made to this plan. The calls that take a plan check it too. A value outside its
/// range gives `ErrorCode::invalid_argument`, and a world that is too large for its tiles
/// `ErrorCode::too_large`.
Status validate_plan(const WorldPlan& plan);

/// Counted in pages, which are blocks of tiles. `WorldFile::shapes` and `image` count rows of tiles, and
/// `backup_world` and `salvage_world` MiB.
struct Progress {
  std::uint64_t done = 0;
  std::uint64_t total = 0;
  /// How many of `done` an earlier run left behind.
  std::uint64_t resumed = 0;
};

/// Follows a long call, and can stop it.
struct Monitor {
  /// Called at the start and after each page, in order, but on any of the engine's threads.
  std::function<void(const Progress&)> on_progress = nullptr;
  const Cancellation* cancellation = nullptr;
};

/// Where a file is written until it is whole: its name plus ".partial".
std::filesystem::path partial_path(const std::filesystem::path& path);

/// Fails as the calls below would if they could not write to `path`, but at once. It removes any partial
/// file.
Status check_world_target(const std::filesystem::path& path);

/// Generates and bakes the tiles of the plan into a file. A generator without a name or a function gives
/// `ErrorCode::invalid_argument`. After a failure, a cancellation or a kill, the same call goes on from the
/// partial file.
///
/// Like the other functions that write a whole file, it writes to `partial_path(path)`, and replaces `path`
/// only with a whole file, which keeps the owner and the permissions of the old one. Their memory does not
/// grow with the world's area. One that would lose the saves in another file at `path` gives `ErrorCode::io`.
Status generate_world(Engine& engine, const std::filesystem::path& path, const WorldPlan& plan,
                      const Generator& generator, const Monitor& monitor = {});

/// Bakes `Image::to_bytes` of an image per tile, holding only a band of its rows. `shapes.level`, if set, is
/// in the image's own values. With `ImageOptions::keeps_colours` the world has the picture's colours, and all
/// of it is held in memory. It can also fail as `read_image` does.
Result<BakedImage> bake_world(Engine& engine, const std::filesystem::path& path,
                              const std::filesystem::path& image, const ImageOptions& reading = {},
                              const Options& shapes = {}, const Monitor& monitor = {});

/// Joins shards into the bytes that one run would have given. They may come in any order, but one that is
/// missing, repeated or of another world gives `ErrorCode::invalid_argument`.
Status merge_worlds(Engine& engine, const std::filesystem::path& path,
                    std::span<const std::filesystem::path> shards, const Monitor& monitor = {});

/// Drops what saves have replaced, and stores the shapes that they made stale. See `WorldFile::open` for the
/// generator.
Status compact_world(Engine& engine, const std::filesystem::path& path, const Generator& generator = {},
                     const Monitor& monitor = {});

/// Gives a file another generator for the tiles that it does not store. All that it stores stays. Within 128
/// px of that, the old ground is blended into the new, and those tiles are stored too. They are listed in
/// `blended`, row by row. `old_generator` may be `{}` for the built-in one or a recipe, or if you no longer
/// have it.
Status change_generator(Engine& engine, const std::filesystem::path& path, const Generator& old_generator,
                        const Generator& new_generator, const Monitor& monitor = {},
                        std::vector<TileCoord>* blended = nullptr);

/// Drops the stored tiles that are as the file's generator makes them, so that only edited ones take room,
/// and only those outlast a `change_generator`. See `WorldFile::open` for the generator.
Status prune_world(Engine& engine, const std::filesystem::path& path, const Generator& generator = {},
                   const Monitor& monitor = {});

/// Copies a world as of its latest save, or of an earlier one that it still holds, and checks all that it
/// copies. Another process may be saving meanwhile. It replaces an earlier backup of the same world. A save
/// that the file does not hold gives `ErrorCode::invalid_argument`.
Status backup_world(const std::filesystem::path& path, const std::filesystem::path& world,
                    std::optional<std::uint32_t> save = std::nullopt, const Monitor& monitor = {});

/// A tile whose newest version was damaged.
struct LostTile {
  TileCoord tile;
  /// It is as it was after this save. Unset: it is the generator's, or empty.
  std::optional<std::uint32_t> save;
};

/// What `salvage_world` kept and lost.
struct Salvaged {
  /// The world is as it was after this save, but for the lost tiles.
  std::uint32_t save = 0;
  /// How many later saves the file is known to have had.
  std::uint32_t lost_saves = 0;
  /// Row by row.
  std::vector<LostTile> lost_tiles;
  /// Whether so much of the index is lost that tiles may be missing which are not listed.
  bool may_lack_tiles = false;
  std::uint64_t damaged_bytes = 0;
  /// All of that in lines for people.
  std::string report;
};

/// Writes a new world of all that can still be read in a damaged one, which it leaves as it is. It goes back
/// to the newest save that is whole. A damaged tile takes its newest readable version, or else the
/// generator's. It gives `ErrorCode::corrupt` only if not even the world's settings are left.
Result<Salvaged> salvage_world(const std::filesystem::path& path, const std::filesystem::path& damaged,
                               const Monitor& monitor = {});

/// A save that `backup_world` can go back to.
struct HeldSave {
  std::uint32_t number = 0;  ///< 0 is the world as it was made.
  std::uint64_t time = 0;    ///< In seconds since 1970, or 0 if the file does not say.
  std::uint64_t bytes = 0;   ///< The file's size just after it.
};

/// What `WorldFile::verify` counted, over the tiles whose samples are stored.
struct WorldSummary {
  /// For a whole world, the `Geometry::hash` of a per-tile bake. Those of shards and regions add up to it.
  std::uint64_t hash = 0;
  /// The `World::state_hash` of those tiles. It also covers materials deep in the ground, which no shape
  /// shows.
  std::uint64_t state_hash = 0;
  std::uint64_t tiles = 0;
  std::uint64_t plain_tiles = 0;  ///< Uniform, and held by the index alone.
  std::uint64_t stale_tiles = 0;  ///< Their shapes are rebuilt whenever they are asked for.
  /// Stale tiles that need a generator that was not given. The hash and the counts below leave them out.
  std::uint64_t skipped_tiles = 0;
  std::uint64_t polygons = 0;
  std::uint64_t chains = 0;
  std::uint64_t vertices = 0;
  Dropped dropped;
  std::uint64_t bytes = 0;
  std::uint64_t unused_bytes = 0;  ///< Left behind by saves.
  std::uint64_t saves = 0;
  std::uint64_t debris = 0;  ///< Pieces.
  /// Oldest first. Compacting leaves only the latest.
  std::vector<HeldSave> held_saves{};
  /// How many solid samples each material has.
  std::array<std::uint64_t, 256> solid_samples{};
};

/// Whether an open file may be written to.
enum class Access { read, write };

/// An open world file, which reads only what is asked of it. Any number of threads may use it at once. Areas
/// are in px. Writing to a file that is open for reading gives `ErrorCode::invalid_argument`.
/// A forked child reads it as it was at the fork, and gets `ErrorCode::io` if it writes.
class WorldFile final : public TileSource, public TileSink {
 public:
  /// Opens an existing file. Tiles that it lacks come from the generator that it names, or are empty if it
  /// names none. The built-in one and a recipe need not be given, and one with another name or other ground
  /// gives `ErrorCode::invalid_argument`. A file has one writer at a time, and a second gets `ErrorCode::io`.
  /// Readers see it as it was when they opened it.
  static Result<WorldFile> open(const std::filesystem::path& path, Access access = Access::read,
                                const Generator& generator = {});
  /// Makes a new file with no tiles, and opens it for writing. An existing file gives `ErrorCode::io`.
  static Result<WorldFile> create(const std::filesystem::path& path, const WorldOptions& options,
                                  const Generator& generator = {});

  WorldFile(WorldFile&& other) noexcept;
  WorldFile& operator=(WorldFile&& other) noexcept;
  /// Writes that were not flushed are discarded.
  ~WorldFile() override;
  /// Closes it early, as the destructor would. Calls that are under way finish, and later ones that read or
  /// write give `ErrorCode::invalid_argument`.
  void close();

  /// With the defaults filled in. Give `plan().world` to `World::from_source`.
  const WorldPlan& plan() const;
  /// The name of the file's generator. It is empty if there is none.
  const std::string& generator_name() const;
  /// The recipe that it holds, if its generator has one.
  const std::optional<Recipe>& recipe() const;
  /// The materials of its recipe, or none.
  std::span<const NamedMaterial> named_materials() const override;
  /// The version of the format that the file has.
  std::uint32_t format_version() const;

  /// The tile as it was last written, or else as the generator makes it. If that is needed and was not given
  /// to `open`, it gives `ErrorCode::unsupported`.
  Result<Tile> read(TileCoord tile) override;
  /// The tiles that `area` touches which the file holds.
  Result<std::vector<TileCoord>> stored_tiles(Rect area) override;
  /// Whether its options have `with_materials`, as they do with any generator but the built-in one.
  bool has_materials() const override;
  /// Whether a tile with colours was ever written to it. It is false once the file is closed.
  bool has_colours() const override;
  /// Replaces all that a tile holds, even if it cannot be read. That becomes permanent with the next
  /// `flush`. A tile outside the bounds or of the wrong size gives `ErrorCode::invalid_argument`.
  Status write(TileCoord tile, const Tile& content) override;
  /// A world with other bounds, tiles or level than the file's gives `ErrorCode::invalid_argument`.
  Status check_fits(const WorldOptions& world) const override;
  /// Makes all writes permanent in one step. After a failure the file is as it was, and a later call may
  /// succeed.
  Status flush() override;
  /// Does what `compact_world` does while the file stays open. Writes that are not flushed stay so. Other
  /// threads may read meanwhile, and their writes wait until it is done. The monitor must not write to this
  /// file.
  Status compact(Engine& engine, const Monitor& monitor = {});

  /// The game's own bytes for a tile, or none. Writing a tile's samples keeps them.
  Result<std::vector<std::byte>> game_data(TileCoord tile) const;
  /// Replaces those bytes, permanently with the next `flush`. Over 16 MiB give `ErrorCode::too_large`.
  Status set_game_data(TileCoord tile, std::span<const std::byte> bytes);

  /// The live debris of the latest save, with each piece's pose, motion and tag. The pieces report to the
  /// world that saves to this file.
  Result<std::vector<Debris>> debris(Engine& engine) const;
  /// Replaces all of it, permanently with the next `flush`, and calls `World::set_debris` for that world.
  /// Over 65,536 pieces, or over 256 MiB of them, give `ErrorCode::too_large`.
  Status set_debris(std::span<const Debris> debris);
  /// For the world that reads it.
  Result<std::vector<std::byte>> read_debris() override;
  /// It does.
  bool stores_debris() const override { return true; }
  /// For the world that saves to it. The limits are those of `set_debris`.
  Status write_debris(std::span<const std::byte> list) override;

  /// The shapes of the tiles that `area` touches. Those that are stale or not stored are baked. Over
  /// 16,777,216 tiles give `ErrorCode::too_large`.
  Result<Geometry> shapes(Engine& engine, Rect area, const Monitor& monitor = {}) const;
  /// Every `step`th sample both ways of an area within the bounds, at most 2^32 of them. More give
  /// `ErrorCode::too_large`, and any other area or a step under 1 gives `ErrorCode::invalid_argument`.
  Result<Image> image(Rect area, int step = 1, const Monitor& monitor = {}) const;
  /// The same pixels as `World::read_colours` gives them, four bytes each. The pixels in a row number
  /// `(area.width - 1) / step + 1`. It fails as `image` does.
  Result<std::vector<std::uint8_t>> colours(Rect area, int step = 1, const Monitor& monitor = {}) const;

  /// The materials of the samples that `image` gives, as an indexed PNG in their plain colours. Air has the
  /// highest index that no ground there has, which is transparent. It fails as `image` does, and a side over
  /// 1,000,000 px gives `ErrorCode::too_large`.
  Result<std::string> materials_png(Rect area, int step = 1, const Monitor& monitor = {}) const;

  /// Reads and checks the whole file. Damage gives `ErrorCode::corrupt`.
  Result<WorldSummary> verify(Engine& engine, const Monitor& monitor = {}) const;

 private:
  struct State;
  explicit WorldFile(std::unique_ptr<State> state);
  std::unique_ptr<State> state_;
};

/// Opens a file for writing, and gives a world that reads from it, saves to it, and closes it at its end.
/// Nothing is loaded yet. It fails as `WorldFile::open` does.
Result<World> open_world(const std::filesystem::path& path, const Generator& generator = {});

/// Saves a world that has no source to a new file, to which it then saves from now on, and which it closes at
/// its end. It fails as `WorldFile::create` and `World::attach` do, so it never replaces a file.
Status keep_in_file(World& world, const std::filesystem::path& path);

}  // namespace isohull
