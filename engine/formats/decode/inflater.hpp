// Inflates a zlib stream piece by piece. ISA-L does that four times as fast as zlib, but is not packaged for
// every system.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

namespace isohull::detail {

class Inflater {
 public:
  enum class Outcome { goes_on, ended, ended_with_wrong_checksum, corrupt };

  Inflater();
  Inflater(const Inflater&) = delete;
  Inflater& operator=(const Inflater&) = delete;
  ~Inflater();

  /// Goes on until either is used up, and takes what it used off the front of both. Each must be under 4 GiB.
  Outcome inflate(std::span<std::uint8_t>& input, std::span<std::uint8_t>& room);

 private:
  struct Stream;
  std::unique_ptr<Stream> stream_;
};

}  // namespace isohull::detail
