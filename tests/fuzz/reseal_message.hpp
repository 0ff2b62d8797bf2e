#pragma once

#include <cstring>
#include <vector>

#include "geometry/digest.hpp"

namespace isohull::test {

/// Makes the checksum of a changed message right again, so that the change reaches the code behind it.
inline std::vector<std::byte> resealed_message(std::span<const std::byte> message) {
  std::vector<std::byte> bytes(message.begin(), message.end());
  if (bytes.size() < sizeof(std::uint32_t)) return bytes;
  const std::size_t checked = bytes.size() - sizeof(std::uint32_t);
  const auto sum = static_cast<std::uint32_t>(detail::digest(0, message.first(checked)));
  std::memcpy(&bytes[checked], &sum, sizeof(sum));
  return bytes;
}

}  // namespace isohull::test
