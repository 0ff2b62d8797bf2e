#include "tiles/bit_plane.hpp"

namespace isohull::detail {

void BitPlane::resize(Range area) {
  assert(!area.is_empty());
  const std::size_t words_per_row = (static_cast<std::size_t>(area.width()) + word_bits - 1) / word_bits;
  words_.resize(words_per_row * static_cast<std::size_t>(area.height()));
  words_per_row_ = words_per_row;
  area_ = area;
}

void BitPlane::reset(Range area) {
  resize(area);
  std::ranges::fill(words_, 0);
}

void BitPlane::classify(const Kernels& kernels, const Layout& layout, Range area, const std::uint8_t* first,
                        std::ptrdiff_t row_stride) {
  resize(area);
  const bool invert = layout.rule().invert;
  kernels.uint8.classify({first, row_stride, static_cast<std::size_t>(area.width()),
                          static_cast<std::size_t>(area.height()), words_.data(), words_per_row_},
                         static_cast<std::uint8_t>(layout.last_below() + (invert ? 1 : 0)), invert);
}

void BitPlane::set(Range samples) {
  if (samples.is_empty()) return;
  assert(area_.contains(samples));
  const auto first = static_cast<std::size_t>(samples.left - area_.left);
  const auto last = static_cast<std::size_t>(samples.right - area_.left - 1);
  for (std::int64_t y = samples.top; y < samples.bottom; ++y) {
    Word* words = row(y);
    Word mask = ~Word{0} << first % word_bits;
    for (std::size_t word = first / word_bits; word < last / word_bits; ++word) {
      words[word] |= mask;
      mask = ~Word{0};
    }
    words[last / word_bits] |= mask & ~Word{0} >> (word_bits - 1 - last % word_bits);
  }
}

void BitPlane::include(const BitPlane& other) {
  assert(area_.contains(other.area_));
  const auto column = static_cast<std::size_t>(other.area_.left - area_.left);
  const std::size_t shift = column % word_bits;
  for (std::int64_t y = other.area_.top; y < other.area_.bottom; ++y) {
    Word* to = row(y) + column / word_bits;
    const Word* from = other.row(y);
    Word carried = 0;
    for (std::size_t word = 0; word < other.words_per_row_; ++word) {
      to[word] |= from[word] << shift | carried;
      carried = shift == 0 ? 0 : from[word] >> (word_bits - shift);
    }
    if (carried != 0) to[other.words_per_row_] |= carried;
  }
}

void BitPlane::fill_between_flips() {
  const std::size_t unused_bits = words_per_row_ * word_bits - static_cast<std::size_t>(area_.width());
  for (std::int64_t y = area_.top; y < area_.bottom; ++y) {
    const std::span words(row(y), words_per_row_);
    Word side = 0;
    for (Word& word : words) {
      for (std::size_t shift = 1; shift < word_bits; shift *= 2) word ^= word << shift;
      word ^= side;
      side = Word{0} - (word >> (word_bits - 1));
    }
    words.back() &= ~Word{0} >> unused_bits;
  }
}

}  // namespace isohull::detail
