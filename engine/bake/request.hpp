#pragma once

#include <optional>

#include "geometry/box2d_limits.hpp"
#include "geometry/storage.hpp"
#include "isohull/engine.hpp"
#include "simd/kernels.hpp"
#include "simplify/douglas_peucker.hpp"

namespace isohull::detail {

/// One bake's input, already validated.
struct Request {
  /// Fills in the defaults that depend on the field and the mode.
  Request(const Kernels& chosen, const Field& samples, const Options& given,
          const Field& given_materials = {});

  bool emits(Emit lists) const { return has(options.emit, lists); }
  /// A small field is done before another thread could wake.
  bool is_worth_threads() const { return std::int64_t{field.width()} * field.height() >= 128 * 256; }
  Box field_area() const {
    return {{0, 0}, {field.width() * units_per_pixel, field.height() * units_per_pixel}};
  }
  /// Whether `min_area` removes a traced path. If it is set, `twice_areas` gets the path's entry for
  /// `count_small_rings`. Any rule here must also drop all the rings inside one that it drops.
  bool drops(std::span<const Vertex> path, Buffer<std::int64_t>& twice_areas) const;

  const Kernels& kernels;
  Field field;
  /// Has no samples if all is material 0.
  Field materials;
  Options options;
  SolidRule rule;
  Tolerance tolerance;
  std::optional<Box2dLimits> limits;
};

Status validate(const Field& field);
Status validate_materials(const Field& materials, const Field& field);

}  // namespace isohull::detail
