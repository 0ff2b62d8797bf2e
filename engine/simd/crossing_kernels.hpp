// The vector kernel that places crossings between samples. Included by vector_kernels.cpp only.
//
// It repeats the arithmetic of SolidRule step for step, in doubles. None of those steps can be fused.
#pragma once

#include <type_traits>

#include "simd/index_lists.hpp"
#include "simd/kernels.hpp"

namespace isohull::detail {
namespace {

/// Takes a block of passages through passes that each do one thing to all of them. The loops over lanes are
/// plain, because the compiler converts between widths better than xsimd 8.1 can.
template <class T>
class ExitPlacer {
 public:
  static constexpr std::uint32_t block = 256;

  explicit ExitPlacer(const SampleWindow<T>& window) : window_(window) {}

  /// Returns whether all exits are midpoints.
  bool place(Passage* passages, std::uint32_t count, Vertex* exits) {
    part_saddles(passages, count);
    find_edges(passages, count);
    fetch_samples(count);
    if constexpr (std::is_same_v<T, std::uint8_t>) {
      if (is_level_coarse()) return interpolate<float>(passages, count, exits);
    }
    return interpolate<double>(passages, count, exits);
  }

 private:
  /// Holds any sample, and fills a lane.
  using Value = std::conditional_t<std::is_same_v<T, float>, float, std::int32_t>;

  static std::size_t padded(std::size_t count) { return (count + int_lanes - 1) / int_lanes * int_lanes; }
  static std::int32_t column_of(Passage some) { return static_cast<std::int32_t>(passage::column(some)); }
  static std::int32_t row_of(Passage some) { return static_cast<std::int32_t>(passage::row(some)); }

  /// A saddle has no corner outside the field.
  void part_saddles(Passage* passages, std::uint32_t count) const {
    std::uint32_t saddles[block + list_slack];
    std::uint32_t* end = saddles;
    const Ints flag(static_cast<std::int32_t>(passage::saddle_flag));
    for (std::uint32_t start = 0; start < count; start += int_lanes) {
      end = append_lanes((load<std::int32_t>(passages + start) & flag) == flag, count - start, start, end);
    }
    for (const std::uint32_t* saddle = saddles; saddle != end; ++saddle) {
      const Passage first = passages[*saddle];
      const T* top = window_.samples + (row_of(first) - window_.top) * window_.stride +
                     (column_of(first) - window_.left);
      const T* bottom = top + window_.stride;
      using Sum = std::conditional_t<std::is_same_v<T, float>, double, std::int32_t>;
      const double sum = (Sum{top[0]} + Sum{bottom[1]}) + (Sum{top[1]} + Sum{bottom[0]});
      const bool joins = window_.rule.joins_saddle(sum);
      const Passage parting = passage::saddle_parting(first) * (joins ? 0 : 1);
      passages[*saddle] ^= parting;
      passages[*saddle + 1] ^= parting;
    }
  }

  /// An edge that leads out of the field gets one and the same sample at both ends.
  void find_edges(const Passage* passages, std::uint32_t count) {
    const auto width = static_cast<std::uint32_t>(window_.right - window_.left + 1);
    const auto height = static_cast<std::uint32_t>(window_.bottom - window_.top + 1);
    const auto left = static_cast<std::uint32_t>(window_.left);
    const auto top = static_cast<std::uint32_t>(window_.top);
    const auto stride = static_cast<std::uint32_t>(window_.stride);
    const Vertex origin = window_.origin;
    const std::size_t padded_count = padded(count);
    for (std::size_t i = 0; i < padded_count; ++i) {
      const std::uint32_t exit = passages[i] & passage::heading_mask;
      const std::uint32_t column = passage::column(passages[i]) + (exit == rightward ? 1 : 0);
      const std::uint32_t row = passage::row(passages[i]) + (exit == downward ? 1 : 0);
      const std::uint32_t is_level = passages[i] & 1;
      const bool is_inside = (column - left < width - is_level) & (row - top < height - 1 + is_level);
      const std::uint32_t inside = is_inside ? ~0U : 0;
      const std::uint32_t start = (row - top) * stride + column - left;
      start_offsets_[i] = static_cast<std::int32_t>(start & inside);
      end_offsets_[i] = static_cast<std::int32_t>((start + (is_level != 0 ? 1 : stride)) & inside);
      start_x_[i] = static_cast<std::uint32_t>(origin.x) + column * units_per_pixel;
      start_y_[i] = static_cast<std::uint32_t>(origin.y) + row * units_per_pixel;
    }
  }

