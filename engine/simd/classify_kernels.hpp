// Vector kernels over samples and bit planes. Included by vector_kernels.cpp only.
#pragma once

#include <type_traits>

#include "simd/kernels.hpp"
#include "simd/lanes.hpp"

namespace isohull {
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

template <class T>
void classify(const SampleRows<T>& given, T threshold, bool invert) {
  const SampleRows<T> rows = given;  // A copy cannot alias the words being written.
  const WordClassifier<T> classify_word(threshold, invert);
  const std::size_t whole_words = rows.width / 64;
  const std::size_t rest = rows.width % 64;
  // The processor's own prefetching starts afresh on every page, and cannot follow a tile's short rows.
  constexpr std::size_t bytes_ahead = 16384;
  const auto ahead =
      static_cast<std::uintptr_t>(rows.stride) * sizeof(T) * (bytes_ahead / (rows.width * sizeof(T)) + 1);
  T short_row[64] = {};
  for (std::size_t y = 0; y < rows.height; ++y) {
    const T* row = rows.samples + static_cast<std::ptrdiff_t>(y) * rows.stride;
    std::uint64_t* bits = rows.bits + y * rows.words_per_row;
    for (std::size_t word = 0; word < whole_words; ++word) {
      for (std::size_t line = 0; line < sizeof(T); ++line) {
        prefetch(reinterpret_cast<std::uintptr_t>(row + 64 * word) + 64 * line + ahead);
      }
      bits[word] = classify_word(row + 64 * word);
    }
    if (rest == 0) continue;
    // The samples are the caller's, so nothing past the row may be read.
    if (whole_words > 0) {
      bits[whole_words] = classify_word(row + rows.width - 64) >> (64 - rest);
    } else {
      std::memcpy(short_row, row, rest * sizeof(T));
      bits[0] = classify_word(short_row) & ((std::uint64_t{1} << rest) - 1);
    }
  }
}

inline void mark_changes(const std::uint64_t* bits, std::size_t count, std::uint64_t* changes) {
  std::size_t i = 0;
  for (; i + Words::size <= count; i += Words::size) {
    const Words here = load<std::uint64_t>(bits + i);
    (here ^ ((here >> 1) | (load<std::uint64_t>(bits + i + 1) << 63))).store_unaligned(changes + i);
  }
  for (; i < count; ++i) changes[i] = bits[i] ^ (bits[i] >> 1 | bits[i + 1] << 63);
}

inline Vertex* copy_flagged(const Vertex* points, const std::uint8_t* flags, std::size_t count, Vertex* out) {
  const WordClassifier<std::uint8_t> is_flagged(0, false);
  for (std::size_t start = 0; start < count; start += 64) {
    std::uint64_t bits = is_flagged(flags + start);
    if (count - start < 64) bits &= (std::uint64_t{1} << (count - start)) - 1;
    for (; bits != 0; bits &= bits - 1) *out++ = points[start + lowest_bit(bits)];
  }
  return out;
}

inline std::size_t find_nonzero(const std::uint64_t* words, std::size_t begin, std::size_t end) {
  using Halves = Lanes<std::int32_t>;  // SSE2 cannot compare 64-bit lanes.
  constexpr std::uint64_t all_lanes = (std::uint64_t{1} << Halves::size) - 1;
  for (; begin + Words::size <= end; begin += Words::size) {
    const std::uint64_t zero = lane_bits<std::int32_t>(load<std::int32_t>(words + begin) == Halves(0));
    if (zero != all_lanes) return begin + lowest_bit(~zero) / 2;
  }
  while (begin < end && words[begin] == 0) ++begin;
  return begin;
}

}  // namespace
}  // namespace isohull
