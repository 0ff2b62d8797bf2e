// The static bodies of a terrain's tiles, in Godot's PhysicsServer2D.
#pragma once

#include <map>
#include <set>

#include "isohull/physics_backend.hpp"
#include "value.hpp"

namespace isohull::godot {

/// What all bodies of the ground share.
struct GroundPlace {
  /// It is not valid while the node is outside the tree.
  Value space = Value::empty(GDEXTENSION_VARIANT_TYPE_RID);
  /// From the world's px to Godot's global coordinates.
  Transform to_global{};
  std::int64_t layer = 0;
  std::int64_t mask = 0;
  /// The instance id of the node that collisions name.
  std::int64_t owner = 0;
};

/// Godot has one friction and one bounce for a whole body, so a tile has a body for each pair of them.
class GroundBodies {
 public:
  /// No node's instance id has the top bit.
  static bool is_tile(BodyHandle body) { return body >= first_tile; }

  void place(GroundPlace place);
  BodyHandle create(Point position);
  void destroy(BodyHandle tile);
  ShapeHandle add_shape(BodyHandle tile, const ShapeDefinition& polygon);
  /// It stays in its body until another takes its place there, or until `flush`.
  void remove_shape(BodyHandle tile, ShapeHandle shape);
  /// Completes the changes so far. Queries see them at once, and not only after the next step.
  void flush();

  /// The RIDs of all bodies, if one has been made since the last call.
  std::optional<std::vector<Value>> take_new_list();
  /// For each polygon, its tile's corner and its points from there.
  std::vector<Value> polygons() const;

 private:
  static constexpr BodyHandle first_tile = BodyHandle{1} << 63;

  struct Shape {
    /// It is `no_handle` once the shape is removed, and its place is vacant.
    ShapeHandle handle;
    Value rid;
  };
  struct Body {
    float friction;
    float bounce;
    Value rid;
    /// In the server's order.
    std::vector<Shape> shapes{};
  };
  struct TileBodies {
    Point position;
    std::vector<Body> bodies{};
  };

  Body& body_for(TileBodies& tile, const ShapeSettings& settings);
  void remove_vacant_shapes(Body& body);
  void put_in_place(const TileBodies& tile, const Body& body) const;

  Value server_ = Value::singleton("PhysicsServer2D");
  GroundPlace place_;
  std::map<BodyHandle, TileBodies> tiles_;
  BodyHandle next_tile_ = first_tile;
  ShapeHandle next_shape_ = 1;
  std::set<BodyHandle> changed_;
  /// No body has these. They go with the last tile.
  std::vector<Value> spare_shapes_;
  bool has_new_body_ = false;
};

}  // namespace isohull::godot
