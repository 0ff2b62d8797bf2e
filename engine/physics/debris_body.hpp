// The dynamic body of a piece of debris, which can follow the piece through carves.
#pragma once

#include "geometry/failure.hpp"
#include "isohull/debris.hpp"
#include "isohull/physics_backend.hpp"

namespace isohull::detail {

/// What turns a piece into a body.
struct BodyRecipe {
  PhysicsBackend& physics;
  const Placement& placement;
  const MaterialTable& table;
  /// For all that the table does not say.
  ShapeSettings usual;
};

/// It does not own the body. Copies are cheap.
class DebrisBody {
 public:
  /// Makes the body at the pose of the debris, and with its motion. It throws if the debris has no polygons,
  /// or if the engine refuses.
  DebrisBody(const BodyRecipe& recipe, const Debris& debris);

  BodyHandle handle() const { return handle_; }
  /// In px: no part of the piece is further than this from the body's position, or from its centroid.
  double reach() const { return reach_; }

  /// Sets the pose and the motion of the debris from the body. Until the body moves, that is exactly the pose
  /// that it was given, so players who give it the same pose carve and stamp the same samples. Returns
  /// whether the body is enabled.
  bool read(const BodyRecipe& recipe, Debris& debris) const;
  /// The reverse.
  void move(const BodyRecipe& recipe, const Debris& debris);
  /// Replaces the polygons in which a carve's kept part differs. Returns whether there were any.
  bool reshape(const BodyRecipe& recipe, const Debris& kept);

 private:
  /// By the id of the polygon.
  using Shapes = std::vector<std::pair<std::uint64_t, ShapeHandle>>;

  /// From the body's position to the centroid, in the world's px.
  Point to_centroid(const Debris& debris) const;
  void note_pose(PhysicsBackend& physics, const Pose& pose);
  void add_motion(const BodyRecipe& recipe, const Debris& debris, const BodyMotion& to) const;

  BodyHandle handle_ = no_handle;
  /// The point of the samples that is at the body's position. A carve moves the centroid, but not this.
  Point pivot_;
  /// Of the debris. Reading it from there in every frame would miss the cache.
  Point centroid_;
  /// In px to a unit of the engine.
  double scale_;
  double reach_ = 0;
  /// The pose that it was last given, and where the engine then had the body.
  Pose given_pose_;
  BodyPlace given_place_;
  /// Sorted.
  std::shared_ptr<const Shapes> shapes_ = std::make_shared<Shapes>();
};

/// The pose of debris whose centroid is at the position of a body.
Pose to_pose(const BodyPlace& body, double pixels_per_unit, const Placement& placement);
/// The motion of debris whose centroid is `to_centroid` from the position of a body, in the world's px.
Motion to_motion(const BodyState& body, double pixels_per_unit, YAxis y_axis, Point to_centroid = {});

inline Status refused_body() {
  return {ErrorCode::invalid_argument, "the physics world does not exist, or is in the middle of a step"};
}

}  // namespace isohull::detail
