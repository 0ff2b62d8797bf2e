// Takes one channel out of decoded rows, so that a whole colour image is never held.
#pragma once

#include <cstdint>
#include <limits>

#include "io/image.hpp"

namespace isohull {

/// Some pixels of one row of the image: all of them, or those of one interlacing pass.
struct RowPart {
  std::size_t row;
  std::size_t first_column;
  std::size_t column_step;
  std::size_t count;
};

/// Pixels have `Channels` values of type T: grey, grey and alpha, RGB or RGBA.
template <class T, std::size_t Channels>
class ChannelPicker {
  static constexpr bool has_alpha = Channels % 2 == 0;
  static constexpr T opaque = std::numeric_limits<T>::max();

 public:
  ChannelPicker(Channel wanted, ImageData& image)
      : image_(image), is_undecided_(wanted == Channel::automatic && has_alpha) {
    image.channel = wanted == Channel::automatic ? Channel::luma : wanted;
    image.samples.resize(image.sample_bytes());
  }

  void take(const T* pixels, RowPart part) {
    if (is_undecided_ && !is_opaque(pixels, part.count)) {
      // Every pixel so far was opaque, so the alpha of the rows already taken is known.
      is_undecided_ = false;
      image_.channel = Channel::alpha;
      std::fill_n(image_.samples_as<T>(), rows_touched_ * width(), opaque);
    }
    rows_touched_ = std::max(rows_touched_, part.row + 1);
    if (image_.channel == Channel::alpha) {
      copy(pixels, part, [](const T* pixel) { return has_alpha ? pixel[Channels - 1] : opaque; });
    } else if constexpr (Channels < 3) {
      copy(pixels, part, [](const T* pixel) { return pixel[0]; });
    } else if (image_.channel == Channel::luma) {
      copy(pixels, part, [](const T* pixel) { return luma(pixel); });
    } else {
      const int offset = static_cast<int>(image_.channel) - static_cast<int>(Channel::red);
      copy(pixels, part, [offset](const T* pixel) { return pixel[offset]; });
    }
  }

 private:
  std::size_t width() const { return static_cast<std::size_t>(image_.width); }

  /// BT.601 weights in 65536ths. They sum to one, so grey keeps its value.
  static T luma(const T* rgb) {
    return static_cast<T>((rgb[0] * 19595U + rgb[1] * 38470U + rgb[2] * 7471U + 0x8000U) >> 16);
  }

  static bool is_opaque(const T* pixels, std::size_t count) {
    T all = opaque;
    for (std::size_t i = 0; i < count; ++i) all &= pixels[i * Channels + Channels - 1];
    return all == opaque;
  }

  template <class Pick>
  void copy(const T* pixels, RowPart part, const Pick& pick) {
    T* const out = image_.samples_as<T>() + part.row * width() + part.first_column;
    if (part.column_step == 1) {  // Kept apart so that the compiler vectorises it.
      for (std::size_t i = 0; i < part.count; ++i) out[i] = pick(pixels + i * Channels);
    } else {
      for (std::size_t i = 0; i < part.count; ++i) out[i * part.column_step] = pick(pixels + i * Channels);
    }
  }

  ImageData& image_;
  bool is_undecided_;
  std::size_t rows_touched_ = 0;
};

}  // namespace isohull
