#pragma once

#include "store/block.hpp"
#include "store/header.hpp"

namespace isohull::test {

/// Makes the checksums of a changed world file right again, so that the change reaches the code behind them.
inline std::string resealed(std::string file) {
  const auto number_at = [&](std::size_t at) {
    std::uint32_t number = 0;
    std::memcpy(&number, &file[at], sizeof(number));
    return number;
  };
  const auto seal_at = [&](std::size_t at, std::uint64_t sum) { std::memcpy(&file[at], &sum, sizeof(sum)); };
  const std::string_view bytes = file;
  if (file.size() >= detail::store::Root::size) seal_at(40, detail::store::checksum(0, bytes.substr(0, 40)));
  for (std::size_t at = detail::store::Root::size; at + detail::store::block_header_size <= file.size();) {
    const std::string_view payload = bytes.substr(at + detail::store::block_header_size, number_at(at + 4));
    seal_at(at + 12, detail::store::checksum(detail::store::checksum(0, bytes.substr(at, 12)), payload));
    at += detail::store::block_header_size + payload.size();
  }
  return file;
}

}  // namespace isohull::test
