// What the decoders of all image formats share. They throw a Failure for a file that they cannot read.
#pragma once

#include <cstdio>

#include "isohull/io.hpp"
#include "pixels/rows.hpp"

namespace isohull::detail {

/// For a format that this build cannot read.
[[noreturn]] inline void fail_without_library(const std::string& format, const std::string& library) {
  fail(ErrorCode::unsupported,
       "reading " + format + " needs " + library + ", and isohull was built without it");
}

// Each takes a file that can seek, from its start. Asked for `Channel::index`, one with a palette gives the
// indices in place of the colours.

std::unique_ptr<Decoder> open_png(std::FILE* file, const ImageOptions& options);
std::unique_ptr<Decoder> open_netpbm(std::FILE* file, const ImageOptions& options);
std::unique_ptr<Decoder> open_jpeg(std::FILE* file, const ImageOptions& options);
std::unique_ptr<Decoder> open_tiff(std::FILE* file, const ImageOptions& options);
std::unique_ptr<Decoder> open_bmp(std::FILE* file, const ImageOptions& options);
std::unique_ptr<Decoder> open_tga(std::FILE* file, const ImageOptions& options);
std::unique_ptr<Decoder> open_gif(std::FILE* file, const ImageOptions& options);
std::unique_ptr<Decoder> open_webp(std::FILE* file, const ImageOptions& options);
std::unique_ptr<Decoder> open_qoi(std::FILE* file, const ImageOptions& options);
std::unique_ptr<Decoder> open_exr(std::FILE* file, const ImageOptions& options);
std::unique_ptr<Decoder> open_npy(std::FILE* file, const ImageOptions& options);
std::unique_ptr<Decoder> open_hgt(std::FILE* file, const ImageOptions& options);
std::unique_ptr<Decoder> open_raw(std::FILE* file, SampleType type, const ImageOptions& options);

}  // namespace isohull::detail
