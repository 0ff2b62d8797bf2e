// Comparing stretches of samples a word at a time.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

namespace isohull::detail {

/// Eight bytes, the first lowest.
inline std::uint64_t word_at(const std::uint8_t* bytes) {
  std::uint64_t word = 0;
  std::memcpy(&word, bytes, sizeof(word));
  return word;
}

/// The place of the first byte that is not 0, or 8.
inline std::size_t first_set_byte(std::uint64_t word) {
  constexpr std::size_t byte_bits = 8;
  return static_cast<std::size_t>(std::countr_zero(word)) / byte_bits;
}

/// How many bytes from the start are the same in both, up to `most`.
inline std::size_t equal_length(const std::uint8_t* a, const std::uint8_t* b, std::size_t most) {
  // After a block of equal words, the stretch is likely to be long enough for `memcmp` to be quicker.
  constexpr std::size_t block = 256;
  std::size_t length = 0;
  for (; length + sizeof(std::uint64_t) <= most; length += sizeof(std::uint64_t)) {
    if (length == block) {
      while (length + 2 * block <= most && std::memcmp(a + length, b + length, block) == 0) length += block;
    }
    const std::uint64_t difference = word_at(a + length) ^ word_at(b + length);
    if (difference != 0) return length + first_set_byte(difference);
  }
  while (length < most && a[length] == b[length]) ++length;
  return length;
}

/// How many bytes from the start are `value`, up to `most`.
inline std::size_t repeat_length(const std::uint8_t* bytes, std::uint8_t value, std::size_t most) {
  return most == 0 || bytes[0] != value ? 0 : 1 + equal_length(bytes, bytes + 1, most - 1);
}

}  // namespace isohull::detail
