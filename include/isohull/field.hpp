/// @file
/// The input of a bake: a grid of samples that stays in the caller's memory.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>

namespace isohull {

/// The longest side of a field, in pixels.
inline constexpr int max_field_side = 1 << 22;

/// The type of a field's samples.
enum class SampleType { uint8, uint16, float32 };

/// The C++ types that a sample may have.
template <class T>
concept Sample = std::same_as<T, std::uint8_t> || std::same_as<T, std::uint16_t> || std::same_as<T, float>;

/// A borrowed view. Sample (x, y) is `samples[y * row_stride + x * sample_stride]` and sits at (x + 0.5, y +
/// 0.5) px, with y down. The samples must not change or go away while a call reads them. Nothing is checked
/// until a call takes the field.
class Field {
 public:
  /// A field of 0 x 0 samples. As an optional argument, it means none.
  Field() = default;

  /// Refers to `width` x `height` samples, of which `samples` is the top left one. Strides count samples, not
  /// bytes, and may be negative. A `row_stride` of 0 means rows without padding. The alpha of an RGBA buffer
  /// is `Field(pixels + 3, width, height, 4 * width, 4)`.
  template <Sample T>
  Field(const T* samples, int width, int height, std::ptrdiff_t row_stride = 0,
        std::ptrdiff_t sample_stride = 1)
      : samples_(samples),
        type_(std::same_as<T, float> ? SampleType::float32
              : sizeof(T) == 2       ? SampleType::uint16
                                     : SampleType::uint8),
        width_(width),
        height_(height),
        row_stride_(row_stride != 0 ? row_stride : width * sample_stride),
        sample_stride_(sample_stride) {}

  /// The same with a row stride that really is 0, so that every row is the first.
  Field with_first_row_repeated() const {
    Field repeated = *this;
    repeated.row_stride_ = 0;
    return repeated;
  }

  /// The same with a level of its own, which a bake or a world uses unless `Options::level` is set.
  Field with_level(double level) const {
    Field levelled = *this;
    levelled.level_ = level;
    return levelled;
  }

  /// Its own level, if it has one, as the field of an `Image` does.
  std::optional<double> level() const { return level_; }
  /// The top left sample.
  const void* samples() const { return samples_; }
  /// What `samples` points at.
  SampleType type() const { return type_; }
  /// In samples, and so in px.
  int width() const { return width_; }
  /// In samples, and so in px.
  int height() const { return height_; }
  /// From a sample to the one below it, in samples.
  std::ptrdiff_t row_stride() const { return row_stride_; }
  /// From a sample to the one on its right, in samples.
  std::ptrdiff_t sample_stride() const { return sample_stride_; }

 private:
  const void* samples_ = nullptr;
  SampleType type_ = SampleType::uint8;
  int width_ = 0;
  int height_ = 0;
  std::ptrdiff_t row_stride_ = 0;
  std::ptrdiff_t sample_stride_ = 1;
  std::optional<double> level_;
};

}  // namespace isohull
