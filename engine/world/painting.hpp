// Changes to the samples of one tile. Each returns the samples that may have changed.
#pragma once

#include <array>

#include "world/coverage.hpp"
#include "world/tile_data.hpp"

namespace isohull {

/// Checks that `samples` is a valid uint8 field, and `materials` another of the same size or no field at all.
Status require_bytes(const Field& samples, const Field& materials);

inline std::uint8_t byte_at(const Field& field, std::int64_t x, std::int64_t y) {
  return static_cast<const std::uint8_t*>(
      field.samples())[y * field.row_stride() + x * field.sample_stride()];
}

/// Copies the part of fields that are placed at `target` and lies in `square`, the samples of `planes`.
Range paste(const Field& samples, const Field& materials, Range target, Range square, TilePlanes& planes);

/// Applies one edit, tile by tile.
class Painter {
 public:
  /// The edit must be valid, and outlive this.
  Painter(const Layout& layout, const Edit& edit);

  const Coverage& coverage() const { return coverage_; }
  Range paint(Range square, TilePlanes& planes, EditReport& report) const;

 private:
  void note_change(std::size_t index, std::uint8_t value, TilePlanes& planes, EditReport& report) const;

  const Layout& layout_;
  const Edit& edit_;
  Coverage coverage_;
  /// By coverage: the sample that the brush leaves, unless the one there is already further the same way.
  std::array<std::uint8_t, 256> targets_{};
  bool raises_samples_;
  std::array<bool, 256> is_spared_{};
};

}  // namespace isohull
