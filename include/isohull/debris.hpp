/// @file
/// Ground that has come loose from a World. See docs/scene.md.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "isohull/edit.hpp"
#include "isohull/engine.hpp"

namespace isohull {

/// What holds ground in place. Ground that touches a tile which is not loaded stays until that is.
struct Anchors {
  bool left_edge = true;
  bool right_edge = true;
  bool top_edge = false;
  bool bottom_edge = true;
  std::vector<std::uint8_t> materials{};
  /// Connected ground of more samples than this stays.
  std::uint64_t max_area = 33'554'432;
  /// So does ground that is wider or taller than this, 1 to 16,384 px.
  int max_side = 16'384;
  /// Ground with a sample in any of these is held.
  std::vector<Rect> regions{};
};

/// Where debris is in its world.
struct Pose {
  Point position;    ///< Of its centroid, in px.
  double angle = 0;  ///< Radians, clockwise in the picture.
};

/// How debris moves. isohull only carries this along, for the body that a game makes of the debris.
struct Motion {
  Point velocity;   ///< Of its centroid, in px a second.
  double spin = 0;  ///< Radians a second, clockwise in the picture.
  bool is_asleep = false;
};

/// The cosine and sine of an angle in radians. Unlike the standard library's, they are the same on every
/// machine.
Point direction_of(double angle);
/// The angle of a direction, in radians. It too is the same on every machine.
double angle_of(Point direction);

/// A convex part of a piece of debris.
struct DebrisPolygon {
  /// It is equal exactly for equal polygons, so it tells which ones a carve has left alone.
  std::uint64_t id = 0;
  Polygon shape;
};

/// The solid samples of one material in a piece of debris, each as a unit square.
struct MaterialMass {
  std::uint8_t material = 0;
  double area = 0;     ///< px²
  Point centroid;      ///< In the piece's px.
  double inertia = 0;  ///< About that centroid, in px⁴.
};

namespace detail {
class DebrisData;
class WorldLink;
}  // namespace detail

struct Breakage;
struct WorldOptions;

/// One connected piece of ground. Its samples and shapes never change, so copies are cheap and share them.
/// Any number of const calls may run at once, each with its own engine.
///
/// Its world counts it as live, and saves it with the ground, until it is stamped, discarded or carved.
class Debris {
 public:
  /// Those of its world, as for a whole bake.
  const Options& options() const;
  /// Its samples, from (0, 0) on and with an empty border. Everything below is measured in their px.
  Rect frame() const;
  /// The part of that which holds the solid samples.
  Rect bounds() const;

  /// @name All of it at once
  /// Each is made when it is first asked for, at the cost of the whole piece, and is valid while any copy of
  /// the debris lives. They throw `std::bad_alloc` if memory runs out.

  /// A uint8 field of the size of its frame.
  Field samples() const;
  /// A uint8 field of the same size, with the material of each sample.
  Field materials() const;
  /// Its texture, of the same size and transparent outside the piece. It has no pixels unless `has_colours`.
  Colours colours() const;
  /// A whole bake of the samples with the world's options: contours, hulls, polygons, and triangles if the
  /// world emits them. A speck that is too small for Box2D or for `min_area` has no polygons.
  const Geometry& geometry() const;
  /// The convex hull of its outline, or no vertices if it has no contour.
  std::span<const Vertex> hull() const;

  /// @name For its body and its picture

  /// The polygons for its body, which are valid while any copy of the debris lives. If its frame is over
  /// 256 px long they are baked in tiles, and else they are those of `geometry`.
  std::span<const DebrisPolygon> polygons() const;
  /// Of those polygons, or if there are none, of a unit square for each solid sample.
  Point centroid() const;
  double area() const;     ///< px²
  double inertia() const;  ///< About the centroid, in px⁴.

