// What the formats share whose libraries decode a file whole, to RGBA.
#pragma once

#include <cstring>

#include "formats/decode/decoder.hpp"

namespace isohull::detail {

/// A little-endian field of a header.
template <class T>
T field_of(std::string_view file, std::size_t at) {
  if (at + sizeof(T) > file.size()) fail(ErrorCode::corrupt, "the file is truncated");
  T value;
  std::memcpy(&value, &file[at], sizeof(T));
  return value;
}

/// Call it before a library allocates and fills the picture that a header claims.
inline void check_claim(std::int64_t width, std::int64_t height, std::size_t most_pixels,
                        const ImageOptions& options) {
  PixelForm form;
  form.set_size(static_cast<std::uint64_t>(std::abs(width)), static_cast<std::uint64_t>(std::abs(height)),
                options);
  const std::size_t pixels = form.columns() * form.rows();
  if (pixels >= 1U << 29)
    fail(ErrorCode::too_large, "a picture in this format must be under 536,870,912 pixels; use PNG or TIFF");
  if (pixels > most_pixels) fail(ErrorCode::corrupt, "the file is truncated: it is too short for its size");
}

/// Gives the rows of a picture that is already decoded.
class HeldDecoder final : public Decoder {
 public:
  HeldDecoder(const PixelForm& form, std::shared_ptr<const void> pixels) : pixels_(std::move(pixels)) {
    form_ = form;
  }

 private:
  const void* decode_row(std::size_t row) override {
    return static_cast<const std::uint8_t*>(pixels_.get()) + row * form_.row_bytes();
  }

  std::shared_ptr<const void> pixels_;
};

}  // namespace isohull::detail
