#include "pixels/channels.hpp"

#include <array>
#include <cmath>

namespace isohull::detail {
namespace {

/// BT.601 weights in 65536ths. They sum to one, so grey keeps its value.
template <class Number>
Number weighted(Number red, Number green, Number blue) {
  return red * 19595 + green * 38470 + blue * 7471;
}

std::uint8_t luma(const std::uint8_t* rgb) {
  return static_cast<std::uint8_t>((weighted<unsigned>(rgb[0], rgb[1], rgb[2]) + 0x8000) >> 16);
}

/// An 8-bit colour that was widened gets the luma that it had, so that the depth does not change the
/// geometry.
std::uint16_t luma(const std::uint16_t* rgb) {
  const bool was_widened = rgb[0] % 257 == 0 && rgb[1] % 257 == 0 && rgb[2] % 257 == 0;
  const unsigned step = was_widened ? 257 : 1;
  return static_cast<std::uint16_t>(((weighted(rgb[0] / step, rgb[1] / step, rgb[2] / step) + 0x8000) >> 16) *
                                    step);
}

float luma(const float* rgb) { return static_cast<float>(weighted<double>(rgb[0], rgb[1], rgb[2]) / 65536); }

/// Floats that hold the whole numbers of an 8-bit or 16-bit picture get the luma that those would.
float rounded_luma(const float* rgb) {
  std::array<std::uint16_t, 3> whole{};
  for (std::size_t colour = 0; colour < whole.size(); ++colour) {
    const float value = rgb[colour];
    if (!(value >= 0 && value <= UINT16_MAX && value == std::floor(value))) return luma(rgb);
    whole[colour] = static_cast<std::uint16_t>(value);
  }
  return luma(whole.data());
}

template <class T>
T opaque(const PixelForm& form) {
  return static_cast<T>(std::max(form.max_value, 1.0));
}

/// With a constant number of channels the compiler vectorises these loops.
template <std::size_t Channels, class T>
void pick(const PixelForm& form, Channel channel, const T* pixels, T* samples) {
  const auto copy = [&, count = form.columns()](const auto& value_of) {
    for (std::size_t x = 0; x < count; ++x) samples[x] = value_of(pixels + x * Channels);
  };
  if (channel == Channel::alpha) {
    copy([whole = opaque<T>(form)](const T* pixel) {
      return Channels % 2 == 0 ? pixel[Channels - 1] : whole;
    });
  } else if constexpr (Channels < 3) {
    copy([](const T* pixel) { return pixel[0]; });
  } else if (channel == Channel::luma) {
    if constexpr (std::same_as<T, float>) {
      if (form.max_value == UINT8_MAX || form.max_value == UINT16_MAX) return copy(rounded_luma);
    }
    copy([](const T* pixel) { return luma(pixel); });
  } else {
    const int offset = static_cast<int>(channel) - static_cast<int>(Channel::red);
    copy([offset](const T* pixel) { return pixel[offset]; });
  }
}

template <std::size_t Channels, class T>
T least_alpha(const T* pixels, std::size_t count, T least) {
  for (std::size_t x = 0; x < count; ++x) least = std::min(least, pixels[x * Channels + Channels - 1]);
  return least;
}

template <std::size_t Channels, class T>
T widest_spread(const T* pixels, std::size_t count) {
  T widest = 0;
  for (const T* rgb = pixels; rgb != pixels + count * Channels; rgb += Channels) {
    const T highest = std::max(std::max(rgb[0], rgb[1]), rgb[2]);
    widest = std::max(widest, static_cast<T>(highest - std::min(std::min(rgb[0], rgb[1]), rgb[2])));
  }
  return widest;
}

}  // namespace

bool has_colour(const PixelForm& form, const void* row, double tolerance) {
  return form.colours() > 1 && with_type(form.type, [&]<class T>(T) {
           const auto spread = form.has_alpha() ? widest_spread<4, T> : widest_spread<3, T>;
           return spread(static_cast<const T*>(row), form.columns()) > tolerance * opaque<T>(form);
         });
}

bool is_opaque(const PixelForm& form, const void* row) {
  return !form.has_alpha() || with_type(form.type, [&]<class T>(T) {
    const auto least = form.channels == 2 ? least_alpha<2, T> : least_alpha<4, T>;
    return least(static_cast<const T*>(row), form.columns(), opaque<T>(form)) == opaque<T>(form);
  });
}

std::optional<std::size_t> index_of(const PixelForm& form, Channel channel) {
  if (channel == Channel::alpha) return form.has_alpha() ? std::optional(form.colours()) : std::nullopt;
  if (form.colours() == 1) return 0;
  if (channel < Channel::red || channel > Channel::blue) return std::nullopt;
  return static_cast<std::size_t>(channel) - static_cast<std::size_t>(Channel::red);
}

void Decoder::decode_samples(std::size_t row, Channel channel, void* samples) {
  pick_channel(form_, channel, decode_row(row), samples);
}

void pick_channel(const PixelForm& form, Channel channel, const void* row, void* samples) {
  with_type(form.type, [&]<class T>(T) {
    const auto pick_row = form.channels == 1   ? pick<1, T>
                          : form.channels == 2 ? pick<2, T>
                          : form.channels == 3 ? pick<3, T>
                                               : pick<4, T>;
    pick_row(form, channel, static_cast<const T*>(row), static_cast<T*>(samples));
  });
}

void ChannelChoice::take_row(Decoder& decoder, void* samples) {
  const PixelForm& form = decoder.form();
  const bool can_tell_more = form.has_alpha() || (form.colours() > 1 && !is_colourful_);
  if (!is_open_ || !can_tell_more) return decoder.next_samples(channel_, samples);
  const void* row = decoder.next_row();
  if (is_opaque(form, row)) {
    is_colourful_ = is_colourful_ || has_colour(form, row);
  } else {
    *this = ChannelChoice(Channel::alpha);
  }
  pick_channel(form, channel_, row, samples);
}

}  // namespace isohull::detail
