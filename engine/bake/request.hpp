#pragma once

#include "geometry/storage.hpp"
#include "isohull/engine.hpp"
#include "simd/kernels.hpp"
#include "simplify/douglas_peucker.hpp"
#include "trace/bit_plane.hpp"

namespace isohull {

/// One bake's input, already validated.
struct Request {
  /// Fills in the defaults that depend on the field and the mode.
  Request(const Kernels& chosen, const Field& samples, const Options& given);

  bool emits(Emit lists) const { return has(options.emit, lists); }
  /// Whether `min_area` removes a traced ring, which if so is counted.
  bool drops(std::span<const Vertex> ring, DropCount& dropped) const;

  const Kernels& kernels;
  Field field;
  Options options;
  SolidRule rule;
  Tolerance tolerance;
};

Status validate(const Field& field);

}  // namespace isohull
