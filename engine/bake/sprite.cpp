#include "isohull/engine.hpp"
#include "isohull/physics.hpp"

namespace isohull {

namespace {

Options options_of_sprite(const SpriteOptions& options) {
  Options chosen = options.bake;
  chosen.emit = options.outline == BodyOutline::hull ? Emit::contours : Emit::polygons;
  chosen.per_tile = false;
  return chosen;
}

Result<BodyShapes> body_of_sprite(const Result<Geometry>& geometry, const SpriteOptions& options) {
  if (!geometry) return geometry.status();
  return to_body(*geometry, options.outline, options.y_axis);
}

}  // namespace

Result<BodyShapes> bake_sprite(const Field& field, const SpriteOptions& options) {
  return body_of_sprite(bake(field, options_of_sprite(options)), options);
}

Result<BodyShapes> bake_sprite_with_materials(const Field& field, const Field& materials,
                                              const SpriteOptions& options) {
  return body_of_sprite(bake_with_materials(field, materials, options_of_sprite(options)), options);
}

}  // namespace isohull
