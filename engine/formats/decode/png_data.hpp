// The inflated bytes of a PNG's rows. libdeflate is the fastest inflater, but needs room for all of them, and
// does not say what is wrong with a stream. So large and irregular files are inflated in strips.
#pragma once

#include "formats/decode/png_chunks.hpp"

namespace isohull::detail {

class PngData {
 public:
  /// The first IDAT chunk's header is at `position`, and the rows take `size` bytes.
  PngData(std::FILE* file, std::uint64_t position, std::uint64_t size, Warnings& warnings);
  PngData(const PngData&) = delete;
  PngData& operator=(const PngData&) = delete;
  ~PngData();

  /// The next bytes, valid until the next call. Taking the last ones checks the rest of the file.
  const std::uint8_t* take(std::size_t count);

 private:
  class Whole;
  class Strips;

  std::unique_ptr<Whole> whole_;
  std::unique_ptr<Strips> strips_;
};

}  // namespace isohull::detail
