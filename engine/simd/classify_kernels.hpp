// Vector kernels that sort samples into a bit plane. Included by vector_kernels.cpp only.
#pragma once

#include <type_traits>

#include "geometry/prefetch.hpp"
#include "simd/kernels.hpp"
#include "simd/lanes.hpp"

namespace isohull::detail {
namespace {

/// Classifies 64 samples. One XOR turns every case into a signed greater-than, the only comparison that all
/// instruction sets have: it moves unsigned samples to the signed range, and reverses the order to invert.
template <class T>
class WordClassifier {
  static constexpr bool is_float = std::is_same_v<T, float>;
  using Bits = std::conditional_t<is_float, std::int32_t,
                                  std::conditional_t<sizeof(T) == 1, std::int8_t, std::int16_t>>;
  using Compared = std::conditional_t<is_float, float, Bits>;

 public:
  WordClassifier(T threshold, bool invert)
      : flip_(flip_for(invert)), threshold_(flipped(Lanes<Bits>(same_bits<Bits>(threshold)))) {}

  std::uint64_t operator()(const T* samples) const {
    std::uint64_t word = 0;
    for (std::size_t lane = 0; lane < 64; lane += Lanes<Bits>::size) {
      word |= lane_bits<Compared>(flipped(load<Bits>(samples + lane)) > threshold_) << lane;
    }
    return word;
  }

 private:
  static Bits flip_for(bool invert) {
    constexpr auto sign = static_cast<Bits>(1U << (8 * sizeof(Bits) - 1));
    if (is_float) return invert ? sign : Bits{0};
    return invert ? static_cast<Bits>(~sign) : sign;
  }
  Lanes<Compared> flipped(Lanes<Bits> bits) const { return same_bits<Lanes<Compared>>(bits ^ flip_); }

  Lanes<Bits> flip_;
  Lanes<Compared> threshold_;
};

/// Classifies `Count` rows side by side: row `first`, and others `gap` rows apart.
template <std::size_t Count, class T>
ISOHULL_ALWAYS_INLINE void classify_rows(const SampleRows<T>& rows, const WordClassifier<T>& classify_word,
                                         std::size_t first, std::size_t gap) {
  const auto samples_of = [&](std::size_t turn) {
    return rows.samples + static_cast<std::ptrdiff_t>(first + turn * gap) * rows.stride;
  };
  const auto bits_of = [&](std::size_t turn) {
    return rows.bits + (first + turn * gap) * rows.words_per_row;
  };
  const std::size_t whole_words = rows.width / 64;
  for (std::size_t word = 0; word < whole_words; ++word) {
    for (std::size_t turn = 0; turn < Count; ++turn) {
      bits_of(turn)[word] = classify_word(samples_of(turn) + 64 * word);
    }
  }
  const std::size_t rest = rows.width % 64;
  if (rest == 0) return;
  // The samples are the caller's, so nothing past the row may be read.
  for (std::size_t turn = 0; turn < Count; ++turn) {
    bits_of(turn)[whole_words] = classify_word(samples_of(turn) + rows.width - 64) >> (64 - rest);
  }
}

template <class T>
void classify_narrow_rows(const SampleRows<T>& rows, const WordClassifier<T>& classify_word) {
  T padded[64] = {};
  for (std::size_t y = 0; y < rows.height; ++y) {
    const T* samples = rows.samples + static_cast<std::ptrdiff_t>(y) * rows.stride;
    // Where rows follow one another with no gap, what lies past this one is the caller's too.
    const bool can_read_on =
        rows.stride == static_cast<std::ptrdiff_t>(rows.width) && (rows.height - y) * rows.width >= 64;
    if (!can_read_on) std::memcpy(padded, samples, rows.width * sizeof(T));
    rows.bits[y * rows.words_per_row] = classify_word(can_read_on ? samples : padded) & low_bits(rows.width);
  }
}

/// A small field is over before the processor's own prefetching gets going. The next sprite is often close
/// behind.
template <class T>
void prefetch_what_follows(const SampleRows<T>& rows) {
  constexpr std::size_t cache_line = 64;
  if (rows.stride != static_cast<std::ptrdiff_t>(rows.width)) return;
  const std::size_t size = rows.height * rows.width * sizeof(T);
  const std::uintptr_t end = reinterpret_cast<std::uintptr_t>(rows.samples) + size;
  for (std::size_t offset = 0; offset < size; offset += cache_line) {
    prefetch(same_bits<const void*>(end + offset));
  }
}

template <class T>
void classify(const SampleRows<T>& given, T threshold, bool invert) {
  const SampleRows<T> rows = given;  // A copy cannot alias the words being written.
  const WordClassifier<T> classify_word(threshold, invert);
  if (rows.width < 64) return classify_narrow_rows(rows, classify_word);
  constexpr std::size_t streams = sample_streams;
  constexpr std::size_t shortest_stream = 4096;
  const bool is_worth_streams = rows.height * rows.width * sizeof(T) >= streams * shortest_stream;
  const std::size_t part = is_worth_streams ? rows.height / streams : 0;
  for (std::size_t y = 0; y < part; ++y) classify_rows<streams>(rows, classify_word, y, part);
  for (std::size_t y = streams * part; y < rows.height; ++y) classify_rows<1>(rows, classify_word, y, 0);
  if (!is_worth_streams) prefetch_what_follows(rows);
}

}  // namespace
}  // namespace isohull::detail
