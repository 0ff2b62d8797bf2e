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
  last_below_ = static_cast<std::uint8_t>(last_below);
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
  std::vector<std::uint8_t> row(static_cast<std::size_t>(area.width()));
  Range changed;
  for (std::int64_t y = area.top; y < area.bottom; ++y) {
    const std::size_t start = planes.index(area.left - square.left, y - square.top);
    const std::span samples = std::span(planes.samples).subspan(start, row.size());
    coverage_.row(area.left, y, row);
    blend(samples, row);
    const bool keeps_material =
        planes.materials.empty() && !is_spared_[planes.material] &&
        planes.material == (edit_.operation == Edit::Operation::fill ? edit_.material : 0);
    keeps_material ? count_changes(samples, row, planes.material, report)
                   : apply_materials(start, row, planes, report);

    const std::int64_t first = std::mismatch(row.begin(), row.end(), samples.begin()).first - row.begin();
    if (first == area.width()) continue;
    const std::int64_t end = row.rend() - std::mismatch(row.rbegin(), row.rend(), samples.rbegin()).first;
    changed = changed | Range{area.left + first, y, area.left + end, y + 1};
    std::ranges::copy(row, samples.begin());
  }
  return changed;
}

void Painter::blend(std::span<const std::uint8_t> samples, std::span<std::uint8_t> row) const {
  for (std::uint8_t& value : row) value = targets_[value];
  if (raises_samples_) {
    for (std::size_t i = 0; i < row.size(); ++i) row[i] = std::max(row[i], samples[i]);
  } else {
    for (std::size_t i = 0; i < row.size(); ++i) row[i] = std::min(row[i], samples[i]);
  }
}

void Painter::count_changes(std::span<const std::uint8_t> samples, std::span<const std::uint8_t> row,
                            std::uint8_t material, EditReport& report) const {
  std::uint16_t count = 0;
  for (std::size_t i = 0; i < row.size(); ++i) {
    if ((samples[i] > last_below_) != (row[i] > last_below_)) ++count;
  }
  (edit_.operation == Edit::Operation::fill ? report.added : report.removed[material]) += count;
}

void Painter::apply_materials(std::size_t start, std::span<std::uint8_t> row, TilePlanes& planes,
                              EditReport& report) const {
  for (std::size_t i = 0; i < row.size(); ++i) {
    const std::uint8_t old = planes.samples[start + i];
    const std::uint8_t material = planes.material_at(start + i);
    if (is_spared_[material]) row[i] = old;
    if (row[i] == old) continue;
    count_changes({&old, 1}, row.subspan(i, 1), material, report);
    if (edit_.operation == Edit::Operation::fill && !layout_.is_solid(old))
      planes.set_material(start + i, edit_.material);
    // So that a tile which has been dug out becomes uniform again.
    if (row[i] == layout_.emptiest()) planes.set_material(start + i, 0);
  }
}

}  // namespace isohull
