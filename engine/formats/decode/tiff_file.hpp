// Connects libtiff to a file of ours.
#pragma once

#include <tiffio.h>

#include <array>
#include <span>

#include "formats/decode/decoder.hpp"

namespace isohull::detail {

/// An open file, whose errors become failures. Several may share one FILE.
class TiffFile {
 public:
  /// `directory` is where the picture is described. With 0 it is the first.
  TiffFile(std::FILE* file, Warnings& warnings, std::uint64_t directory = 0);
  TiffFile(const TiffFile&) = delete;
  TiffFile& operator=(const TiffFile&) = delete;

  TIFF* get() const { return tiff_.get(); }

  template <class T>
  T tag(std::uint32_t name, T otherwise = 0) const {
    TIFFGetFieldDefaulted(get(), name, &otherwise);
    return otherwise;
  }

  /// The values of a tag that libtiff may not know, or none if it is missing or has another type.
  template <class T>
  std::span<const T> list(std::uint32_t name, TIFFDataType type) const {
    const auto [values, count] = untyped_list(name, type);
    return {static_cast<const T*>(values), count};
  }

  /// Whether a sparse file has no bytes for this strip or tile.
  bool leaves_out(std::uint32_t number) const;

  /// Fails if zlib would reject this strip or tile. libtiff stops once it has its pixels, before the
  /// checksum.
  void check_deflated(std::uint32_t number);

  /// The directory of the first picture's mask, if it has one. It moves on from that picture.
  std::optional<std::uint64_t> find_mask() const;

  /// Also fails if libtiff has made up pixels, which it may do and still report success.
  void check(bool is_done) const;

 private:
  std::pair<const void*, std::size_t> untyped_list(std::uint32_t name, TIFFDataType type) const;
  void note(bool is_error, std::string_view module, const char* format, va_list values) noexcept;
  static tmsize_t on_read(thandle_t handle, void* out, tmsize_t count);
  static toff_t on_seek(thandle_t handle, toff_t offset, int origin);

  std::FILE* file_;
  Warnings& warnings_;
  std::uint64_t length_;
  std::uint64_t position_ = 0;
  std::optional<std::uint32_t> checked_last_;
  bool has_ended_early_ = false;
  bool has_lost_pixels_ = false;
  bool is_index_in_doubt_ = false;
  std::array<char, 256> error_{};
  std::unique_ptr<TIFF, void (*)(TIFF*)> tiff_{nullptr, TIFFClose};
};

}  // namespace isohull::detail