  /// One for each material that it has, in rising order.
  std::vector<MaterialMass> mass_by_material() const;
  /// Whether its world had colours when it was cut, or it has been painted since.
  bool has_colours() const;
  /// Fills four bytes for each pixel of `area`, as `World::read_colours` does. Outside the frame is
  /// transparent. A negative size, or a span of another size, gives `ErrorCode::invalid_argument`.
  Status read_colours(Rect area, std::span<std::uint8_t> rgba) const;

  /// Where a point of its samples is in the world.
  Point to_world(Point local) const;
  /// Where a point of the world is in its samples.
  Point to_local(Point world) const;

  /// @name Breaking it
  /// Places are in the world's px. Each part keeps the tag, and moves on as that part of the whole did. In
  /// its world, the parts of its latest breakage are live in its place. A pose or a point that is not finite
  /// gives `ErrorCode::invalid_argument`.

  /// Applies a carve or paint, and gives what remains. It costs as much as the tiles that it touches and the
  /// parts that come off. A fill or a malformed edit gives `ErrorCode::invalid_argument`.
  Result<Breakage> carve(Engine& engine, const Edit& edit) const;
  /// Breaks it into about so many shards, 1 to 1,024, which are smaller near the centre. Each solid sample
  /// goes to one part, and the parts' outlines are a pixel apart. The same seed gives the same shards.
  Result<Breakage> shatter(Engine& engine, Point centre, int shards, std::uint64_t seed = 0) const;
  /// Cuts it in the same way along the segment, wherever that passes right through.
  Result<Breakage> slice(Engine& engine, Point from, Point to) const;

  /// @name Saving it

  /// Tells its world its `pose`, `motion` and `tag`, for the next save. It does nothing if the piece is not
  /// live, or if they are not finite.
  void report_place() const;

  /// Portable bytes with a version and a checksum. They hold the pose, the motion and the tag exactly.
  /// docs/formats.md has the format. Tiles that take over 256 MiB, or an outline of over 4,194,304 px, give
  /// `ErrorCode::too_large`, and a pose or motion that is not finite `ErrorCode::invalid_argument`.
  Result<std::vector<std::byte>> encode() const;
  /// Bakes the debris again. With the options of the world that it came from, it gets the same shapes.
  /// Damaged bytes give `ErrorCode::corrupt`, and those of a newer format `ErrorCode::unsupported`.
  static Result<Debris> decode(Engine& engine, const WorldOptions& world, std::span<const std::byte> bytes);

  /// Starts as the place that it was cut from. Keep it up to date before carving, stamping or encoding.
  Pose pose;
  Motion motion{};
  /// The game's own number, such as the id by which its players know this piece.
  std::uint64_t tag = 0;

 private:
  friend class detail::DebrisData;
  Debris() = default;
  std::shared_ptr<const detail::DebrisData> data_;
  std::shared_ptr<detail::WorldLink> world_;
  /// Tells it from a twin with the same samples. It is 0 for a piece that no world has handed out.
  std::uint64_t serial_ = 0;
};

/// Ground that has come loose, but stays because it is over `Anchors::max_area` or `max_side`.
struct LargePiece {
  Rect bounds;
  std::uint64_t area = 0;  ///< In samples.
};

/// What `World::cut_severed` found.
struct Severed {
  std::vector<Debris> debris;
  std::vector<LargePiece> too_large;
};

/// What a carve, a shattering or a slice left of a piece.
struct Breakage {
  /// Its `changed` is in the px of the carved samples. If that is empty, the only part is the debris itself.
  EditReport report;
  /// In the order of their first samples.
  std::vector<Debris> parts;
  /// The part that goes on as the piece, in the same frame, so that its body and its texture can be kept.
  /// That is the largest part of a carve, unless it is a mere crumb of a large piece, or the debris itself if
  /// nothing changed. Its centroid may have moved, and so its position.
  std::optional<std::size_t> kept{};
  /// Where the texture of that part differs from the piece's. It also covers the parts that came off.
  Rect redraw{};
};

}  // namespace isohull
