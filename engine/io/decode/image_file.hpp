#pragma once

#include "io/decode/decoder.hpp"
#include "io/file.hpp"

namespace isohull::detail {

/// An image file whose format has been told from its content. It can be decoded more than once.
class ImageFile {
 public:
  ImageFile(const std::filesystem::path& path, const ImageOptions& options);

  /// Ends the use of any earlier decoder.
  std::unique_ptr<Decoder> decode();
  /// The file's bytes if it is a PNG of at most so many, and else nothing. It too ends the use of a decoder.
  std::string png_bytes(std::uint64_t most);

 private:
  using Opener = std::unique_ptr<Decoder> (*)(std::FILE*, const ImageOptions&);

  void copy_to_temporary_file(std::string_view start);
  std::optional<SampleType> raw_type();

  ImageOptions options_;
  File file_;
  std::string extension_;
  Opener open_ = nullptr;
  std::optional<SampleType> raw_type_;
};

}  // namespace isohull::detail
