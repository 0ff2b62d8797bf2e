#include "pixels/picture.hpp"

#include <cmath>

#include "pixels/filters.hpp"

namespace isohull::detail {
namespace {

/// Checks the options, and names the channel that they imply.
ImageOptions settled(ImageOptions options) {
  constexpr std::uint32_t white = 0xffffff;
  const auto refuse = [](const char* problem) { fail(ErrorCode::invalid_argument, problem); };
  const auto imply = [&](Channel channel) {
    if (options.channel != Channel::automatic && options.channel != channel)
      refuse("give only one of a channel, a colour key and solid indices");
    options.channel = channel;
  };
  if (options.key) imply(Channel::key);
  if (!options.solid_indices.empty() || !options.empty_indices.empty()) imply(Channel::index);
  if (!options.solid_indices.empty() && !options.empty_indices.empty())
    refuse("give solid indices or empty ones, not both");
  if (options.channel == Channel::key && !options.key) refuse("the channel key needs a colour key");
  if (options.key && options.key->rgb > white) refuse("a colour key must be at most 0xffffff");
  if (options.level && !std::isfinite(*options.level)) refuse("level must be a finite number");
  return options;
}

Scale scale_of_array(Decoder& unread, const ImageOptions& options) {
  const PixelForm& form = unread.form();
  Census census(form, options);
  for (std::size_t y = 0; y < form.rows() && !census.is_settled(); ++y) {
    heed_cancellation(options, y);
    census.add_row(unread.next_row());
  }
  return census.scale();
}

}  // namespace

std::string size_in_words(std::int64_t width, std::int64_t height) {
  return std::to_string(width) + " x " + std::to_string(height) + " px";
}

void PixelForm::set_size(std::uint64_t claimed_width, std::uint64_t claimed_height,
                         const ImageOptions& options) {
  const auto too_large = [&](const std::string& limit) {
    fail(ErrorCode::too_large, "the image is too large: " + std::to_string(claimed_width) + " x " +
                                   std::to_string(claimed_height) + " px, and the limit " + limit);
  };
  if (std::max(claimed_width, claimed_height) > max_field_side)
    too_large("for a side is " + std::to_string(max_field_side) + " px, whatever --max-pixels is");
  if (claimed_width * claimed_height > options.max_pixels)
    too_large("is " + std::to_string(options.max_pixels) + " pixels (--max-pixels raises it)");
  width = static_cast<int>(claimed_width);
  height = static_cast<int>(claimed_height);
}

Picture::Picture(const ImageOptions& options) : options_(settled(options)) {}

std::unique_ptr<Decoder> Picture::open_cropped(Channel channel) {
  ImageOptions options = options_;
  options.channel = channel;
  std::unique_ptr<Decoder> decoder = open(options);
  stored_size_ = upright_area(decoder->form());
  if (options.crop) decoder = crop_rows(std::move(decoder), *options.crop);
  return decoder;
}

std::unique_ptr<Decoder> Picture::decode_as(Channel channel) {
  std::unique_ptr<Decoder> decoder = open_cropped(channel);
  if (decoder->form().values != Values::of_array) return decoder;
  if (!scale_) {
    scale_ = scale_of_array(*decoder, options_);
    decoder = open_cropped(channel);
  }
  return apply_scale(std::move(decoder), *scale_);
}

std::unique_ptr<Decoder> Picture::decode() {
  std::optional<StoredColour> corner;
  if (options_.key && !options_.key->rgb) corner = corner_colour(*decode_as(Channel::key));
  std::unique_ptr<Decoder> decoder = decode_as(options_.channel);
  if (options_.no_data) decoder = mark_no_data(std::move(decoder), *options_.no_data, options_.channel);
  if (options_.key) {
    const StoredColour key = corner ? *corner : stored_colour(decoder->form(), *options_.key->rgb);
    key_ = to_rgb(decoder->form(), key);
    return apply_key(std::move(decoder), key);
  }
  if (options_.channel == Channel::index) return take_indices(std::move(decoder), options_);
  return decoder;
}

}  // namespace isohull::detail