  /// Single loads, because gather instructions are slow on many CPUs, and read past a narrow sample.
  void fetch_samples(std::uint32_t count) {
    const T* samples = window_.samples;
#if defined(__GNUC__)
#pragma GCC unroll 4
#endif
    for (std::size_t i = 0; i < count; ++i) {
      starts_[i] = samples[start_offsets_[i]];
      ends_[i] = samples[end_offsets_[i]];
      keep_scalar();
    }
    store(Ints(0), starts_ + count);
    store(Ints(0), ends_ + count);
  }

  /// With such a level and 8-bit samples, a crossing is a fraction with a denominator of up to 510. Floats
  /// round that to the same whole number as doubles.
  bool is_level_coarse() const {
    const double units = window_.rule.level * units_per_pixel;
    return fabs(units) <= 256 * units_per_pixel && units == static_cast<std::int32_t>(units);
  }

  template <class Real>
  bool interpolate(const Passage* passages, std::uint32_t count, Vertex* __restrict exits) const {
    constexpr std::int32_t middle = units_per_pixel / 2;
    const auto level = static_cast<Real>(window_.rule.level);
    std::int32_t off_middle = 0;
    const std::size_t padded_count = padded(count);
    for (std::size_t i = 0; i < padded_count; ++i) {
      const auto start = static_cast<Real>(starts_[i]);
      const Real rise = static_cast<Real>(ends_[i]) - start;
      const Real rounded_up = units_per_pixel * (level - start) / rise + Real{0.5};
      bool has_slope = rise != 0;
      if constexpr (std::is_same_v<T, float>) has_slope &= rise - rise == 0;  // False unless it is finite.
      auto offset = static_cast<std::int32_t>(has_slope ? rounded_up : middle);
      offset = offset < 1 ? 1 : offset;
      offset = offset > units_per_pixel - 1 ? units_per_pixel - 1 : offset;
      off_middle |= offset ^ middle;
      const std::int32_t along_x = offset & -static_cast<std::int32_t>(passages[i] & 1);
      exits[i].x = static_cast<std::int32_t>(start_x_[i] + static_cast<std::uint32_t>(along_x));
      exits[i].y = static_cast<std::int32_t>(start_y_[i] + static_cast<std::uint32_t>(offset - along_x));
    }
    return off_middle == 0;
  }

  SampleWindow<T> window_;
  // For each passage, the left or upper sample of the edge by which it leaves, and the other.
  alignas(64) std::int32_t start_offsets_[block];
  alignas(64) std::int32_t end_offsets_[block];
  alignas(64) std::uint32_t start_x_[block];
  alignas(64) std::uint32_t start_y_[block];
  alignas(64) Value starts_[block + int_lanes];
  alignas(64) Value ends_[block + int_lanes];
};

template <class T>
bool place_exits(const SampleWindow<T>& window, Passage* passages, std::size_t count, Vertex* exits) {
  ExitPlacer<T> placer(window);
  constexpr std::size_t block = ExitPlacer<T>::block;
  bool are_midpoints = true;
  for (std::size_t start = 0; start < count; start += block) {
    const auto size = static_cast<std::uint32_t>(count - start < block ? count - start : block);
    are_midpoints &= placer.place(passages + start, size, exits + start);
  }
  return are_midpoints;
}

}  // namespace
}  // namespace isohull::detail
