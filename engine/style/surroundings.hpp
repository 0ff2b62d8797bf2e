#pragma once

#include "geometry/outlines.hpp"
#include "geometry/predicates.hpp"
#include "geometry/solid_rule.hpp"
#include "trace/survey.hpp"

namespace isohull::detail {

/// The samples that outlines were traced from, and at least one more beyond each seam. Samples are named by
/// their centres, in the outlines' coordinates.
struct Surroundings {
  Field samples;
  /// How many columns and rows of them come before the outlines' origin.
  int left = 0;
  int top = 0;
  SolidRule rule{};
  /// If this is set, it gives the samples, and `samples` gives only their size.
  const DrawnField* drawn = nullptr;

  double at(Vertex centre) const {
    const int x = pixel_holding(centre.x) + left;
    const int y = pixel_holding(centre.y) + top;
    if (drawn == nullptr || x < 0 || y < 0 || x >= samples.width() || y >= samples.height())
      return sample_at(samples, x, y);
    std::uint8_t sample = 0;
    drawn->draw({x, y, 1, 1}, &sample);
    return sample;
  }
  bool is_solid(Vertex centre) const { return rule.is_solid(at(centre)); }

  /// Where the outline passes between two neighbouring samples, of which one must be solid.
  Vertex crossing(Vertex centre, Vertex other) const {
    if (other.x < centre.x || other.y < centre.y) std::swap(centre, other);
    const int offset = rule.crossing_offset(at(centre), at(other));
    return centre + (centre.y == other.y ? Vertex{offset, 0} : Vertex{0, offset});
  }
};

}  // namespace isohull::detail
