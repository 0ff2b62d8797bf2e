#pragma once

#include "formats/decode/decoder.hpp"
#include "platform/file.hpp"

namespace isohull::detail {

/// An image file whose format has been told from its content. It can be decoded more than once.
class ImageFile {
 public:
  ImageFile(const std::filesystem::path& path, const ImageOptions& options);

  /// With the channel that they imply.
  const ImageOptions& options() const { return options_; }
  /// Applies all of the options but the level, and the choice among colours and alpha. It ends the use of any
  /// earlier decoder.
  std::unique_ptr<Decoder> decode();
  /// The same, applying only the crop.
  std::unique_ptr<Decoder> decode_as(Channel channel);
  /// The colour key as 0xRRGGBB, once it has been decoded.
  std::optional<std::uint32_t> key() const { return key_; }
  /// Upright and before the crop, once it has been decoded.
  Rect stored_size() const { return stored_size_; }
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
  Rect stored_size_;
  std::optional<std::uint32_t> key_;
};

/// Alpha says by itself what is empty, so it overrules a file's own no-data value, but not the caller's.
inline bool heeds_no_data(const ImageOptions& options, Channel taken) {
  return taken != Channel::alpha || options.no_data;
}

}  // namespace isohull::detail
