// The handles that more than one part of the C API looks into, and the conversions that those parts share.
#pragma once

#include <climits>

#include "capi/results.hpp"

namespace isohull::detail::capi {

/// A copy of a caller's monitor.
struct Watch {
  std::shared_ptr<const Cancellation> cancellation;
  IsohullOnProgress on_progress = nullptr;
  void* user = nullptr;
};

/// A source of tiles, which may be their sink too.
struct Store {
  /// It fails if there is no sink.
  TileSink& writable() const;

  std::shared_ptr<TileSource> source;
  /// The same object, or null.
  TileSink* sink = nullptr;
};

}  // namespace isohull::detail::capi

struct IsohullEngine {
  explicit IsohullEngine(const IsohullEngineOptions& options);

  std::unique_ptr<isohull::JobSystem> jobs;
  isohull::Engine engine;
  isohull::detail::capi::Watch watch;
};

/// Holds either a geometry or changes, and a flat copy of it.
struct IsohullShapes {
  /// Call one of these after filling that member.
  void take_geometry();
  void take_changes(const isohull::Options& world_options);
  /// For a geometry that belongs to debris or to a sprite.
  void share(std::shared_ptr<const isohull::Geometry> other);
  /// Empty if it holds changes.
  const isohull::Geometry& baked() const { return shared ? *shared : geometry; }

  isohull::Geometry geometry;
  std::shared_ptr<const isohull::Geometry> shared;
  isohull::Changes changes;
  bool holds_changes = false;
  isohull::Options options;
  std::vector<IsohullPoint> points;
  std::vector<IsohullContour> contours;
  std::vector<IsohullPolygon> polygons;
  std::vector<IsohullChain> chains;
  std::vector<IsohullMesh> meshes;
  std::vector<IsohullRemoved> removed;
  std::vector<IsohullRect> redraw;
  std::vector<IsohullTileCoord> redraw_tiles;
  std::vector<float> mesh_positions;
  std::vector<std::uint32_t> mesh_indices;
  std::vector<std::uint8_t> edge_materials;
  std::vector<std::uint8_t> polygon_materials;
  std::uint64_t hash = 0;
};

struct IsohullTile {
  isohull::Tile tile;
};

struct IsohullRecipe {
  isohull::Recipe recipe;
};

struct IsohullSource {
  std::shared_ptr<isohull::detail::capi::Store> store;
};

struct IsohullSurface {
  /// That of a world, or of `index`.
  const isohull::Surface* ground;
  std::unique_ptr<isohull::GeometryIndex> index{};
};

struct IsohullWorld {
  /// First, so that the store outlives the world that reads it.
  std::shared_ptr<isohull::detail::capi::Store> store;
  isohull::World world;
  IsohullSurface surface{&world};
  /// Its terrains watch this, since handles may be destroyed in any order.
  std::shared_ptr<const void> life = std::make_shared<bool>();
};

struct IsohullSnapshot {
  isohull::Snapshot snapshot;
};

struct IsohullDebris {
  isohull::Debris debris;
};

namespace isohull::detail::capi {

/// The caller's engine, or for null, one that lasts as long as this object.
class EngineOrDefault {
 public:
  explicit EngineOrDefault(IsohullEngine* handle)
      : chosen_(handle != nullptr ? *handle : own_.emplace(IsohullEngineOptions{})) {}
  operator Engine&() const { return chosen_.engine; }
  Engine* operator->() const { return &chosen_.engine; }
  const Watch& watch() const { return chosen_.watch; }
  const Cancellation* cancellation() const { return chosen_.watch.cancellation.get(); }

 private:
  std::optional<IsohullEngine> own_;
  IsohullEngine& chosen_;
};

/// Null watches nothing.
Watch to_watch(const IsohullMonitor* monitor);

/// It refuses the changes of a commit.
const Geometry& geometry_of(const IsohullShapes* shapes);

template <class Handle>
auto& world_of(Handle* handle) {
  return given(handle, "world").world;
}
inline Store& store_of(IsohullSource* source) { return *given(source, "source").store; }
IsohullSource make_source(std::shared_ptr<TileSource> source, TileSink* sink = nullptr);
IsohullWorld make_world(const WorldOptions& options, const std::shared_ptr<Store>& store);

Edit to_edit(const IsohullEdit* edit);
Result<Brush> to_brush(const IsohullEdit& edit);
/// Sets the edit's members that hold the brush, which the keeper must keep.
void describe_brush(const Brush& brush, Keeper& keeper, IsohullEdit& edit);
Rect rect_between(IsohullPoint top_left, IsohullPoint bottom_right);
/// The report may be null. Check it before the edit, so that a wrong size changes nothing.
void check_report(const IsohullEditReport* report);
void write_report(IsohullEditReport* report, const EditReport& done);

inline const Surface& surface_of(const IsohullSurface* surface) { return *given(surface, "surface").ground; }
/// One for each type that a query may give.
void write_answer(bool value, std::int32_t* answer);
void write_answer(double value, double* answer);
void write_answer(const std::optional<Hit>& value, IsohullHit* hit);
void write_answer(const std::optional<Point>& value, std::int32_t* found, IsohullPoint* answer);
void write_answer(const std::optional<double>& value, std::int32_t* found, double* answer);

/// Null gives the defaults.
Anchors to_anchors(const IsohullAnchors* anchors);
IsohullDebrisState state_of_debris(const Debris& in);
inline Pose pose_in(const IsohullDebrisState& state) { return {to_point(state.position), state.angle}; }
inline Motion motion_in(const IsohullDebrisState& state) {
  return {to_point(state.velocity), state.spin, state.is_asleep != 0};
}
std::vector<Debris> to_debris(const IsohullDebris* const* pieces, std::size_t count);
IsohullDebrisList keep_debris(Keeper& keeper, std::span<const Debris> pieces);

/// Null gives an empty one. The bounds decide where a preset puts the surface.
Generator to_generator(const IsohullGenerator* generator, Rect bounds);
/// Empty unless the caller brings a generator of their own, or a recipe.
Generator own_generator(const IsohullGenerator* generator);

/// As 0xRRGGBBAA.
inline std::uint32_t from_colour(Rgba colour) {
  std::uint32_t packed = 0;
  for (const std::uint8_t byte : {colour.red, colour.green, colour.blue, colour.alpha})
    packed = packed << CHAR_BIT | byte;
  return packed;
}

inline SpriteGrid to_grid(const IsohullGrid& grid) {
  return {grid.width, grid.height, grid.margin, grid.spacing};
}
inline IsohullFramePlace from_place(const FramePlace& place) {
  return {from_rect(place.rect), from_rect(place.untrimmed), from_bool(place.is_rotated)};
}
inline Options to_sprite_options(const IsohullOptions* options) {
  return options != nullptr ? to_options(options) : sprite_defaults;
}

}  // namespace isohull::detail::capi
