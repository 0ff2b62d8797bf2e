#pragma once

#include <optional>

#include "geometry/box2d_limits.hpp"
#include "geometry/storage.hpp"
#include "isohull/engine.hpp"
#include "simd/kernels.hpp"
#include "simplify/douglas_peucker.hpp"
#include "style/material_view.hpp"
#include "style/surroundings.hpp"
#include "trace/march.hpp"

namespace isohull::detail {

/// One bake's input, already validated.
struct Request {
  /// Fills in the defaults that depend on the field and the mode.
  Request(const Kernels& chosen, const Field& samples, const Options& given,
          const Field& given_materials = {});
  /// For a field that is drawn as it is needed. `field` then has a size but no samples.
  Request(const Kernels& chosen, const DrawnField& drawn, int width, int height, const Options& given);

  /// The samples at the corners of the cells. If they must be drawn first, they are kept in `memory`.
  FieldPart samples_of(CellRect cells, Buffer<std::uint8_t>& memory) const;
  /// Fits shapes for a body that they are at most `pixels` from, along each axis. Per tile, that is the tile.
  void fit_within(int pixels);
  /// How far `sharp` may put a corner from the traced outline.
  std::int64_t corner_reach() const {
    return keeps_every_corner ? units_per_pixel : tolerance.units + half_pixel;
  }
  bool is_drawn() const { return surroundings.drawn != nullptr; }
  bool emits(Emit lists) const { return has(options.emit, lists); }
  /// A small field is done before another thread could wake.
  bool is_worth_threads() const { return std::int64_t{field.width()} * field.height() >= 128 * 256; }
  Box field_area() const {
    return {{0, 0}, {field.width() * units_per_pixel, field.height() * units_per_pixel}};
  }
  /// Whether simplifying must keep more than the ends of floors.
  bool has_pins() const { return options.outline != OutlineStyle::smooth || options.with_materials; }
  /// Whether polygons and chains follow the pixels exactly. From about 50 px a metre, Box2D cannot take that.
  bool has_whole_pixels() const {
    return options.outline == OutlineStyle::blocky && (!limits || limits->shortest_edge() < half_pixel);
  }
  StraightRuns straight_runs() const {
    return options.with_materials ? StraightRuns::stay_whole : StraightRuns::may_be_shortened;
  }

  const Kernels& kernels;
  Field field;
  MaterialView materials;
  Options options;
  SolidRule rule;
  /// At first, just the field.
  Surroundings surroundings;
  Tolerance tolerance;
  std::optional<Box2dLimits> limits;
  /// What `fit_within` was given.
  int extent = 0;
  /// For samples that were made from square corners.
  bool keeps_every_corner = false;
};

Status validate(const Field& field);
Status validate_materials(const Field& materials, const Field& field);

}  // namespace isohull::detail
