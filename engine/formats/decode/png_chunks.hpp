// The chunks of a PNG file from its first IDAT to its end. Each one's CRC is checked.
#pragma once

#include <array>
#include <cstdio>

#include "pixels/rows.hpp"

namespace isohull::detail {

[[noreturn]] inline void fail_as_corrupt_png(const std::string& cause) {
  fail(ErrorCode::corrupt, "corrupt PNG: " + cause);
}

class PngChunks {
 public:
  /// A chunk starts with its length and its name.
  static constexpr std::size_t header_size = 8;

  /// The first IDAT chunk's header is at `position`.
  PngChunks(std::FILE* file, std::uint64_t position);

  /// Gives the next compressed bytes, in the front of `room`. It fills that unless they have ended.
  std::span<std::uint8_t> read(std::span<std::uint8_t> room);
  /// Passes over the rest, up to and including IEND.
  void read_to_end(Warnings& warnings);

 private:
  std::string_view name() const { return {name_.data(), name_.size()}; }
  void read_exactly(void* out, std::size_t count);
  std::uint32_t read_number();
  void start_chunk();
  std::size_t read_content(std::span<std::uint8_t> room);
  bool ends_with_its_crc() { return read_number() == crc_; }

  std::FILE* file_;
  std::array<char, 4> name_{};
  std::uint32_t bytes_left_ = 0;
  std::uint32_t crc_ = 0;
};

}  // namespace isohull::detail
