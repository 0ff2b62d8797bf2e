#pragma once

#include "formats/decode/image_file.hpp"
#include "pixels/channels.hpp"
#include "pixels/image.hpp"

namespace isohull::detail {

/// An image as `Image::to_bytes` gives it, but a row at a time. Its failures name the file.
class ByteRows {
 public:
  ByteRows(const std::filesystem::path& path, const ImageOptions& options, bool invert);

  int width() const { return image_.width; }
  int height() const { return image_.height; }
  Channel channel() const { return decoder_ ? choice_.channel() : image_.channel; }
  /// In the file's own values, and in the bytes.
  double file_level() const { return image_.range.level; }
  double level() const { return image_.range.level_of_bytes(); }
  Rect stored_size() const { return file_->stored_size(); }
  /// These two are about the rows read so far.
  bool is_colourful() const { return decoder_ ? choice_.is_colourful() : image_.is_colourful; }
  const std::vector<std::string>& warnings() const {
    return decoder_ ? decoder_->warnings() : image_.warnings;
  }

  /// The next row, `width()` bytes.
  void read(std::span<std::uint8_t> row);

 private:
  void start(const ImageOptions& given);
  void rewind();
  void look_for_transparency();
  void find_range(PixelForm form);
  std::span<const std::uint8_t> take_row();
  std::span<const float> take_floats();

  std::filesystem::path path_;
  bool invert_;
  std::unique_ptr<ImageFile> file_;
  /// Null for a picture that must be turned.
  std::unique_ptr<Decoder> decoder_;
  ChannelChoice choice_{Channel::automatic};
  Buffer<float> floats_;
  /// Holds one row, or without a decoder, all.
  ImageData image_;
  std::size_t next_row_ = 0;
};

}  // namespace isohull::detail
