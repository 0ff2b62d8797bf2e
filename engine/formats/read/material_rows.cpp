#include "formats/read/material_rows.hpp"

#include <fmt/format.h>

#include <cmath>

#include "pixels/channels.hpp"
#include "pixels/image.hpp"

namespace isohull::detail {

MaterialRows::MaterialRows(const ImageOptions& options, std::optional<Rect> size) : path_(options.materials) {
  naming_file(path_, [&] { start(options, size); });
}

void MaterialRows::start(const ImageOptions& options, std::optional<Rect> size) {
  file_ = std::make_unique<ImageFile>(path_, ImageOptions{.raw_width = options.raw_width,
                                                          .raw_height = options.raw_height,
                                                          .max_pixels = options.max_pixels,
                                                          .crop = options.crop});
  decoder_ = file_->decode_as(Channel::index);
  if (const Rect own = file_->stored_size(); size && own != *size) {
    fail(ErrorCode::invalid_argument, fmt::format("the materials are {} x {} px, but the image is {} x {}",
                                                  own.width, own.height, size->width, size->height));
  }
  const PixelForm& form = decoder_->form();
  grey_.resize(form.columns() * size_of(form.type));
  if (!form.is_turned()) return;
  upright_.resize(form.rows() * form.columns());
  for (std::size_t start = 0; start < upright_.size(); start += form.columns())
    read_stored({&upright_[start], form.columns()});
  turn_upright(form, 1, upright_);
}

void MaterialRows::read(std::span<std::uint8_t> row) {
  if (upright_.empty()) return naming_file(path_, [&] { read_stored(row); });
  std::ranges::copy(upright_.view(next_row_++ * row.size(), row.size()), row.begin());
}

void MaterialRows::read_stored(std::span<std::uint8_t> row) {
  const PixelForm& form = decoder_->form();
  if (form.type == SampleType::uint8)
    return pick_channel(form, Channel::luma, decoder_->next_row(), row.data());
  pick_channel(form, Channel::luma, decoder_->next_row(), grey_.data());
  with_type(form.type, [&]<class T>(T) {
    for (std::size_t x = 0; x < row.size(); ++x) {
      const double value = reinterpret_cast<const T*>(grey_.data())[x];
      if (!(value >= 0 && value <= UINT8_MAX && value == std::floor(value)))
        fail(ErrorCode::unsupported,
             fmt::format(
                 "a material is a whole number from 0 to 255, and this picture holds {}; save it with 8 bits",
                 value));
      row[x] = static_cast<std::uint8_t>(value);
    }
  });
}

}  // namespace isohull::detail
