// Forms of BMP that paint programs write and stb_image misreads or refuses, rewritten as ones that it reads.
#pragma once

#include <cstdint>
#include <cstring>
#include <string>

#include "geometry/failure.hpp"

namespace isohull::detail {

template <class T>
T field_of(std::string_view file, std::size_t at) {
  if (at + sizeof(T) > file.size()) fail(ErrorCode::corrupt, "the file is truncated");
  T value;
  std::memcpy(&value, &file[at], sizeof(T));
  return value;
}

template <class T>
void set_field(std::string& file, std::size_t at, T value) {
  std::memcpy(&file[at], &value, sizeof(T));
}

namespace bmp {

// Where the header's fields are.
inline constexpr std::size_t pixels_start = 10;
inline constexpr std::size_t header_size = 14;
inline constexpr std::size_t width = 18;
inline constexpr std::size_t height = 22;
inline constexpr std::size_t depth = 28;
inline constexpr std::size_t compression = 30;

/// With a header of 40 bytes or more, a whole palette or none, and no gap before the pixels.
inline std::string tidied(std::string_view file) {
  const std::size_t start = field_of<std::uint32_t>(file, pixels_start);
  const std::size_t header_end = header_size + std::size_t{field_of<std::uint32_t>(file, header_size)};
  if (start > file.size()) fail(ErrorCode::corrupt, "the file is truncated: the BMP ends early");
  const bool is_old = header_end == header_size + 12;
  constexpr std::size_t usual_header_end = header_size + 40;
  if (header_end > start || (!is_old && header_end < usual_header_end))
    fail(ErrorCode::corrupt, "corrupt BMP: its header has an unknown size");

  std::string tidy(file.substr(0, is_old ? width : header_end));
  std::string table(file.substr(header_end, start - header_end));
  if (is_old) {  // Its sizes have 16 bits, and its palette 3 bytes a colour.
    tidy.resize(usual_header_end);
    set_field<std::uint32_t>(tidy, header_size, 40);
    set_field<std::int32_t>(tidy, width, field_of<std::uint16_t>(file, width));
    set_field<std::int32_t>(tidy, height, field_of<std::uint16_t>(file, width + 2));
    set_field(tidy, height + 4, field_of<std::uint32_t>(file, width + 4));
    for (std::size_t at = 3; at < std::min<std::size_t>(table.size(), 1024); at += 4)
      table.insert(at, 1, '\0');
  }
  const bool has_masks = tidy.size() == usual_header_end && field_of<std::uint32_t>(tidy, compression) == 3;
  table.resize(field_of<std::uint16_t>(tidy, depth) <= 8 ? 1024 : has_masks ? 12 : 0);
  set_field(tidy, pixels_start, static_cast<std::uint32_t>(tidy.size() + table.size()));
  return tidy.append(table).append(file.substr(start));
}

inline bool has_runs(std::string_view file) {
  const auto method = field_of<std::uint32_t>(file, compression);
  return method == 1 || method == 2;
}

/// The same picture with a plain byte for each pixel. The file must be tidied, and its size checked.
inline std::string expand_runs(std::string_view file) {
  const std::size_t start = field_of<std::uint32_t>(file, pixels_start);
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
}  // namespace isohull::detail
