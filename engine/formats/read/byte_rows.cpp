#include "formats/read/byte_rows.hpp"

#include "pixels/channels.hpp"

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
  if (form.max_value == 0 || form.is_turned()) {
    decoder_.reset();
    image_ = read_samples(*file_);
    image_.range = range_for_bytes(image_);
    return;
  }
  image_.width = form.width;
  image_.height = form.height;
  image_.type = form.type;
  image_.range = ValueRange::of(form, options.channel, options.level);
  image_.samples.resize(form.columns() * size_of(form.type));
  image_.channel = options.channel == Channel::automatic ? Channel::luma : options.channel;
  if (options.channel == Channel::automatic && form.has_alpha()) look_for_transparency(form);
}

void ByteRows::look_for_transparency(const PixelForm& form) {
  for (int y = 0; y < form.height && image_.channel == Channel::luma; ++y) {
    if (!is_opaque(form, decoder_->next_row())) image_.channel = Channel::alpha;
  }
  decoder_.reset();
  decoder_ = file_->decode();
}

void ByteRows::read(std::span<std::uint8_t> row) {
  std::uint8_t* samples = image_.samples.data();
  if (decoder_) {
    naming_file(path_, [&] {
      const void* pixels = decoder_->next_row();
      if (file_->options().channel == Channel::automatic && image_.channel == Channel::luma)
        image_.is_colourful = image_.is_colourful || has_colour(decoder_->form(), pixels);
      pick_channel(decoder_->form(), image_.channel, pixels, samples);
    });
  } else {
    samples += next_row_++ * row.size() * size_of(image_.type);
  }
  if (image_.range.suits_bytes(image_.type)) {
    std::copy_n(samples, row.size(), row.begin());
  } else {
    image_.range.to_bytes(image_.type, samples, invert_, row);
  }
  if (!decoder_ || !heeds_no_data(file_->options(), image_.channel)) return;
  const std::span<const std::uint8_t> missing = decoder_->missing_in_row();
  for (std::size_t x = 0; x < missing.size(); ++x) {
    if (missing[x] != 0) row[x] = invert_ ? UINT8_MAX : 0;
  }
}

}  // namespace isohull::detail
