/// @file
/// Ground that has come loose from a World. See docs/debris.md.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "isohull/edit.hpp"
#include "isohull/engine.hpp"

namespace isohull {

/// What holds ground in place. Ground that touches a tile which is not loaded is always held.
struct Anchors {
  bool left_edge = true;
  bool right_edge = true;
  bool top_edge = false;
  bool bottom_edge = true;
  std::vector<std::uint8_t> materials{};
  /// Connected ground of more samples than this stays. In `cut_islands`, these two limits also bound the
  /// search.
  std::uint64_t max_area = 65'536;
  /// So does ground that is wider or taller than this, 1 to 16,384 px.
  int max_side = 1024;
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

namespace detail {
struct DebrisData;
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
  /// A uint8 field with an empty border, in whose px everything below is measured. It is valid while any copy
  /// of the debris lives.
  Field samples() const;
  /// A uint8 field of the same size, with the material of each sample.
  Field materials() const;

  /// A whole bake of the samples with the world's options: contours, hulls, polygons, and triangles if the
  /// world emits them. A speck that is too small for Box2D or for `min_area` has no polygons.
  const Geometry& geometry() const;
  /// The convex hull of its outline, or no vertices if it has no contour.
  std::span<const Vertex> hull() const;
  /// Of the polygons, or if there are none, of a unit square for each solid sample.
  Point centroid() const;
  double area() const;     ///< px²
  double inertia() const;  ///< About the centroid, in px⁴.

  /// Where a point of its samples is in the world.
  Point to_world(Point local) const;

  /// Applies a carve that is placed in the world's px, and gives what remains. Each part keeps the tag, and
  /// moves on as that part of the whole did. In its world, the parts of its latest carve are live in its
  /// place. A fill, a malformed brush or a pose that is not finite gives `ErrorCode::invalid_argument`.
  Result<Breakage> carve(Engine& engine, const Edit& edit) const;

  /// Tells its world its `pose`, `motion` and `tag`, for the next save. It does nothing if the piece is not
  /// live, or if they are not finite.
  void report_place() const;

  /// Portable bytes with a version and a checksum. They hold the pose, the motion and the tag exactly.
  /// `samples` may have up to 16,777,216 values. docs/messages.md has the format. More, or an outline of over
  /// 2,097,152 px, give `ErrorCode::too_large`, and a pose or motion that is not finite
  /// `ErrorCode::invalid_argument`.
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
  friend struct detail::DebrisData;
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

/// What `Debris::carve` left.
struct Breakage {
  /// Its `changed` is in the px of the carved samples. If that is empty, the only part is the debris itself.
  EditReport report;
  std::vector<Debris> parts;
};

}  // namespace isohull
