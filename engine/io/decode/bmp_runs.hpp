// Run-length encoded BMP, which paint programs write for palette images and stb_image does not read.
#pragma once

#include <cstdint>
#include <cstring>
#include <string>

#include "geometry/failure.hpp"

namespace isohull {

template <class T>
T field_of(std::string_view file, std::size_t at) {
  if (at + sizeof(T) > file.size()) fail(ErrorCode::corrupt, "the file is truncated");
  T value;
  std::memcpy(&value, &file[at], sizeof(T));
  return value;
}

namespace bmp {

// Where the header's fields are.
inline constexpr std::size_t pixels_start = 10;
inline constexpr std::size_t header_size = 14;
inline constexpr std::size_t width = 18;
inline constexpr std::size_t height = 22;
inline constexpr std::size_t depth = 28;
inline constexpr std::size_t compression = 30;

inline bool has_runs(std::string_view file) {
  const auto method = field_of<std::uint32_t>(file, compression);
  return method == 1 || method == 2;
}

/// The same picture with a plain byte for each pixel. Its size must have been checked.
inline std::string expand_runs(std::string_view file) {
  const std::size_t start = field_of<std::uint32_t>(file, pixels_start);
  if (start < compression + 4 || start > file.size())
    fail(ErrorCode::corrupt, "corrupt BMP: it has no pixels");
  const bool has_nibbles = field_of<std::uint32_t>(file, compression) == 2;
  const auto rows = static_cast<std::size_t>(std::abs(field_of<std::int32_t>(file, height)));
  const auto stride = static_cast<std::size_t>(std::abs(field_of<std::int32_t>(file, width)) + 3) / 4 * 4;
  std::string plain(file.substr(0, start));
  plain[depth] = 8;
  plain[compression] = 0;

  std::size_t at = start;
  std::size_t x = 0;
  std::size_t y = 0;
  const auto next = [&]() -> std::size_t { return field_of<std::uint8_t>(file, at++); };
  const auto put = [&](std::size_t byte, std::size_t index) {
    plain.resize(start + (y + 1) * stride);
    const std::size_t value = !has_nibbles ? byte : index % 2 == 0 ? byte >> 4 : byte & 15;
    if (x < stride) plain[start + y * stride + x++] = static_cast<char>(value);
  };
  enum Escape : std::size_t { end_of_row, end_of_picture, jump };
  while (y < rows) {
    const std::size_t repeats = next();
    const std::size_t code = next();
    if (repeats > 0) {
      for (std::size_t i = 0; i < repeats; ++i) put(code, i);
    } else if (code == jump) {
      x += next();
      y += next();
    } else if (code < jump) {
      x = 0;
      y = code == end_of_row ? y + 1 : rows;
    } else {  // That many pixels follow, padded to an even number of bytes.
      for (std::size_t i = 0, byte = 0; i < code; ++i)
        put(byte = has_nibbles && i % 2 == 1 ? byte : next(), i);
      at += (at - start) % 2;
    }
  }
  plain.resize(start + rows * stride);
  return plain;
}

}  // namespace bmp
}  // namespace isohull
