#include "world/painting.hpp"

#include <cmath>

#include "bake/request.hpp"

namespace isohull {

Status require_bytes(const Field& samples, const Field& materials) {
  if (Status status = validate(samples); !status) return status;
  if (samples.type() != SampleType::uint8 || materials.type() != SampleType::uint8) {
    return {ErrorCode::invalid_argument, "a world takes only uint8 fields"};
  }
  if (materials.samples() != nullptr &&
      (materials.width() != samples.width() || materials.height() != samples.height())) {
    return {ErrorCode::invalid_argument, "the materials must have the size of the samples"};
  }
  return {};
}

Range paste(const Field& samples, const Field& materials, Range target, Range square, TilePlanes& planes) {
  const Range area = target & square;
  for (std::int64_t y = area.top; y < area.bottom; ++y) {
    for (std::int64_t x = area.left; x < area.right; ++x) {
      const std::size_t index = planes.index(x - square.left, y - square.top);
      planes.samples[index] = byte_at(samples, x - target.left, y - target.top);
      if (materials.samples() != nullptr)
        planes.set_material(index, byte_at(materials, x - target.left, y - target.top));
    }
  }
  return area;
}

Painter::Painter(const Layout& layout, const Edit& edit)
    : layout_(layout),
      edit_(edit),
      coverage_(edit.brush),
      raises_samples_((edit.operation == Edit::Operation::fill) != layout.options().shapes.invert) {
  // Each half of the coverage is stretched over its side of the level.
  const bool invert = layout.options().shapes.invert;
  const auto last_below =
      static_cast<int>(invert ? std::ceil(layout.level()) - 1 : std::floor(layout.level()));
  for (int covered = 0; covered < 256; ++covered) {
    const int rising = raises_samples_ ? covered : 255 - covered;
    const int sample =
        rising < 128 ? rising * last_below / 127 : last_below + 1 + (rising - 128) * (254 - last_below) / 127;
    targets_[static_cast<std::size_t>(covered)] = static_cast<std::uint8_t>(sample);
  }
  if (edit.operation == Edit::Operation::fill) return;
  for (const std::uint8_t material : edit.spared) is_spared_[material] = true;
}

Range Painter::paint(Range square, TilePlanes& planes, EditReport& report) const {
  const Range area = coverage_.reach() & square & layout_.samples();
  std::vector<std::uint8_t> covered(static_cast<std::size_t>(area.width()));
  Range changed;
  for (std::int64_t y = area.top; y < area.bottom; ++y) {
    coverage_.row(area.left, y, covered);
    const std::size_t start = planes.index(area.left - square.left, y - square.top);
    std::size_t first = covered.size();
    std::size_t end = 0;
    for (std::size_t i = 0; i < covered.size(); ++i) {
      const std::uint8_t old = planes.samples[start + i];
      const std::uint8_t target = targets_[covered[i]];
      if ((raises_samples_ ? target <= old : target >= old) || is_spared_[planes.material_at(start + i)])
        continue;
      note_change(start + i, target, planes, report);
      first = std::min(first, i);
      end = i + 1;
    }
    changed = changed | Range{area.left + static_cast<std::int64_t>(first), y,
                              area.left + static_cast<std::int64_t>(end), y + 1};
  }
  return changed;
}

inline void Painter::note_change(std::size_t index, std::uint8_t value, TilePlanes& planes,
                                 EditReport& report) const {
  const bool was_solid = layout_.is_solid(planes.samples[index]);
  planes.samples[index] = value;
  if (edit_.operation == Edit::Operation::fill) {
    if (was_solid) return;
    planes.set_material(index, edit_.material);
    report.added += layout_.is_solid(value) ? 1U : 0U;
  } else {
    report.removed[planes.material_at(index)] += was_solid && !layout_.is_solid(value) ? 1U : 0U;
    // So that a tile which has been dug out becomes uniform again.
    if (value == layout_.emptiest()) planes.set_material(index, 0);
  }
}

}  // namespace isohull
