#include "edit/painting.hpp"

#include <cstring>
#include <numeric>

#include "bake/request.hpp"
#include "tiles/equal_bytes.hpp"

namespace isohull::detail {
namespace {

/// Rows are painted in whole runs of this many samples, which the compiler turns into vector instructions.
constexpr std::size_t paint_run = 16;

/// Strengths are found for a band of rows at a time, which stays in the first cache.
constexpr std::size_t largest_band = std::size_t{2} * largest_tile;
/// Its rows are counted in bytes.
constexpr std::size_t tallest_band = UINT8_MAX;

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

using Lanes = std::array<std::uint8_t, paint_run>;

/// What happened in each column of a strip.
struct StripChanges {
  Range bounds(std::int64_t left, std::int64_t top, std::int64_t rows) const {
    const auto [begin, end] = extent_of_nonzero(ends);
    return {left + begin, top + rows - std::ranges::max(ends_from_below), left + end,
            top + std::ranges::max(ends)};
  }

  /// The row after the last that changed, or 0.
  Lanes ends{};
  /// The same, if rows are counted upwards.
  Lanes ends_from_below{};
  /// How many samples crossed the level.
  Lanes crossings{};
};

/// Going down a strip that is one register wide, all that is learnt stays in registers.
StripChanges paint_strip(std::uint8_t* samples, std::size_t sample_stride, const std::uint8_t* strengths,
                         std::size_t strength_stride, std::uint8_t rows, std::uint8_t flip,
                         std::uint8_t last_below) {
  Lanes ends{};
  Lanes ends_from_below{};
  Lanes crossings{};
  Lanes end{};
  Lanes end_from_below;
  end_from_below.fill(rows);
  for (std::size_t y = 0; y < rows; ++y) {
    Lanes row;
    Lanes strength;
    std::memcpy(row.data(), samples + y * sample_stride, paint_run);
    std::memcpy(strength.data(), strengths + y * strength_stride, paint_run);
    for (std::size_t lane = 0; lane < row.size(); ++lane) {
      const std::uint8_t old = row[lane];
      const std::uint8_t value = std::max<std::uint8_t>(old ^ flip, strength[lane]) ^ flip;
      const std::uint8_t if_changed = value != old ? UINT8_MAX : 0;
      const std::uint8_t was_above = old > last_below ? 1 : 0;
      const std::uint8_t is_above = value > last_below ? 1 : 0;
      row[lane] = value;
      ends[lane] = std::max<std::uint8_t>(ends[lane], ++end[lane] & if_changed);
      ends_from_below[lane] =
          std::max<std::uint8_t>(ends_from_below[lane], end_from_below[lane]-- & if_changed);
      crossings[lane] += was_above ^ is_above;
    }
    std::memcpy(samples + y * sample_stride, row.data(), paint_run);
  }
  return {ends, ends_from_below, crossings};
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
  assert(row.size() == width_);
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
  const auto [begin, end] = extent_of_nonzero(std::span(columns_).first(width_));
  return {left_ + begin, rows_.top, left_ + end, rows_.bottom};
}

Painter::Painter(const Layout& layout, const Edit& edit, StateBefore state_before)
    : layout_(layout),
      edit_(edit),
      coverage_(edit.brush),
      raises_samples_((edit.operation == Edit::Operation::fill) != layout.options().shapes.invert),
      last_below_(layout.last_below()),
      state_before_(std::move(state_before)) {
  if (Hardness::matters_to(edit)) hardness_.emplace(layout, edit);
  const int last_below = last_below_;
  if (edit.operation != Edit::Operation::fill) {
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

bool Painter::changes_only_samples(const TilePlanes& planes) const {
  return planes.materials.empty() && !is_spared_[planes.material] &&
         planes.material == (edit_.operation == Edit::Operation::fill ? edit_.material : 0) &&
         static_cast<std::size_t>(planes.size) >= paint_run;
}

Range Painter::paint(Range square, TilePlanes& planes, EditReport& report) const {
  const Range area = coverage_.reach() & square & layout_.samples();
  if (area.is_empty()) return {};
  if (edit_.operation == Edit::Operation::paint) return paint_colour(area, square, planes);
  if (involves_layers(planes)) return paint_with_layers(area, square, planes, report);
  return paint_ground(area, square, planes, report, nullptr);
}

Range Painter::paint_ground(Range area, Range square, TilePlanes& planes, EditReport& report,
                            const std::uint8_t* given) const {
  // A row is padded with samples that the brush does not cover.
  const auto covered = static_cast<std::size_t>(area.width());
  const std::size_t width =
      std::min((covered + paint_run - 1) / paint_run * paint_run, static_cast<std::size_t>(planes.size));
  const std::int64_t left = std::min(area.left, square.right - static_cast<std::int64_t>(width));
  std::array<std::uint8_t, largest_band> strengths;
  const auto rows = static_cast<std::int64_t>(std::min(largest_band / width, tallest_band));
  Range changed;
  for (std::int64_t top = area.top; top < area.bottom; top += rows) {
    const Band band{{left, top, left + static_cast<std::int64_t>(width), std::min(top + rows, area.bottom)},
                    planes.index(left - square.left, top - square.top),
                    strengths.data()};
    if (given == nullptr) {
      find_strengths(band.area & area, band);
    } else {
      std::fill_n(band.strengths, band.area.count(), 0);
      for (std::int64_t y = 0; y < band.area.height(); ++y, given += covered)
        std::copy_n(given, covered, band.strengths + y * band.area.width() + (area.left - left));
    }
    changed = changed | (changes_only_samples(planes) ? paint_samples(band, planes, report)
                                                      : paint_with_materials(band, planes, report));
  }
  return changed;
}

void Painter::find_strengths(Range covered, const Band& band) const {
  const std::span all(band.strengths, static_cast<std::size_t>(band.area.count()));
  std::ranges::fill(all, 0);
  coverage_.fill(covered, band.strengths + (covered.left - band.area.left),
                 static_cast<std::size_t>(band.area.width()));
  if (last_below_ == usual_last_below) return;
  for (std::uint8_t& value : all) value = stretched_[value];
}

/// The last strip may overlap the one before, which does no harm: painting twice is as painting once.
Range Painter::paint_samples(const Band& band, TilePlanes& planes, EditReport& report) const {
  const auto width = static_cast<std::size_t>(band.area.width());
  const auto rows = static_cast<std::uint8_t>(band.area.height());
  std::uint64_t& total =
      edit_.operation == Edit::Operation::fill ? report.added : report.removed[planes.material];
  Range changed;
  for (std::size_t next = 0; next < width; next += paint_run) {
    const std::size_t first = std::min(next, width - paint_run);
    const StripChanges strip =
        paint_strip(&planes.samples[band.start + first], static_cast<std::size_t>(planes.size),
                    band.strengths + first, width, rows, raises_samples_ ? 0 : UINT8_MAX, last_below_);
    total += std::accumulate(strip.crossings.begin(), strip.crossings.end(), 0U);
    changed = changed | strip.bounds(band.area.left + static_cast<std::int64_t>(first), band.area.top, rows);
  }
  return changed;
}

Range Painter::paint_with_materials(const Band& band, TilePlanes& planes, EditReport& report) const {
  const auto width = static_cast<std::size_t>(band.area.width());
  std::array<std::uint8_t, largest_tile> room;
  const std::span row(room.data(), width);
  ChangedSamples changed(band.area);
  for (std::int64_t y = 0; y < band.area.height(); ++y) {
    const std::size_t start = band.start + planes.index(0, y);
    blend({&planes.samples[start], width}, {band.strengths + y * band.area.width(), width}, row);
    apply_materials(start, row, planes, report);
    changed.store_row(band.area.top + y, row, &planes.samples[start]);
  }
  return changed.bounds();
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
