#include "trace/bit_plane.hpp"

#include <bit>
#include <cmath>
#include <limits>

namespace isohull {
namespace {

/// The sample value that, compared strictly, sorts samples as the level does. None if all are solid.
template <class T>
std::optional<T> threshold_for(SolidRule rule) {
  constexpr double most = std::numeric_limits<T>::max();
  if constexpr (std::is_same_v<T, float>) {
    constexpr float infinity = std::numeric_limits<float>::infinity();
    const auto nearest = static_cast<float>(std::clamp(rule.level, -most, most));
    if (rule.invert) return nearest < rule.level ? std::nextafter(nearest, infinity) : nearest;
    return nearest > rule.level ? std::nextafter(nearest, -infinity) : nearest;
  } else {
    if (rule.invert ? rule.level > most : rule.level < 0) return std::nullopt;
    const double level = std::clamp(rule.level, 0.0, most);
    const auto below = static_cast<T>(level);
    return rule.invert && below < level ? static_cast<T>(below + 1) : below;
  }
}

template <class T>
void classify_rows(const Kernels& kernels, const SampleRows<T>& rows, T threshold, bool invert) {
  if constexpr (std::is_same_v<T, std::uint8_t>) kernels.classify_uint8(rows, threshold, invert);
  if constexpr (std::is_same_v<T, std::uint16_t>) kernels.classify_uint16(rows, threshold, invert);
  if constexpr (std::is_same_v<T, float>) kernels.classify_float(rows, threshold, invert);
}

template <class T>
void mark_all_solid(const SampleRows<T>& rows) {
  for (std::size_t y = 0; y < rows.height; ++y) {
    std::uint64_t* bits = rows.bits + y * rows.words_per_row;
    std::fill_n(bits, rows.width / 64, ~std::uint64_t{0});
    if (rows.width % 64 != 0) bits[rows.width / 64] = (std::uint64_t{1} << rows.width % 64) - 1;
  }
}

template <class T>
void gather(const T* samples, std::ptrdiff_t stride, std::size_t count, T* adjacent) {
  const auto copy = [=](auto step) {
    for (std::size_t x = 0; x < count; ++x) adjacent[x] = samples[static_cast<std::ptrdiff_t>(x) * step];
  };
  // A constant stride lets the compiler vectorise the usual case, one channel of RGBA.
  stride == 4 ? copy(std::integral_constant<std::ptrdiff_t, 4>()) : copy(stride);
}

}  // namespace

void BitPlane::classify(const Kernels& kernels, const Field& field, SolidRule rule, CellRect cells) {
  cells_ = cells;
  switch (field.type()) {
    case SampleType::uint8:
      return classify_as<std::uint8_t>(kernels, field, rule);
    case SampleType::uint16:
      return classify_as<std::uint16_t>(kernels, field, rule);
    case SampleType::float32:
      return classify_as<float>(kernels, field, rule);
  }
}

template <class T>
void BitPlane::classify_as(const Kernels& kernels, const Field& field, SolidRule rule) {
  first_column_ = std::max(cells_.left, 0);
  const int first_row = std::max(cells_.top, 0);
  const auto width = static_cast<std::size_t>(std::min(cells_.right + 1, field.width()) - first_column_);
  const auto height = static_cast<std::size_t>(std::min(cells_.bottom + 1, field.height()) - first_row);
  words_per_row_ = 1 + (width + 63) / 64;

  const std::size_t rows = cell_rows() + 1;
  words_.resize(rows * words_per_row_ + 1);
  for (std::size_t row = 0; row <= rows; ++row) words_[row * words_per_row_] = 0;
  if (cells_.top < 0) std::fill_n(words_.begin(), words_per_row_, 0);
  if (cells_.bottom == field.height()) std::fill_n(&words_[cell_rows() * words_per_row_], words_per_row_, 0);

  const T* corner = static_cast<const T*>(field.samples()) + first_row * field.row_stride() +
                    first_column_ * field.sample_stride();
  const SampleRows<T> all{
      corner,        field.row_stride(), width, height, &words_[index(first_column_, first_row) / 64],
      words_per_row_};
  const std::optional<T> threshold = threshold_for<T>(rule);
  if (!threshold) return mark_all_solid(all);
  if (field.sample_stride() == 1) return classify_rows(kernels, all, *threshold, rule.invert);

  gathered_row_.resize(width * sizeof(T));
  T* adjacent = reinterpret_cast<T*>(gathered_row_.data());
  for (std::size_t y = 0; y < height; ++y) {
    gather(corner + static_cast<std::ptrdiff_t>(y) * all.stride, field.sample_stride(), width, adjacent);
    classify_rows<T>(kernels, {adjacent, 0, width, 1, all.bits + y * words_per_row_, 0}, *threshold,
                     rule.invert);
  }
}

std::optional<std::size_t> BitPlane::crossing_left_of(std::size_t cell, std::size_t row) const {
  // The crossing lies just after the nearest sample that differs from the cell's bottom left one.
  const std::uint64_t* below = words() + words_per_row_;
  const std::size_t first = index(cells_.left, cells_.top) + row * bits_per_row();
  const std::uint64_t same = is_solid(cell + bits_per_row()) ? ~std::uint64_t{0} : 0;
  std::size_t word = cell / 64;
  std::uint64_t different = (below[word] ^ same) & ((std::uint64_t{1} << cell % 64) - 1);
  while (different == 0 && word > first / 64) different = below[--word] ^ same;
  if (different == 0) return std::nullopt;
  const std::size_t found = word * 64 + 63 - static_cast<std::size_t>(std::countl_zero(different));
  return found >= first ? std::optional(found) : std::nullopt;
}

}  // namespace isohull
