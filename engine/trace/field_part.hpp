// Fields whose samples are not all in memory.
#pragma once

#include <cstdint>
#include <vector>

#include "isohull/field.hpp"
#include "isohull/point.hpp"

namespace isohull::detail {

/// The samples of a rectangle in a field of `width` x `height`. Any field converts to the part that is all of
/// it.
struct FieldPart {
  FieldPart() = default;
  FieldPart(const Field& whole) : samples(whole), width(whole.width()), height(whole.height()) {}

  Field samples;
  /// Where the first of `samples` is in the field.
  int left = 0;
  int top = 0;
  int width = 0;
  int height = 0;
};

/// A uint8 field that is drawn part by part as a bake needs it, so that its empty parts take no memory. Any
/// number of threads may draw at once.
class DrawnField {
 public:
  virtual ~DrawnField() = default;

  /// Draws an area of the field, row by row, into samples that are all 0.
  virtual void draw(Rect area, std::uint8_t* samples) const = 0;
  /// Every sample outside these areas is 0.
  virtual std::vector<Rect> used_areas() const = 0;
};

}  // namespace isohull::detail
