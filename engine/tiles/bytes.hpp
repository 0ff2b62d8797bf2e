// The numbers of world files and messages: fixed-size ones, which are little-endian like every CPU that we
// run on, and LEB128 varints.
#pragma once

#include <cstring>
#include <string>
#include <string_view>
#include <vector>

#include "geometry/digest.hpp"
#include "geometry/failure.hpp"

namespace isohull::detail::wire {

/// For a world file.
[[noreturn]] inline void fail_naming_salvage(const std::string& file_name, const std::string& problem) {
  fail(ErrorCode::corrupt,
       file_name + ": " + problem + "; isohull salvage recovers all that can still be read");
}

[[noreturn]] inline void fail_as_damaged(const std::string& file_name, const std::string& problem) {
  fail_naming_salvage(file_name, "the file is damaged: " + problem);
}

inline std::uint64_t checksum(std::uint64_t seed, std::string_view bytes) {
  return digest(seed, std::as_bytes(std::span(bytes)));
}

template <class T>
std::string_view as_text(std::span<const T> values) {
  return {reinterpret_cast<const char*>(values.data()), values.size_bytes()};
}

inline std::vector<std::byte> copy_of_bytes(std::string_view text) {
  const std::span bytes = std::as_bytes(std::span(text));
  return {bytes.begin(), bytes.end()};
}

template <class... Values>
void put(std::string& out, const Values&... values) {
  (out.append(reinterpret_cast<const char*>(&values), sizeof(Values)), ...);
}

inline void put_varint(std::string& out, std::uint64_t value) {
  for (; value >= 128; value >>= 7) out.push_back(static_cast<char>(value | 128));
  out.push_back(static_cast<char>(value));
}

/// A varint size, and the bytes.
inline void put_sized(std::string& out, std::string_view bytes) {
  put_varint(out, bytes.size());
  out += bytes;
}

/// Zigzag: 0, -1, 1, -2 and so on.
inline void put_signed(std::string& out, std::int64_t value) {
  put_varint(out, static_cast<std::uint64_t>(value) << 1 ^ static_cast<std::uint64_t>(value >> 63));
}

/// Throws rather than read past the end.
class Reader {
 public:
  /// `part` says what the bytes are, for messages.
  Reader(std::string_view bytes, const std::string& file_name, const char* part)
      : unread_(bytes), file_name_(&file_name), part_(part) {}
  /// For bytes that are not from a file.
  Reader(std::string_view bytes, const char* part) : unread_(bytes), part_(part) {}

  /// Reads other bytes, and reports their faults in the same words.
  Reader over(std::string_view bytes) const {
    Reader other = *this;
    other.unread_ = bytes;
    return other;
  }

  void expect(bool is_right) const {
    if (is_right) return;
    const std::string problem = std::string(part_) + " is malformed";
    if (file_name_ != nullptr) fail_as_damaged(*file_name_, problem);
    fail(ErrorCode::corrupt, problem);
  }
  std::size_t left() const { return unread_.size(); }

  std::string_view take(std::uint64_t size) {
    expect(size <= left());
    const std::string_view taken = unread_.substr(0, static_cast<std::size_t>(size));
    unread_.remove_prefix(taken.size());
    return taken;
  }
  std::string_view take_sized() { return take(varint()); }
  /// A varint that is a size or an index.
  std::size_t count(std::size_t most) { return static_cast<std::size_t>(varint(most)); }

  template <class... Values>
  void get(Values&... values) {
    (std::memcpy(&values, take(sizeof(Values)).data(), sizeof(Values)), ...);
  }

  std::uint64_t varint(std::uint64_t most = UINT64_MAX) {
    std::uint64_t value = 0;
    std::uint8_t byte = 128;
    for (int shift = 0; byte >= 128; shift += 7) {
      expect(shift < 64);
      get(byte);
      value |= std::uint64_t{byte & 127U} << shift;
    }
    expect(value <= most);
    return value;
  }

  std::int64_t signed_varint() {
    const std::uint64_t value = varint(UINT32_MAX);
    return static_cast<std::int64_t>(value >> 1) ^ -static_cast<std::int64_t>(value & 1);
  }

 private:
  std::string_view unread_;
  const std::string* file_name_ = nullptr;
  const char* part_;
};

}  // namespace isohull::detail::wire
