#include "samples.hpp"

#include <charconv>

#include "formats/decode/channels.hpp"

namespace isohull::js {
namespace {

using detail::PixelForm;

ColourKey key_from(Value value) {
  constexpr std::size_t digit_count = 6;
  const std::string text = value.string();
  if (text == "corner") return {};
  const std::string_view digits = std::string_view(text).substr(text.starts_with('#') ? 1 : 0);
  const char* const end = digits.data() + digits.size();
  std::uint32_t rgb = 0;
  if (digits.size() != digit_count || std::from_chars(digits.data(), end, rgb, 16).ptr != end)
    value.refuse("must be corner, or six hexadecimal digits such as #ff00ff");
  return {rgb};
}

int side_from(Value value) {
  const int side = as<int>(value);
  if (side < 0 || side > max_field_side) value.refuse("must be from 0 to " + std::to_string(max_field_side));
  return side;
}

PixelForm form_of(Value image) {
  const Value data = image["data"];
  PixelForm form{.width = side_from(image["width"]), .height = side_from(image["height"])};
  const Kind kind = data.kind();
  if (kind == Kind::uint16 || kind == Kind::float32) {
    form.type = kind == Kind::uint16 ? SampleType::uint16 : SampleType::float32;
  } else if (kind != Kind::uint8) {
    data.refuse("must be a Uint8Array, Uint8ClampedArray, Uint16Array or Float32Array");
  }
  const std::uint64_t pixels = std::uint64_t{form.columns()} * form.rows();
  for (const std::size_t channels : {1U, 3U, 4U}) {
    form.channels = channels;
    if (data.length() == pixels * channels && (channels == 1 || kind == Kind::uint8)) return form;
  }
  data.refuse("has " + std::to_string(data.length()) + " values, but " + std::to_string(form.width) + " x " +
              std::to_string(form.height) + " px need " + std::to_string(pixels) +
              (kind == Kind::uint8 ? ", or as RGBA " + std::to_string(4 * pixels) : ""));
}

std::uint32_t colour_at(const PixelForm& form, const std::uint8_t* pixel) {
  const std::size_t step = form.channels == 1 ? 0 : 1;
  return std::uint32_t{pixel[0]} << 16 | std::uint32_t{pixel[step]} << 8 | pixel[2 * step];
}

}  // namespace

Reading::Reading(Settings& settings) {
  if (const Value given = settings["channel"]; !given.is_missing())
    channel = static_cast<Channel>(choice(given, channel_names));
  if (const Value given = settings["key"]; !given.is_missing()) {
    if (channel != Channel::automatic) given.refuse("takes the place of a channel, so give only one of them");
    key = key_from(given);
    channel = Channel::key;
  }
}

Samples::Samples(Value image, const Reading& reading) : form_(form_of(image)) {
  const Value data = image["data"];
  const std::uint64_t size = std::uint64_t{form_.columns()} * form_.rows() * detail::size_of(form_.type);
  if (size > PTRDIFF_MAX) throw std::bad_alloc();
  bytes_.resize(static_cast<std::size_t>(size));
  if (size == 0 || (form_.channels == 1 && reading.channel != Channel::alpha && !reading.key)) {
    data.copy_bytes(0, bytes_);
    return;
  }
  if (form_.type != SampleType::uint8) data.refuse("must be of bytes to have alpha or a colour key");
  read_pixels(data, reading);
}

/// Row by row, so that a whole colour image is never held.
void Samples::read_pixels(Value data, const Reading& reading) {
  const bool is_automatic = reading.channel == Channel::automatic;
  channel_ = !is_automatic ? reading.channel : reading.prefers_alpha ? Channel::alpha : Channel::luma;
  std::optional<std::uint32_t> key = reading.key ? reading.key->rgb : std::nullopt;
  std::vector<std::uint8_t> row(form_.row_bytes());
  for (std::size_t y = 0; y < form_.rows(); ++y) {
    data.copy_bytes(y * row.size(), row);
    std::uint8_t* const samples = &bytes_[y * form_.columns()];
    if (is_automatic && channel_ == Channel::luma && !detail::is_opaque(form_, row.data())) {
      channel_ = Channel::alpha;
      std::fill(bytes_.data(), samples, UINT8_MAX);
    }
    detail::pick_channel(form_, reading.key ? Channel::alpha : channel_, row.data(), samples);
    if (!reading.key) continue;
    if (!key) key = colour_at(form_, row.data());
    for (std::size_t x = 0; x < form_.columns(); ++x) {
      if (colour_at(form_, &row[x * form_.channels]) == *key) samples[x] = 0;
    }
  }
}

ImageSettings::ImageSettings(Settings& settings, Options defaults)
    : reading(settings), materials(Samples::if_any(settings["materials"])) {
  defaults.with_materials = materials.field().samples() != nullptr;
  options = settings.take_options(defaults);
}

Field Samples::field() const {
  return detail::with_type(form_.type, [this]<class T>(T) {
    return Field(reinterpret_cast<const T*>(bytes_.data()), form_.width, form_.height);
  });
}

}  // namespace isohull::js
