#include "ground_bodies.hpp"

#include <algorithm>
#include <utility>

namespace isohull::godot {
namespace {

// Constants of PhysicsServer2D.
constexpr int body_mode_static = 0;
constexpr int body_param_bounce = 0;
constexpr int body_param_friction = 1;
constexpr int body_state_transform = 0;

}  // namespace

void GroundBodies::place(GroundPlace place) {
  place_ = std::move(place);
  for (const auto& [handle, tile] : tiles_) {
    for (const Body& body : tile.bodies) put_in_place(tile, body);
  }
}

void GroundBodies::put_in_place(const TileBodies& tile, const Body& body) const {
  const auto [x, y, origin] = place_.to_global;
  const auto [across, down] = tile.position;
  const Meters corner{static_cast<float>(origin.x + x.x * across + y.x * down),
                      static_cast<float>(origin.y + x.y * across + y.y * down)};
  server_.call("body_set_state", body.rid, body_state_transform, Transform{x, y, corner});
  server_.call("body_set_collision_layer", body.rid, place_.layer);
  server_.call("body_set_collision_mask", body.rid, place_.mask);
  server_.call("body_attach_object_instance_id", body.rid, place_.owner);
  server_.call("body_set_space", body.rid, place_.space);
}

BodyHandle GroundBodies::create(Point position) {
  tiles_.emplace(next_tile_, TileBodies{position});
  return next_tile_++;
}

void GroundBodies::destroy(BodyHandle tile) {
  for (const Body& body : tiles_.at(tile).bodies) {
    server_.call("free_rid", body.rid);
    for (const Shape& shape : body.shapes) server_.call("free_rid", shape.rid);
  }
  tiles_.erase(tile);
  changed_.erase(tile);
  if (!tiles_.empty()) return;
  for (const Value& shape : std::exchange(spare_shapes_, {})) server_.call("free_rid", shape);
}

GroundBodies::Body& GroundBodies::body_for(TileBodies& tile, const ShapeSettings& settings) {
  for (Body& body : tile.bodies) {
    if (body.friction == settings.friction && body.bounce == settings.restitution) return body;
  }
  Body body{settings.friction, settings.restitution, server_.call("body_create")};
  // Once it is in a space, its mode cannot be set from a signal such as body_entered.
  server_.call("body_set_mode", body.rid, body_mode_static);
  server_.call("body_set_param", body.rid, body_param_friction, double{body.friction});
  server_.call("body_set_param", body.rid, body_param_bounce, double{body.bounce});
  put_in_place(tile, body);
  has_new_body_ = true;
  return tile.bodies.emplace_back(std::move(body));
}

ShapeHandle GroundBodies::add_shape(BodyHandle tile, const ShapeDefinition& polygon) {
  assert(polygon.kind == ShapeKind::polygon);
  Body& body = body_for(tiles_.at(tile), polygon.settings);
  if (spare_shapes_.empty()) spare_shapes_.push_back(server_.call("convex_polygon_shape_create"));
  Shape shape{next_shape_++, std::move(spare_shapes_.back())};
  spare_shapes_.pop_back();
  // Changing a shape that a body has would update all the body's shapes each time.
  server_.call("shape_set_data", shape.rid, polygon.points);
  const ShapeHandle handle = shape.handle;
  const auto vacant = std::ranges::find(body.shapes, no_handle, &Shape::handle);
  if (vacant == body.shapes.end()) {
    server_.call("body_add_shape", body.rid, shape.rid);
    body.shapes.push_back(std::move(shape));
  } else {
    server_.call("body_set_shape", body.rid, vacant - body.shapes.begin(), shape.rid);
    spare_shapes_.push_back(std::exchange(*vacant, std::move(shape)).rid);
  }
  changed_.insert(tile);
  return handle;
}

void GroundBodies::remove_shape(BodyHandle tile, ShapeHandle shape) {
  for (Body& body : tiles_.at(tile).bodies) {
    const auto found = std::ranges::find(body.shapes, shape, &Shape::handle);
    if (found != body.shapes.end()) found->handle = no_handle;
  }
  changed_.insert(tile);
}

void GroundBodies::remove_vacant_shapes(Body& body) {
  for (std::size_t index = body.shapes.size(); index-- > 0;) {
    if (body.shapes[index].handle != no_handle) continue;
    // Removing any but the last would take all later shapes out of the broad phase, and end their contacts.
    if (index + 1 < body.shapes.size()) {
      server_.call("body_set_shape", body.rid, index, body.shapes.back().rid);
      std::swap(body.shapes[index], body.shapes.back());
    }
    server_.call("body_remove_shape", body.rid, body.shapes.size() - 1);
    spare_shapes_.push_back(std::move(body.shapes.back().rid));
    body.shapes.pop_back();
  }
}

void GroundBodies::flush() {
  if (changed_.empty()) return;
  for (const BodyHandle tile : changed_) {
    for (Body& body : tiles_.at(tile).bodies) remove_vacant_shapes(body);
  }
  // An impulse does nothing to a static body, but the server first takes in all bodies' new shapes.
  server_.call("body_apply_torque_impulse", tiles_.at(*changed_.begin()).bodies.at(0).rid, 0.0);
  changed_.clear();
}

std::optional<std::vector<Value>> GroundBodies::take_new_list() {
  if (!std::exchange(has_new_body_, false)) return std::nullopt;
  std::vector<Value> rids;
  for (const auto& [handle, tile] : tiles_) {
    for (const Body& body : tile.bodies) rids.push_back(body.rid);
  }
  return rids;
}

std::vector<Value> GroundBodies::polygons() const {
  std::vector<Value> all;
  for (const auto& [handle, tile] : tiles_) {
    for (const Body& body : tile.bodies) {
      for (const Shape& shape : body.shapes)
        all.emplace_back(std::vector<Value>{tile.position, server_.call("shape_get_data", shape.rid)});
    }
  }
  return all;
}

}  // namespace isohull::godot
