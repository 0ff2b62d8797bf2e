#pragma once

#include "formats/decode/decoder.hpp"
#include "pixels/picture.hpp"
#include "platform/file.hpp"

namespace isohull::detail {

/// An SVG holds its picture as one text, and XML readers refuse those of over 10 MB.
inline constexpr std::size_t largest_embedded_png = 6'000'000;

/// An image file whose format has been told from its content.
class ImageFile final : public Picture {
 public:
  ImageFile(const std::filesystem::path& path, const ImageOptions& options);
  ImageFile(File file, std::string extension, const ImageOptions& options);

  /// The file's bytes if it is a PNG of at most so many, and else nothing. It ends the use of a decoder.
  std::string png_bytes(std::uint64_t most);

 private:
  using Opener = std::unique_ptr<Decoder> (*)(std::FILE*, const ImageOptions&);

  std::unique_ptr<Decoder> open(const ImageOptions& options) override;
  void copy_to_temporary_file(std::string_view start);
  std::optional<SampleType> raw_type();

  File file_;
  /// The .msk file in which GDAL may keep a TIFF's mask.
  std::optional<File> mask_;
  std::string extension_;
  Opener open_ = nullptr;
  std::optional<SampleType> raw_type_;
};

}  // namespace isohull::detail
