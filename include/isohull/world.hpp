/// @file
/// A large, streamed, destructible field whose shapes are kept up to date. See docs/worlds.md.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "isohull/debris.hpp"
#include "isohull/edit.hpp"
#include "isohull/engine.hpp"
#include "isohull/queries.hpp"
#include "isohull/tile.hpp"

namespace isohull {

namespace detail {
class CommitJob;
class History;
struct TileShapes;
struct WorldAddress;
struct WorldState;
}  // namespace detail

/// The extent of a world, and how its shapes are baked.
struct WorldOptions {
  /// `x` and `y` are multiples of the tile size. No side and no coordinate is over `max_field_side`.
  Rect bounds{};
  /// As for a bake, but `per_tile` is implied, and a level must leave both solid and empty samples possible.
  Options shapes{};
};

/// A shape of a world, with the id by which a later commit removes it.
template <class Shape>
struct Identified {
  ShapeId id;
  Shape shape;
};

/// A shape that a commit has taken away.
struct RemovedShape {
  ShapeId id;
  TileCoord tile;
};

/// What a commit changed. Each list is in the order of its tiles, row by row. Apply them in this order.
struct Changes {
  std::vector<RemovedShape> removed;
  std::vector<Identified<Polygon>> polygons;
  std::vector<Identified<Chain>> chains;
  /// The samples that were edited, painted, damaged or loaded, and those whose colours may have changed with
  /// them, at most one rectangle a tile.
  std::vector<Rect> redraw;
  /// Tiles that the commit's limit left for later.
  std::size_t tiles_left = 0;
  /// Keeps the shapes' views valid for as long as this object holds them.
  std::vector<std::shared_ptr<const void>> owners;
  /// `World::shapes_version` before and after the commit. Both are 0 in a list that no commit made.
  std::uint64_t from_version = 0;
  std::uint64_t to_version = 0;
  /// With `Emit::triangles`, at most one for each tile. `removed` names those that they replace.
  std::vector<Identified<Triangles>> triangles{};
  /// The tile of each rectangle in `redraw`.
  std::vector<TileCoord> redraw_tiles{};
};

/// What `World::ground_at` found.
struct Ground {
  bool solid = false;
  std::uint8_t material = 0;  ///< 0 unless solid.
};

/// All that lies within `radius` of a convex polygon. With one point it is a circle, and with two a capsule.
struct RoundedPolygon {
  std::vector<Point> points;
  double radius = 0;
};

/// A state that its world can return to. It costs memory only as tiles are edited afterwards.
class Snapshot {
 private:
  friend class detail::History;
  friend class World;
  std::shared_ptr<const std::uint64_t> token_;
  std::shared_ptr<const std::uint64_t> debris_mark_;
};

/// A tile that has been read and baked ahead of time, for `World::adopt`. It never changes, so it may be
/// passed between threads.
class PreparedTile {
 public:
  /// Reads the tile and the neighbours that its shapes need, and bakes it. It touches no world, so a worker
  /// thread may call it with an engine and a source of its own. It passes on a failure of the source, and a
  /// tile outside the bounds gives `ErrorCode::invalid_argument`.
  static Result<PreparedTile> prepare(Engine& engine, const WorldOptions& options, TileSource& source,
                                      TileCoord tile);

 private:
  friend class World;
  PreparedTile() = default;

  TileCoord tile_;
  Tile content_;
  std::uint64_t recipe_ = 0;
  std::shared_ptr<const detail::TileShapes> shapes_;
};

/// A commit that can run off the game's thread. It holds the edits made before `World::start_commit`, and no
/// later ones. Destroying it unfinished gives its work back to the world, for the next commit.
class Commit {
 public:
  Commit(Commit&& other) noexcept;
  Commit& operator=(Commit&& other) noexcept;
  ~Commit();

  /// Does the work, on any thread. It touches no world, so the world may be edited, queried or destroyed
  /// meanwhile. After a failure it may be run again. A cancellation gives `ErrorCode::cancelled`.
  Status run(Engine& engine, const Cancellation* cancellation = nullptr);

