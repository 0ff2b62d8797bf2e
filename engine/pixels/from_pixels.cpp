// Images of pixels that are in memory. They take the same route as those of files, or are a view.
#include <cmath>

#include "bake/request.hpp"
#include "pixels/channels.hpp"
#include "pixels/image.hpp"
#include "pixels/row_reader.hpp"

namespace isohull::detail {
namespace {

class MemoryDecoder final : public Decoder {
 public:
  MemoryDecoder(RowReader& rows, const PixelForm& form) : rows_(rows) { form_ = form; }

 private:
  const void* decode_row(std::size_t row) override { return rows_.at(static_cast<int>(row)); }

  RowReader& rows_;
};

class MemoryPicture final : public Picture {
 public:
  MemoryPicture(const Pixels& pixels, const ImageOptions& options)
      : Picture(options), pixels_(pixels), rows_(pixels), form_(rows_.form()) {}

  /// Reads them as a file of such values would be.
  void treat_as_file() { form_.values = Values::of_file; }

  ImageData copy() {
    if (!options().crop) find_scale();
    return read_samples(*this);
  }

  /// Nothing unless the samples are one of the channels as it is.
  std::optional<ImageData> view() {
    const ImageOptions& asked = options();
    if (pixels_.values == nullptr || pixels_.copy_row || asked.crop || asked.no_data || asked.keeps_colours ||
        asked.channel == Channel::key || asked.channel == Channel::index)
      return std::nullopt;
    // One channel at a given level can be baked without a look at its values.
    const bool can_wait = asked.level && form_.channels == 1 && form_.values == Values::of_array;
    if (!can_wait) find_scale();
    PixelForm form = form_;
    if (scale_) {
      form.max_value = scale_->white;
      form.doubt = scale_->doubt;
    }

    ImageData image;
    image.channel = asked.channel == Channel::automatic ? automatic_channel(form) : asked.channel;
    const std::optional<std::size_t> index = index_of(form, image.channel);
    if (!index) return std::nullopt;
    image.width = form.width;
    image.height = form.height;
    image.type = form.type;
    image.borrowed = rows_.channel(*index);
    image.range = can_wait ? ValueRange{.level = *asked.level, .is_open = true}
                           : ValueRange::of(form, image.channel, asked.level);
    return image;
  }

 private:
  std::unique_ptr<Decoder> open(const ImageOptions&) override {
    return std::make_unique<MemoryDecoder>(rows_, form_);
  }

  void find_scale() {
    if (!scale_ && form_.values == Values::of_array) scale_ = scale_of(pixels_, options(), Values::of_array);
  }

  Channel automatic_channel(const PixelForm& form) {
    for (int y = 0; form.has_alpha() && y < form.height; ++y) {
      heed_cancellation(options(), static_cast<std::size_t>(y));
      if (!is_opaque(form, rows_.at(y))) return Channel::alpha;
    }
    return Channel::luma;
  }

  const Pixels& pixels_;
  RowReader rows_;
  PixelForm form_;
};

void check_pixels(const Pixels& pixels, const ImageOptions& options) {
  const auto refuse = [](const std::string& problem) { fail(ErrorCode::invalid_argument, problem); };
  const auto size = [&] { return size_in_words(pixels.width, pixels.height); };
  if (std::min(pixels.width, pixels.height) < 0) refuse("the pixels have a negative size: " + size());
  if (std::max(pixels.width, pixels.height) > max_field_side)
    fail(ErrorCode::too_large,
         "the pixels are " + size() + ", and a side may be at most " + std::to_string(max_field_side));
  if (pixels.channels < 1 || pixels.channels > int{rgba_size}) refuse("a pixel must have 1 to 4 channels");
  if (pixels.values == nullptr && !pixels.copy_row && pixels.width > 0 && pixels.height > 0)
    refuse("the pixels' values are null");
  const double most =
      with_type(pixels.type, []<class T>(T) -> double { return std::numeric_limits<T>::max(); });
  if (pixels.white != 0 && !(pixels.white >= 1 && pixels.white <= most))
    refuse("white must be 0, or from 1 to the most that the type holds");
  if (!options.materials.empty()) refuse("a file of materials goes with a file of pixels");
}

}  // namespace
}  // namespace isohull::detail

namespace isohull {

using namespace detail;

Result<Image> Image::from_pixels(const Pixels& pixels, const ImageOptions& options) {
  return guarded([&] {
    check_pixels(pixels, options);
    return ImageData::wrap(MemoryPicture(pixels, options).copy());
  });
}

Result<Image> Image::view_of(const Pixels& pixels, const ImageOptions& options) {
  return guarded([&] {
    check_pixels(pixels, options);
    MemoryPicture picture(pixels, options);
    std::optional<ImageData> view = picture.view();
    return ImageData::wrap(view ? *std::move(view) : picture.copy());
  });
}

Result<Image> Image::from_field(const Field& field, std::optional<double> level) {
  return guarded([&] {
    require(validate(field));
    require(validate(Options{.level = level}));
    Pixels pixels = pixels_of(field);
    pixels.white = 2 * default_level(field.type());
    MemoryPicture picture(pixels, {.level = level ? level : field.level()});
    picture.treat_as_file();
    return ImageData::wrap(picture.copy());
  });
}

}  // namespace isohull
