// What the image decoders share.
#pragma once

#include <cstdio>

#include "geometry/buffer.hpp"
#include "isohull/io.hpp"

namespace isohull {

struct ImageData {
  int width = 0;
  int height = 0;
  /// Above 255, samples are 16 bits.
  unsigned max_value = 255;
  Channel channel = Channel::luma;
  Buffer<std::uint8_t> samples;
  /// The file itself if it is a PNG, for showing in colour.
  std::string png;

  /// Checks the size that a file claims, and takes it.
  Status set_size(std::uint64_t claimed_width, std::uint64_t claimed_height, const ImageOptions& options);
  std::size_t pixels() const { return static_cast<std::size_t>(width) * static_cast<std::size_t>(height); }
  bool is_deep() const { return max_value > 255; }
  std::size_t sample_bytes() const { return pixels() * (is_deep() ? 2 : 1); }

  template <class T>
  T* samples_as() {
    return reinterpret_cast<T*>(samples.data());
  }

  static const ImageData& of(const Image& image) { return *image.data_; }
};

/// Decodes `image.png`.
Status decode_png(const ImageOptions& options, ImageData& image);

/// The samples as a grey PNG, or nothing if libpng cannot write an image of that size.
std::string encode_png(const ImageData& image);

/// Reads a PGM file from just after its two-character signature.
Status decode_pgm(std::FILE* file, bool is_plain, const ImageOptions& options, ImageData& image);

}  // namespace isohull