 private:
  friend class World;
  explicit Commit(std::unique_ptr<detail::CommitJob> job);

  std::unique_ptr<detail::CommitJob> job_;
};

/// A field of uint8 samples and materials, in tiles, that can be edited and that keeps its shapes up to date.
/// Positions, areas and distances are in px, with y down.
///
/// Any number of const calls may run at once. Any other call needs the world to itself.
///
/// A call that reads the source or writes to the sink passes on its failure. Calls that can fail give
/// `ErrorCode::invalid_argument` for an area of negative size, and for a tile outside the bounds or of the
/// wrong size. Loading, editing or cutting over 1,048,576 tiles in one call gives `ErrorCode::too_large`.
class World : public Surface {
 public:
  /// @name Making a world

  /// Copies a uint8 field, and optionally its materials and its picture, and grows the ground by `grow`. All
  /// is loaded, at (0, 0), but has no shapes, and so no collision, until its first commit. Fields of another
  /// type, or of two sizes, give `ErrorCode::invalid_argument`. The options are checked as for `blank`.
  static Result<World> from_field(const Field& samples, const Options& shapes = {},
                                  const Field& materials = {}, const Colours& colours = {});
  /// Starts with nothing loaded, and with the source's live debris. The source and the sink must outlive the
  /// world. The options are checked as for `blank`. A sink that another world has gives
  /// `ErrorCode::invalid_argument`, and `TileSink::check_fits` may refuse.
  static Result<World> from_source(const WorldOptions& options, TileSource& source, TileSink* sink = nullptr);
  /// Starts with nothing loaded, and has no source: every tile is empty until it is edited. Options that
  /// break the rules of `WorldOptions` or of `validate` give `ErrorCode::invalid_argument`, and bounds past
  /// `max_field_side` give `ErrorCode::too_large`.
  static Result<World> blank(const WorldOptions& options);

  World(World&& other) noexcept;
  World& operator=(World&& other) noexcept;
  ~World();

  /// With the defaults filled in.
  const WorldOptions& options() const;

  /// @name Streaming
  /// A tile has shapes while the tiles from one before it to two after it, both ways, are loaded. With sharp
  /// outlines it needs two before.

  /// Loads what the shapes in `area` need. If the source fails, tiles read until then stay loaded. Tiles that
  /// a joiner has not received stay unloaded, and edits pass them by.
  Status load(Rect area);
  /// Unloads all that the shapes in `areas` do not need. An edited tile goes to the sink, and if there is
  /// none or it fails, stays in memory out of sight.
  Status unload_except(std::span<const Rect> areas);
  /// Loads one tile without reading or baking it. Nothing that was edited in the meantime is lost.
  Status adopt(const PreparedTile& tile);
  /// Gives a world that `from_field` or `blank` made a source and a sink, such as a new `WorldFile` of its
  /// options. The next `save` writes all its tiles. Both must outlive the world. A world that has a source
  /// already, or has not received all its ground, gives `ErrorCode::invalid_argument`. The sink is checked as
  /// for `from_source`.
  Status attach(TileSource& source, TileSink& sink);
  /// Writes every edited tile and the live debris to the sink, and flushes it. A world without a sink gives
  /// `ErrorCode::invalid_argument`.
  Status save();
  /// Gives a tile as it is now, whether or not it is loaded. It may read the source, but loads nothing.
  Result<Tile> peek(TileCoord tile);
  /// The tiles that `area` touches which the world has edited, or was made of, or which its source stores.
  /// They come row by row, loaded or not. All others are as the source computes them.
  Result<std::vector<TileCoord>> own_tiles(Rect area);

  /// @name Editing
  /// These load what they touch, are clipped to the bounds, and on any failure change nothing. The samples
  /// change at once, and the shapes at the next commit.

