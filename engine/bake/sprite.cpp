#include "isohull/engine.hpp"
#include "isohull/physics.hpp"

namespace isohull {

Result<BodyShapes> bake_sprite(const Field& field, const Field& materials, const SpriteOptions& options) {
  Options chosen = options.bake;
  chosen.emit = options.outline == BodyOutline::hull ? Emit::contours : Emit::polygons;
  chosen.per_tile = false;
  const Result<Geometry> geometry = bake(field, materials, chosen);
  if (!geometry) return geometry.status();
  return to_body(*geometry, options.outline, options.y_axis);
}

}  // namespace isohull
