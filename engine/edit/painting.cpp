#include "edit/painting.hpp"

#include <cmath>

#include "bake/request.hpp"

namespace isohull::detail {
namespace {

/// Rows are painted in whole runs of this many samples, which the compiler turns into vector instructions.
constexpr std::size_t paint_run = 16;

/// With this level, coverage already has the meaning of a sample.
constexpr int usual_last_below = 127;

void copy_row(const Field& field, std::int64_t x, std::int64_t y, std::span<std::uint8_t> out) {
  const std::ptrdiff_t step = field.sample_stride();
  const std::uint8_t* first =
      static_cast<const std::uint8_t*>(field.samples()) + y * field.row_stride() + x * step;
  if (step == 1) {
    std::copy_n(first, out.size(), out.begin());
  } else {
    for (std::ptrdiff_t i = 0; i < std::ssize(out); ++i) out[static_cast<std::size_t>(i)] = first[i * step];
  }
}

}  // namespace

Status check_bytes(const Field& samples, const Field& materials) {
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
  if (area.is_empty()) return area;
  const auto width = static_cast<std::size_t>(area.width());
  for (std::int64_t y = area.top; y < area.bottom; ++y) {
    const std::size_t start = planes.index(area.left - square.left, y - square.top);
    copy_row(samples, area.left - target.left, y - target.top,
             std::span(planes.samples).subspan(start, width));
    if (materials.samples() == nullptr) continue;
    copy_row(materials, area.left - target.left, y - target.top,
             planes.every_material().subspan(start, width));
  }
  return area;
}

void ChangedSamples::store_row(std::int64_t y, std::span<const std::uint8_t> row, std::uint8_t* samples) {
  assert(row.size() == columns_.size());
  std::uint8_t* const columns = columns_.data();
  std::uint8_t any = 0;
  for (std::size_t i = 0; i < row.size(); ++i) {
    const std::uint8_t value = row[i];
    const std::uint8_t difference = value ^ samples[i];
    samples[i] = value;
    columns[i] |= difference;
    any |= difference;
  }
  if (any != 0) rows_ = rows_ | Range::at(0, y);
}

Range ChangedSamples::bounds() const {
  const auto is_set = [](std::uint8_t bits) { return bits != 0; };
  return {left_ + (std::find_if(columns_.begin(), columns_.end(), is_set) - columns_.begin()), rows_.top,
          left_ + (columns_.rend() - std::find_if(columns_.rbegin(), columns_.rend(), is_set)), rows_.bottom};
}

Painter::Painter(const Layout& layout, const Edit& edit)
    : layout_(layout),
      edit_(edit),
      coverage_(edit.brush),
      raises_samples_((edit.operation == Edit::Operation::fill) != layout.options().shapes.invert),
      last_below_(layout.last_below()) {
  const int last_below = last_below_;
  if (edit.operation == Edit::Operation::carve) {
    for (const std::uint8_t material : edit.spare) is_spared_[material] = true;
  }
  if (last_below == usual_last_below) return;
  // Each half of the coverage is stretched over its side of the level.
  for (int covered = 0; covered < 256; ++covered) {
    const int rising = raises_samples_ ? covered : 255 - covered;
    const int sample =
        rising < 128 ? rising * last_below / 127 : last_below + 1 + (rising - 128) * (254 - last_below) / 127;
    stretched_[static_cast<std::size_t>(covered)] =
        static_cast<std::uint8_t>(raises_samples_ ? sample : 255 - sample);
  }
}

Range Painter::paint(Range square, TilePlanes& planes, EditReport& report) const {
  const Range area = coverage_.reach() & square & layout_.samples();
  if (area.is_empty()) return {};
  // A row is padded with samples that the brush does not cover.
  const auto covered = static_cast<std::size_t>(area.width());
  const std::size_t width =
      std::min((covered + paint_run - 1) / paint_run * paint_run, static_cast<std::size_t>(planes.size));
  const std::int64_t left = std::min(area.left, square.right - static_cast<std::int64_t>(width));
  std::vector<std::uint8_t> buffer(2 * width);
  const std::span strengths(buffer.data(), width);
  const std::span row(buffer.data() + width, width);

  const bool keeps_material =
      planes.materials.empty() && !is_spared_[planes.material] &&
      planes.material == (edit_.operation == Edit::Operation::fill ? edit_.material : 0);
  ChangedSamples changed({left, area.top, left + static_cast<std::int64_t>(width), area.bottom});
  for (std::int64_t y = area.top; y < area.bottom; ++y) {
    const std::size_t start = planes.index(left - square.left, y - square.top);
    const std::span samples = std::span(planes.samples).subspan(start, width);
    find_strengths(area.left, y, strengths.subspan(static_cast<std::size_t>(area.left - left), covered));
    blend(samples, strengths, row);
    if (keeps_material) {
      count_changes(samples, row, planes.material, report);
    } else {
      apply_materials(start, row, planes, report);
    }
    changed.store_row(y, row, samples.data());
  }
  return changed.bounds();
}

void Painter::find_strengths(std::int64_t x, std::int64_t y, std::span<std::uint8_t> out) const {
  coverage_.row(x, y, out);
  if (last_below_ == usual_last_below) return;
  for (std::uint8_t& value : out) value = stretched_[value];
}

void Painter::blend(std::span<const std::uint8_t> samples, std::span<const std::uint8_t> strengths,
                    std::span<std::uint8_t> row) const {
  const std::uint8_t flip = raises_samples_ ? 0 : 255;
  for (std::size_t i = 0; i < row.size(); ++i)
    row[i] = std::max<std::uint8_t>(samples[i] ^ flip, strengths[i]) ^ flip;
}

void Painter::count_changes(std::span<const std::uint8_t> samples, std::span<const std::uint8_t> row,
                            std::uint8_t material, EditReport& report) const {
  std::uint16_t count = 0;
  for (std::size_t i = 0; i < row.size(); ++i) {
    if ((samples[i] > last_below_) != (row[i] > last_below_)) ++count;
  }
  std::uint64_t& total = edit_.operation == Edit::Operation::fill ? report.added : report.removed[material];
  total += count;
}

void Painter::apply_materials(std::size_t start, std::span<std::uint8_t> row, TilePlanes& planes,
                              EditReport& report) const {
  const std::span<const std::uint8_t> samples = std::span(planes.samples).subspan(start, row.size());
  const std::span<std::uint8_t> materials = planes.every_material().subspan(start, row.size());
  for (std::size_t i = 0; i < row.size() && !edit_.spare.empty(); ++i) {
    if (is_spared_[materials[i]]) row[i] = samples[i];
  }
  count_changes_by_material(samples, row, materials, report);

  const bool is_fill = edit_.operation == Edit::Operation::fill;
  const auto [flip, last_empty] = layout_.solid_bytes();
  // What a carve empties becomes material 0, so that a tile which has been dug out is uniform again.
  const std::uint8_t new_material = is_fill ? edit_.material : 0;
  const std::span<const std::uint8_t> deciding = is_fill ? samples : row;
  const std::uint8_t most = is_fill ? last_empty : 0;
  for (std::size_t i = 0; i < row.size(); ++i) {
    const bool is_changed = row[i] != samples[i];
    const bool is_empty = static_cast<std::uint8_t>(deciding[i] ^ flip) <= most;
    const bool takes_it = is_changed & is_empty;
    const std::uint8_t old_material = materials[i];
    materials[i] = takes_it ? new_material : old_material;
  }
}

/// Mostly all that changes in a row is of one material.
void Painter::count_changes_by_material(std::span<const std::uint8_t> samples,
                                        std::span<const std::uint8_t> row,
                                        std::span<const std::uint8_t> materials, EditReport& report) const {
  // Masks and bits, because with conditions GCC leaves this loop scalar.
  std::uint8_t in_all = UINT8_MAX;
  std::uint8_t in_any = 0;
  const auto mask_if_above = [this](std::uint8_t sample) -> std::uint8_t {
    return sample > last_below_ ? UINT8_MAX : 0;
  };
  for (std::size_t i = 0; i < row.size(); ++i) {
    const std::uint8_t changes_side = mask_if_above(samples[i]) ^ mask_if_above(row[i]);
    in_all &= static_cast<std::uint8_t>(materials[i] | ~changes_side);
    in_any |= static_cast<std::uint8_t>(materials[i] & changes_side);
  }
  if ((in_any & ~in_all) == 0) return count_changes(samples, row, in_any, report);
  for (std::size_t first = 0, end = 0; first < row.size(); first = end) {
    while (end < row.size() && materials[end] == materials[first]) ++end;
    count_changes(samples.subspan(first, end - first), row.subspan(first, end - first), materials[first],
                  report);
  }
}

}  // namespace isohull::detail
