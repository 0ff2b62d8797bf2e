// One channel of all the rows that a decoder gives.
#include "pixels/channels.hpp"
#include "pixels/image.hpp"
#include "pixels/row_reader.hpp"

namespace isohull::detail {
namespace {

/// The bytes of all the samples, which a machine of 32 bits may be unable to count.
std::size_t room_for(const ImageData& image, std::size_t sample_size) {
  const auto pixels = static_cast<std::uint64_t>(std::int64_t{image.width} * image.height);
  if (pixels > PTRDIFF_MAX / sample_size) throw std::bad_alloc();
  return image.pixels() * sample_size;
}

/// Whole numbers have no NaN, so an image of them becomes one of floats if any is missing.
void mark_missing_samples(const std::vector<bool>& is_missing, ImageData& image) {
  Buffer<std::uint8_t> marked;
  marked.resize(room_for(image, sizeof(float)));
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
  const PixelForm& form = decoder.form();
  const std::size_t stride = form.columns() * size_of(form.type);
  image.samples.resize(room_for(image, size_of(form.type)));
  ChannelChoice choice(options.channel);
  std::vector<bool> is_missing;
  for (std::size_t y = 0; y < form.rows() && stride > 0; ++y) {
    heed_cancellation(options, y);
    const Channel before = choice.channel();
    choice.take_row(decoder, &image.samples[y * stride]);
    if (choice.channel() != before) {
      // Every pixel so far was opaque, so the alpha of the rows already taken is known.
      with_type(form.type, [&]<class T>(T) {
        std::fill_n(reinterpret_cast<T*>(image.samples.data()), y * form.columns(),
                    static_cast<T>(std::max(form.max_value, 1.0)));
      });
    }
    const std::span<const std::uint8_t> missing = decoder.missing_in_row();
    for (std::size_t x = 0; x < missing.size(); ++x) {
      if (missing[x] == 0) continue;
      is_missing.resize(image.pixels());
      is_missing[y * form.columns() + x] = true;
    }
  }
  image.channel = choice.channel();
  image.is_colourful = choice.is_colourful();
  if (!is_missing.empty() && heeds_no_data(options, image.channel)) mark_missing_samples(is_missing, image);
}

/// Nothing for values that have no fixed black and white.
Buffer<std::uint8_t> read_colours(Decoder& decoder) {
  const PixelForm& form = decoder.form();
  Buffer<std::uint8_t> colours;
  if (form.max_value == 0) return colours;
  colours.resize(form.rows() * form.columns() * rgba_size);
  std::uint8_t* out = colours.data();
  const auto to_byte = [scale = UINT8_MAX / form.max_value](double value) {
    return static_cast<std::uint8_t>(value > 0 ? std::min<double>(value * scale, UINT8_MAX) : 0);
  };
  with_type(form.type, [&]<class T>(T) {
    for (std::size_t y = 0; y < form.rows(); ++y) {
      const T* pixel = static_cast<const T*>(decoder.next_row());
      for (std::size_t x = 0; x < form.columns(); ++x, pixel += form.channels) {
        for (std::size_t colour = 0; colour < alpha_offset; ++colour)
          *out++ = to_byte(pixel[colour % form.colours()]);
        *out++ = form.has_alpha() ? to_byte(pixel[form.colours()]) : UINT8_MAX;
      }
    }
  });
  turn_upright(form, rgba_size, colours);
  return colours;
}

/// The form that a file without a white would have, if it said what its samples tell.
PixelForm with_scale_of_samples(PixelForm form, const ImageData& image, const ImageOptions& options) {
  const Scale scale =
      scale_of(pixels_of(image.field()), {.level = options.level, .cancellation = options.cancellation},
               form.values_of_samples());
  form.max_value = scale.white;
  form.doubt = scale.doubt;
  return form;
}

ImageData read_channel(Picture& picture) {
  const ImageOptions& options = picture.options();
  const std::unique_ptr<Decoder> decoder = picture.decode();
  const PixelForm& form = decoder->form();
  ImageData image;
  image.width = form.width;
  image.height = form.height;
  image.type = form.type;
  decode_rows(*decoder, options, image);
  image.was_turned = form.is_turned();
  image.was_cropped = form.is_cropped;
  image.key = picture.key();
  turn_upright(form, size_of(image.type), image.samples);
  if (form.is_transposed()) std::swap(image.width, image.height);
  image.georeference = form.georeference;
  image.warnings = decoder->warnings();
  image.range = ValueRange::of(form.lacks_scale() ? with_scale_of_samples(form, image, options) : form,
                               image.channel, options.level);
  return image;
}

}  // namespace

ImageData read_samples(Picture& picture) {
  ImageData image = read_channel(picture);
  if (picture.options().keeps_colours) image.colours = read_colours(*picture.decode_as(Channel::automatic));
  return image;
}

}  // namespace isohull::detail
