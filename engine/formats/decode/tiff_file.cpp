#include "formats/decode/tiff_file.hpp"

#include <fmt/format.h>

#include <cstring>

#include "formats/decode/inflater.hpp"
#include "platform/file.hpp"

namespace isohull::detail {
namespace {

/// These decoders only warn when they skip or invent pixels.
bool tells_of_lost_pixels(std::string_view module, std::string_view warning) {
  return module.starts_with("Fax") || module.starts_with("PackBits") ||
         ((module == "JPEGLib" || module == "LibJpeg") &&
          (warning.starts_with("Corrupt JPEG") || warning.starts_with("Premature end")));
}

}  // namespace

TiffFile::TiffFile(std::FILE* file, Warnings& warnings, std::uint64_t directory)
    : file_(file), warnings_(warnings), length_(length_of(file)) {
  const std::unique_ptr<TIFFOpenOptions, void (*)(TIFFOpenOptions*)> options(TIFFOpenOptionsAlloc(),
                                                                             TIFFOpenOptionsFree);
  const auto on_error = [](TIFF*, void* self, const char*, const char* format, va_list values) {
    static_cast<TiffFile*>(self)->note(true, "", format, values);
    return 1;
  };
  const auto on_warning = [](TIFF*, void* self, const char* module, const char* format, va_list values) {
    static_cast<TiffFile*>(self)->note(false, module != nullptr ? module : "", format, values);
    return 1;
  };
  TIFFOpenOptionsSetErrorHandlerExtR(options.get(), on_error, this);
  TIFFOpenOptionsSetWarningHandlerExtR(options.get(), on_warning, this);
  tiff_.reset(TIFFClientOpenExt(
      "", "rm", this, on_read, [](thandle_t, void*, tmsize_t) { return tmsize_t{-1}; }, on_seek,
      [](thandle_t) { return 0; },
      [](thandle_t self) -> toff_t { return static_cast<TiffFile*>(self)->length_; }, nullptr, nullptr,
      options.get()));
  check(tiff_ != nullptr);
  if (directory != 0) check(TIFFSetSubDirectory(get(), directory) != 0);
}

void TiffFile::check_deflated(std::uint32_t number) {
  const auto compression = tag<std::uint16_t>(TIFFTAG_COMPRESSION);
  if (compression != COMPRESSION_ADOBE_DEFLATE && compression != COMPRESSION_DEFLATE) return;
  if (std::exchange(checked_last_, number) == number || leaves_out(number)) return;
  constexpr std::uint64_t block_size = 1 << 16;
  // Some programs pad a strip that the picture does not fill.
  constexpr std::uint64_t most_padding = 1 << 24;
  const std::uint64_t size = TIFFIsTiled(get()) != 0 ? TIFFTileSize64(get()) : TIFFStripSize64(get());
  std::uint64_t bytes_left = TIFFGetStrileByteCount(get(), number);
  seek(file_, TIFFGetStrileOffset(get(), number));

  Buffer<std::uint8_t> memory;
  memory.resize(2 * block_size);
  Inflater inflater;
  std::span<std::uint8_t> input;
  for (std::uint64_t inflated = 0; inflated <= size + most_padding;) {
    if (input.empty()) {
      input = {memory.data(), std::fread(memory.data(), 1, std::min(bytes_left, block_size), file_)};
      bytes_left -= input.size();
      if (tag<std::uint16_t>(TIFFTAG_FILLORDER) == FILLORDER_LSB2MSB)
        TIFFReverseBits(input.data(), std::ssize(input));
    }
    const bool is_starved = input.empty();
    std::span room(&memory[block_size], block_size);
    const Inflater::Outcome outcome = inflater.inflate(input, room);
    if (outcome == Inflater::Outcome::ended) return;
    if (outcome != Inflater::Outcome::goes_on || (is_starved && room.size() == block_size)) break;
    inflated += block_size - room.size();
  }
  fail(ErrorCode::corrupt,
       fmt::format("cannot decode this TIFF: the deflated data of strip or tile {} is damaged", number));
}

/// Overviews and their masks may come before it.
std::optional<std::uint64_t> TiffFile::find_mask() const {
  constexpr int most_directories = 64;
  for (int count = 0; count < most_directories && TIFFReadDirectory(get()) != 0; ++count) {
    const auto kind = tag<std::uint32_t>(TIFFTAG_SUBFILETYPE);
    if ((kind & FILETYPE_REDUCEDIMAGE) != 0) continue;
    if ((kind & FILETYPE_MASK) == 0) break;
    return TIFFCurrentDirOffset(get());
  }
  return std::nullopt;
}

void TiffFile::check(bool is_done) const {
  if (is_done && !has_lost_pixels_) return;
  if (has_ended_early_) require(short_read(file_, "the TIFF ends early"));
  fail(ErrorCode::corrupt, fmt::format("cannot decode this TIFF: {}", error_.data()));
}

/// libtiff fills up an index that is too short with zeros, which look the same.
bool TiffFile::leaves_out(std::uint32_t number) const {
  if (TIFFGetStrileOffset(get(), number) != 0 || TIFFGetStrileByteCount(get(), number) != 0) return false;
  if (is_index_in_doubt_)
    fail(ErrorCode::corrupt, "cannot decode this TIFF: its list of strips or tiles is too short");
  return true;
}

std::pair<const void*, std::size_t> TiffFile::untyped_list(std::uint32_t name, TIFFDataType type) const {
  const TIFFField* field = TIFFFindField(get(), name, type);
  void* values = nullptr;
  if (field == nullptr) return {};
  if (TIFFFieldPassCount(field) == 0) {
    if (type != TIFF_ASCII || TIFFGetField(get(), name, &values) == 0) return {};
    return {values, std::strlen(static_cast<const char*>(values))};
  }
  if (TIFFFieldReadCount(field) == TIFF_VARIABLE2) {
    std::uint32_t count = 0;
    TIFFGetField(get(), name, &count, &values);
    return {values, count};
  }
  std::uint16_t count = 0;
  TIFFGetField(get(), name, &count, &values);
  return {values, count};
}

/// An error while the file is being opened is about a tag, and matters only if opening fails.
void TiffFile::note(bool is_error, std::string_view module, const char* format, va_list values) noexcept {
  decltype(error_) text{};
  std::vsnprintf(text.data(), text.size(), format, values);
  const std::string_view message = text.data();
  const bool loses_pixels = tiff_ && (is_error || tells_of_lost_pixels(module, message));
  if ((is_error || loses_pixels) && !has_lost_pixels_) error_ = text;
  has_lost_pixels_ |= loses_pixels;
  is_index_in_doubt_ |= message.find("Offsets") != std::string_view::npos;
  if (!message.starts_with("Unknown field")) warnings_.add(message);
}

tmsize_t TiffFile::on_read(thandle_t handle, void* out, tmsize_t count) {
  TiffFile& self = *static_cast<TiffFile*>(handle);
  const Status status = guarded([&] { seek(self.file_, self.position_); });
  const std::size_t given = status ? std::fread(out, 1, static_cast<std::size_t>(count), self.file_) : 0;
  self.position_ += given;
  self.has_ended_early_ |= std::cmp_less(given, count);
  return static_cast<tmsize_t>(given);
}

toff_t TiffFile::on_seek(thandle_t handle, toff_t offset, int origin) {
  TiffFile& self = *static_cast<TiffFile*>(handle);
  if (origin == SEEK_CUR) offset += self.position_;
  if (origin == SEEK_END) offset += self.length_;
  self.position_ = offset;
  return offset;
}

}  // namespace isohull::detail