  /// Carves, fills or paints, and reports what changed. A malformed brush, paint without a colour, or a
  /// power or a strength of 0 gives `ErrorCode::invalid_argument`.
  Result<EditReport> edit(const Edit& edit);
  /// Replaces the samples from (x, y) on with a uint8 field, and the materials and colours too if some are
  /// given. Damage there is mended. Fields of another type, or of two sizes, give
  /// `ErrorCode::invalid_argument`.
  Status write(int x, int y, const Field& samples, const Field& materials = {}, const Colours& colours = {});
  /// Replaces all that one tile holds, even if the source finds it damaged. So does a `write`
  /// that covers all of a tile.
  Status set_tile(TileCoord tile, const Tile& content);
  /// The same for several: either all are replaced, or none.
  Status set_tiles(std::span<const PlacedTile> tiles);
  /// Makes the debris part of the ground again, at its pose, so that it is no longer live. Its outline may
  /// move out by under a pixel, so that the ground gains about as many samples as it has. If it touches no
  /// ground there, and was not cut from there, thin bridges join it to the ground that it rests on. A pose
  /// that is not finite, or debris from a world with another level, gives `ErrorCode::invalid_argument`.
  Result<EditReport> stamp(const Debris& debris);

  /// Takes out the ground that the edits since `before` have cut off, in the order of each piece's first
  /// sample, row by row. Ground that floated on its own stays, or if it was split, its largest part does. Of
  /// a small island that fills made, the thickest part stays. What depends on tiles that are not loaded waits
  /// for a later call. This is an edit too, and loads only the tiles beside the edits, and in a world with
  /// colours those within 64 px of a piece. A snapshot of another world, or anchors outside their range, give
  /// `ErrorCode::invalid_argument`.
  Result<Severed> cut_severed(Engine& engine, const Snapshot& before, const Anchors& anchors = {});
  /// Whether ground waits, and tiles have been loaded since the last `cut_severed`. Call that then, with a
  /// new snapshot if nothing was edited. This takes constant time.
  bool has_undecided_ground() const;
  /// Takes out all ground in or beside the areas that no anchor holds, even if no edit has touched it. While
  /// any edge is an anchor, an island stays if it has over 65,536 samples and over half of the loaded ground.
  /// It loads only the tiles near pieces with colours, and fails as `cut_severed` does.
  Result<std::vector<Debris>> cut_islands(Engine& engine, std::span<const Rect> areas,
                                          const Anchors& anchors = {});
  /// The same for one area.
  Result<std::vector<Debris>> cut_islands(Engine& engine, Rect area, const Anchors& anchors = {}) {
    return cut_islands(engine, std::span(&area, 1), anchors);
  }

  /// @name Live debris
  /// A piece is live from when it is cut until it is stamped or discarded, whether or not the game keeps its
  /// `Debris`. Saves and snapshots cover the live pieces.

  /// The live pieces, oldest first, each as it last reported its place. Those of which the game has no copy
  /// are baked again.
  Result<std::vector<Debris>> debris(Engine& engine) const;
  /// How many pieces are live.
  std::size_t debris_count() const;
  /// Gives a piece up for good, such as one that has fallen off the map. Returns whether it was live.
  bool discard(const Debris& debris);
  /// Makes these the live pieces, and discards all others. Debris from a world with another level gives
  /// `ErrorCode::invalid_argument`.
  Status set_debris(std::span<const Debris> debris);
  /// Makes a piece from `Debris::decode` report its carves and its place to this world, as other pieces do.
  void track(Debris& debris) const;

  /// @name Commits and snapshots

  /// Rebuilds the shapes of changed tiles, at most `max_tiles` of them unless that is 0, and replaces
  /// `changes`. If it fails, the world and `changes` are as they were. While another commit is under way, it
  /// gives `ErrorCode::invalid_argument`.
  Status commit(Engine& engine, Changes& changes, std::size_t max_tiles = 0);
  /// The same in three steps, with `Commit::run` between these two. A world has one commit under way at most,
  /// and shows its earlier shapes until that is finished. Starting a second gives
  /// `ErrorCode::invalid_argument`.
  Result<Commit> start_commit(std::size_t max_tiles = 0);
  /// Shows the commit's shapes, and replaces `changes`. The shapes that this replaces are freed along with
  /// `commit`. One that has not run successfully, is finished already or is another world's gives
  /// `ErrorCode::invalid_argument`.
  Status finish_commit(Commit& commit, Changes& changes);

