#include "formats/read/byte_rows.hpp"

#include <cmath>

namespace isohull::detail {

ByteRows::ByteRows(const std::filesystem::path& path, const ImageOptions& options, bool invert)
    : path_(path), invert_(invert) {
  naming_file(path_, [&] { start(options); });
}

void ByteRows::start(const ImageOptions& given) {
  file_ = std::make_unique<ImageFile>(path_, given);
  const ImageOptions& options = file_->options();
  decoder_ = file_->decode();
  const PixelForm form = decoder_->form();
  if (form.is_turned()) {
    decoder_.reset();
    image_ = read_samples(*file_);
    image_.range = range_for_bytes(image_);
    return;
  }
  image_.width = form.width;
  image_.height = form.height;
  image_.type = form.type;
  image_.samples.resize(form.columns() * size_of(form.type));
  choice_ = ChannelChoice(options.channel);
  if (options.channel == Channel::automatic && form.has_alpha()) look_for_transparency();
  find_range(form);
}

void ByteRows::rewind() {
  decoder_.reset();
  decoder_ = file_->decode();
}

/// Rows that were handed out cannot be taken back, so this looks ahead. Most pictures answer in the first.
void ByteRows::look_for_transparency() {
  for (int y = 0; y < height() && channel() != Channel::alpha; ++y) {
    heed_cancellation(file_->options(), static_cast<std::size_t>(y));
    if (!is_opaque(decoder_->form(), decoder_->next_row())) choice_ = ChannelChoice(Channel::alpha);
  }
  rewind();
}

/// The level and the range of floats depend on all of them, so each takes a pass over the file.
void ByteRows::find_range(PixelForm form) {
  const ImageOptions& options = file_->options();
  if (form.lacks_scale()) {
    const PixelForm floats{.width = width(),
                           .height = height(),
                           .type = SampleType::float32,
                           .values = form.values_of_samples()};
    Census census(floats, {.level = options.level});
    for (int y = 0; y < height() && !census.is_settled(); ++y) census.add_row(take_floats().data());
    form.max_value = census.scale().white;
    form.doubt = census.scale().doubt;
    rewind();
  }
  image_.range = ValueRange::of(form, channel(), options.level);
  if (!image_.range.is_density) return;
  DensityRange range(image_.range);
  for (int y = 0; y < height(); ++y) range.add_row(take_floats());
  image_.range = range.for_bytes();
  rewind();
}

/// Decodes a row into `image_`, and returns the marks of its samples that count as missing, if any may.
std::span<const std::uint8_t> ByteRows::take_row() {
  heed_cancellation(file_->options(), next_row_++);
  choice_.take_row(*decoder_, image_.samples.data());
  return heeds_no_data(file_->options(), channel()) ? decoder_->missing_in_row()
                                                    : std::span<const std::uint8_t>();
}

std::span<const float> ByteRows::take_floats() {
  const std::span<const std::uint8_t> missing = take_row();
  floats_.resize(decoder_->form().columns());
  with_type(image_.type, [&]<class T>(T) {
    std::copy_n(reinterpret_cast<const T*>(image_.samples.data()), floats_.size(), floats_.data());
  });
  for (std::size_t x = 0; x < missing.size(); ++x) {
    if (missing[x] != 0) floats_[x] = NAN;
  }
  return floats_;
}

void ByteRows::read(std::span<std::uint8_t> row) {
  const std::uint8_t* samples = image_.samples.data();
  std::span<const std::uint8_t> missing;
  if (decoder_) {
    naming_file(path_, [&] { missing = take_row(); });
  } else {
    samples += next_row_++ * row.size() * size_of(image_.type);
  }
  if (image_.range.suits_bytes(image_.type)) {
    std::copy_n(samples, row.size(), row.begin());
  } else {
    image_.range.to_bytes(image_.type, samples, invert_, row);
  }
  for (std::size_t x = 0; x < missing.size(); ++x) {
    if (missing[x] != 0) row[x] = invert_ ? UINT8_MAX : 0;
  }
}

}  // namespace isohull::detail
