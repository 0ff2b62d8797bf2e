// One bit for each sample of a rectangle, for work on whole runs of solid ground.
#pragma once

#include <bit>

#include "geometry/buffer.hpp"
#include "simd/kernels.hpp"
#include "tiles/layout.hpp"

namespace isohull::detail {

class BitPlane {
 public:
  Range area() const { return area_; }

  /// Covers `area`, with no bit set.
  void reset(Range area);
  /// Covers `area`, with the bits of the solid samples set. `first` is the sample at its corner.
  void classify(const Kernels& kernels, const Layout& layout, Range area, const std::uint8_t* first,
                std::ptrdiff_t row_stride);

  // What these are given must lie inside the area.

  void set(Range samples);
  /// Sets the bits that are set in `other`.
  void include(const BitPlane& other);
  void flip(std::int64_t x, std::int64_t y) {
    const auto column = static_cast<std::size_t>(x - area_.left);
    row(y)[column / word_bits] ^= Word{1} << column % word_bits;
  }
  /// Takes each set bit as a change of side, and leaves set what lies inside. Each row starts outside.
  void fill_between_flips();

  /// Calls `visit(begin, end)` on the runs of set bits in a row, from the left.
  template <class Visit>
  void for_each_run(std::int64_t y, const Visit& visit) const {
    const Word* words = row(y);
    std::int64_t begin = 0;
    Word is_inside = 0;
    for (std::size_t word = 0; word < words_per_row_; ++word) {
      for (Word ends = words[word] ^ (words[word] << 1 | is_inside); ends != 0; ends &= ends - 1) {
        const std::int64_t x =
            area_.left + static_cast<std::int64_t>(word * word_bits) + std::countr_zero(ends);
        if (is_inside != 0) visit(begin, x);
        begin = x;
        is_inside ^= 1;
      }
    }
    if (is_inside != 0) visit(begin, area_.right);
  }

 private:
  using Word = std::uint64_t;
  static constexpr std::size_t word_bits = 64;

  void resize(Range area);
  std::size_t start_of(std::int64_t y) const {
    return static_cast<std::size_t>(y - area_.top) * words_per_row_;
  }
  Word* row(std::int64_t y) { return &words_[start_of(y)]; }
  const Word* row(std::int64_t y) const { return &words_[start_of(y)]; }

  Range area_;
  std::size_t words_per_row_ = 0;
  /// Lowest bit first. Those after the end of a row are 0.
  Buffer<Word> words_;
};

}  // namespace isohull::detail
