// One channel of all the rows that a decoder gives.
#include "formats/decode/channels.hpp"
#include "formats/read/image.hpp"

namespace isohull::detail {
namespace {

/// Whole numbers have no NaN, so an image of them becomes one of floats if any is missing.
void mark_missing_samples(const std::vector<bool>& is_missing, ImageData& image) {
  Buffer<std::uint8_t> marked;
  marked.resize(image.pixels() * sizeof(float));
  with_type(image.type, [&]<class T>(T) {
    const auto* samples = reinterpret_cast<const T*>(image.samples.data());
    auto* floats = reinterpret_cast<float*>(marked.data());
    for (std::size_t pixel = 0; pixel < image.pixels(); ++pixel)
      floats[pixel] =
          is_missing[pixel] ? std::numeric_limits<float>::quiet_NaN() : static_cast<float>(samples[pixel]);
  });
  image.samples = std::move(marked);
  image.type = SampleType::float32;
}

void decode_rows(Decoder& decoder, const ImageOptions& options, ImageData& image) {
  const Channel wanted = options.channel;
  const PixelForm& form = decoder.form();
  const std::size_t stride = form.columns() * size_of(form.type);
  image.samples.resize(stride * form.rows());
  image.channel = wanted == Channel::automatic ? Channel::luma : wanted;
  std::vector<bool> is_missing;
  for (std::size_t y = 0; y < form.rows() && stride > 0; ++y) {
    const void* row = decoder.next_row();
    if (wanted == Channel::automatic && image.channel == Channel::luma && !is_opaque(form, row)) {
      // Every pixel so far was opaque, so the alpha of the rows already taken is known.
      image.channel = Channel::alpha;
      with_type(form.type, [&]<class T>(T) {
        std::fill_n(reinterpret_cast<T*>(image.samples.data()), y * form.columns(),
                    static_cast<T>(std::max(form.max_value, 1.0)));
      });
    }
    if (wanted == Channel::automatic)
      image.is_colourful = image.channel == Channel::luma && (image.is_colourful || has_colour(form, row));
    pick_channel(form, image.channel, row, &image.samples[y * stride]);
    const std::span<const std::uint8_t> missing = decoder.missing_in_row();
    for (std::size_t x = 0; x < missing.size(); ++x) {
      if (missing[x] == 0) continue;
      is_missing.resize(image.pixels());
      is_missing[y * form.columns() + x] = true;
    }
  }
  if (!is_missing.empty() && heeds_no_data(options, image.channel)) mark_missing_samples(is_missing, image);
}

}  // namespace

ImageData read_samples(ImageFile& file) {
  const ImageOptions& options = file.options();
  const std::unique_ptr<Decoder> decoder = file.decode();
  const PixelForm& form = decoder->form();
  ImageData image;
  image.width = form.width;
  image.height = form.height;
  image.type = form.type;
  decode_rows(*decoder, options, image);
  image.was_turned = form.is_turned();
  image.was_cropped = form.is_cropped;
  image.key = file.key();
  turn_upright(form, size_of(image.type), image.samples);
  if (form.is_transposed()) std::swap(image.width, image.height);
  image.georeference = form.georeference;
  image.warnings = decoder->warnings();
  image.range = form.max_value > 0 ? ValueRange::of(form) : range_of_floats(image);
  image.range.level = options.level.value_or(image.range.level);
  return image;
}

}  // namespace isohull::detail
