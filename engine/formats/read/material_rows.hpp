#pragma once

#include "formats/decode/image_file.hpp"
#include "pixels/filters.hpp"

namespace isohull::detail {

/// The picture of `ImageOptions::materials`, upright, a row at a time. Its failures name the file.
class MaterialRows {
 public:
  /// `size` is the `stored_size` of the picture that the materials belong to, if there is one.
  MaterialRows(const ImageOptions& options, std::optional<Rect> size);

  /// Of the rows that it gives.
  Rect area() const { return upright_area(decoder_->form()); }
  void read(std::span<std::uint8_t> row);

 private:
  void start(const ImageOptions& options, std::optional<Rect> size);
  void read_stored(std::span<std::uint8_t> row);

  std::filesystem::path path_;
  std::unique_ptr<ImageFile> file_;
  std::unique_ptr<Decoder> decoder_;
  Buffer<std::uint8_t> grey_;
  /// Holds all of a picture that must be turned.
  Buffer<std::uint8_t> upright_;
  std::size_t next_row_ = 0;
};

}  // namespace isohull::detail
