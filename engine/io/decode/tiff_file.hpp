// Connects libtiff to a file of ours.
#pragma once

#include <fmt/format.h>
#include <tiffio.h>

#include <array>

#include "geometry/failure.hpp"
#include "io/file.hpp"

namespace isohull::detail {

/// An open file, whose errors become failures.
class TiffFile {
 public:
  explicit TiffFile(std::FILE* file) : file_(file) {
    const std::unique_ptr<TIFFOpenOptions, void (*)(TIFFOpenOptions*)> options(TIFFOpenOptionsAlloc(),
                                                                               TIFFOpenOptionsFree);
    TIFFOpenOptionsSetErrorHandlerExtR(options.get(), on_error, this);
    TIFFOpenOptionsSetWarningHandlerExtR(
        options.get(), [](TIFF*, void*, const char*, const char*, va_list) { return 1; }, nullptr);
    tiff_.reset(TIFFClientOpenExt(
        "", "rm", this, on_read, [](thandle_t, void*, tmsize_t) { return tmsize_t{-1}; }, on_seek,
        [](thandle_t) { return 0; },
        [](thandle_t self) -> toff_t { return static_cast<TiffFile*>(self)->length_; }, nullptr, nullptr,
        options.get()));
    check(tiff_ != nullptr);
  }

  TIFF* get() const { return tiff_.get(); }

  template <class T>
  T tag(std::uint32_t name, T otherwise = 0) const {
    TIFFGetFieldDefaulted(get(), name, &otherwise);
    return otherwise;
  }

  void check(bool is_done) const {
    if (is_done) return;
    if (has_ended_early_) require(short_read(file_, "the TIFF ends early"));
    fail(ErrorCode::corrupt, fmt::format("cannot decode this TIFF: {}", error_.data()));
  }

 private:
  static int on_error(TIFF*, void* self, const char*, const char* format, va_list values) {
    auto& error = static_cast<TiffFile*>(self)->error_;
    std::vsnprintf(error.data(), error.size(), format, values);
    return 1;
  }

  static tmsize_t on_read(thandle_t handle, void* out, tmsize_t count) {
    TiffFile& self = *static_cast<TiffFile*>(handle);
    const auto given = static_cast<tmsize_t>(std::fread(out, 1, static_cast<std::size_t>(count), self.file_));
    self.has_ended_early_ |= given < count;
    return given;
  }

  static toff_t on_seek(thandle_t handle, toff_t offset, int origin) {
    const TiffFile& self = *static_cast<TiffFile*>(handle);
    const Status status = guarded([&] {
      offset += origin == SEEK_SET ? 0 : origin == SEEK_END ? self.length_ : position_in(self.file_);
      seek(self.file_, offset);
    });
    return status ? offset : ~toff_t{0};
  }

  std::FILE* file_;
  std::uint64_t length_ = length_of(file_);
  bool has_ended_early_ = false;
  std::array<char, 256> error_{};
  std::unique_ptr<TIFF, void (*)(TIFF*)> tiff_{nullptr, TIFFClose};
};

}  // namespace isohull::detail