  /// Notes the ground, with its colours and damage, and which debris is live, for `restore` or `cut_severed`.
  Snapshot snapshot();
  /// Brings back what a snapshot noted. It is an edit like any other: commit afterwards.
  /// All snapshots stay valid, later ones too. One of another world gives `ErrorCode::invalid_argument`.
  Status restore(const Snapshot& snapshot);

  /// @name Samples
  /// These see the samples as edited so far. They fail or give nothing where tiles are not loaded.

  /// Fills `area.width * area.height` values, row by row. `materials` may be empty. Outside the bounds is
  /// empty. Spans of another size, or an area that is not all loaded, give `ErrorCode::invalid_argument`.
  Status read(Rect area, std::span<std::uint8_t> samples, std::span<std::uint8_t> materials = {}) const;
  /// Whether it has been given any colour: by a picture, by paint, by a fill or by its source. Once true, it
  /// stays so.
  bool has_colours() const;
  /// Fills four bytes for each pixel of `area`, row by row, as `Rgba` has them. They are transparent where
  /// there is no ground. Ground that was given no colour has a plain one for its material. It fails as `read`
  /// does.
  Status read_colours(Rect area, std::span<std::uint8_t> rgba) const;
  /// Fills in, for each sample of `area`, the power of the carves that it has withstood. It fails as `read`
  /// does.
  Status read_damage(Rect area, std::span<std::uint8_t> damage) const;
  /// All that a loaded tile holds.
  std::optional<Tile> tile(TileCoord tile) const;
  /// Whether the point is solid, by blending the four samples round it, and its material. Outside the bounds
  /// is empty.
  std::optional<Ground> ground_at(Point point) const;
  /// The point itself if it is empty, or else the nearest centre of an empty sample, up to 4,096 px away. To
  /// place a body, use `nearest_room`.
  std::optional<Point> nearest_empty(Point point, double max_distance) const;
  /// The shortest move, in whole px and up to 1,024, that takes all parts of a body clear of the ground and
  /// its shapes. It never leads into unloaded tiles, nor beside or below the world. The body may be 4,096 px
  /// across.
  std::optional<Point> nearest_room(std::span<const RoundedPolygon> body, double max_distance) const;

  /// A digest of all that one tile holds, the same on every machine.
  std::optional<std::uint64_t> state_hash(TileCoord tile) const;
  /// The sum, modulo 2^64, of the digests of the tiles that `area` touches.
  std::optional<std::uint64_t> state_hash(Rect area) const;
  /// The same sum over all tiles that are loaded.
  std::uint64_t state_hash() const;

  /// @name Shapes
  /// These see the shapes as of the latest commit, as do the queries of `Surface`. A new world has none until
  /// its first.

  /// Grows with each commit. No two worlds in a process share a number, and other processes have other ones.
  std::uint64_t shapes_version() const;
  /// Whether every tile of the world that `area` touches has been loaded and committed, and so has its
  /// shapes.
  bool is_committed(Rect area) const;
  /// The shapes of the tiles that `area` touches, listed as additions.
  Changes shapes_in(Rect area) const;
  /// A copy of all shapes. With everything loaded and committed, it equals a per-tile bake of the samples.
  Geometry geometry() const;

 private:
  friend class WorldRef;
  friend struct detail::WorldState;
  explicit World(std::unique_ptr<detail::WorldState> state);
  std::unique_ptr<detail::WorldState> state_;
};

/// Refers to a world wherever that is moved. If another world is assigned over it, it refers to that one.
class WorldRef {
 public:
  /// Refers to `world`, without owning it.
  explicit WorldRef(const World& world);

  /// The world, which must still exist.
  const World& operator*() const;
  /// A member of it.
  const World* operator->() const { return &**this; }

 private:
  std::shared_ptr<const detail::WorldAddress> address_;
};

}  // namespace isohull
