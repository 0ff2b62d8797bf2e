// Comparing stretches of samples a word at a time.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>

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
  constexpr std::size_t word = sizeof(std::uint64_t);
  constexpr std::size_t block = 4 * word;
  // A stretch that has gone on so long is likely to be worth a call of `memcmp`.
  constexpr std::size_t long_stretch = 1024;
  std::size_t length = 0;
  for (; length + block <= most; length += block) {
    if (length == long_stretch) {
      while (length + 2 * long_stretch <= most && std::memcmp(a + length, b + length, long_stretch) == 0)
        length += long_stretch;
    }
    std::array<std::uint64_t, block / word> differences;
    std::uint64_t any = 0;
    for (std::size_t index = 0; index < differences.size(); ++index) {
      differences[index] = word_at(a + length + index * word) ^ word_at(b + length + index * word);
      any |= differences[index];
    }
    if (any == 0) continue;
    // Where it ends cannot be predicted, so that is found without a branch.
    std::size_t equal = 0;
    for (std::size_t index = differences.size(); index-- > 0;)
      equal = first_set_byte(differences[index]) + (differences[index] == 0 ? equal : 0);
    return length + equal;
  }
  for (; length + word <= most; length += word) {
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

/// The first index of a byte that is not 0, and the one after the last. They cross if there is none.
inline std::pair<std::int64_t, std::int64_t> extent_of_nonzero(std::span<const std::uint8_t> bytes) {
  const auto is_set = [](std::uint8_t byte) { return byte != 0; };
  return {std::find_if(bytes.begin(), bytes.end(), is_set) - bytes.begin(),
          bytes.rend() - std::find_if(bytes.rbegin(), bytes.rend(), is_set)};
}

}  // namespace isohull::detail
