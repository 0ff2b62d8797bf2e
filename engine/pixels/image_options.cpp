// The words for channels and colour keys, and what options imply.
#include <algorithm>
#include <array>
#include <charconv>

#include "isohull/image.hpp"

namespace isohull {
namespace {

constexpr std::array<std::string_view, 8> channel_names{"auto",  "alpha", "luma",  "red",
                                                        "green", "blue",  "index", "key"};

bool lists_indices(const ImageOptions& options) {
  return !options.solid_indices.empty() || !options.empty_indices.empty();
}

}  // namespace

std::string_view name(Channel channel) { return channel_names.at(static_cast<std::size_t>(channel)); }

Result<Channel> parse_channel(std::string_view word) {
  const auto channel = static_cast<Channel>(std::ranges::find(channel_names, word) - channel_names.begin());
  if (channel < Channel::key) return channel;
  return Status(
      ErrorCode::invalid_argument,
      std::string("channel must be auto, alpha, luma, red, green, blue or index, not ").append(word));
}

Result<ColourKey> parse_colour_key(std::string_view text) {
  constexpr int hexadecimal = 16;
  constexpr std::size_t rgb_digits = 6;
  std::string digits;
  for (const char letter : text) {
    if (letter != ' ')
      digits += letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  }
  if (digits == "corner") return ColourKey();
  if (digits.starts_with('#')) digits.erase(0, 1);
  if (digits.starts_with("0x")) digits.erase(0, 2);
  if (digits.size() == rgb_digits / 2)
    digits = {digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]};
  std::uint32_t rgb = 0;
  const char* const end = digits.data() + digits.size();
  if (digits.size() == rgb_digits && std::from_chars(digits.c_str(), end, rgb, hexadecimal).ptr == end)
    return ColourKey{rgb};
  return Status(ErrorCode::invalid_argument,
                std::string("key must be a colour such as ff00ff, or corner, not ").append(text));
}

ImageOptions indices_as_mask(ImageOptions options) {
  if (options.channel == Channel::index && !options.level && !lists_indices(options))
    options.empty_indices = {0};
  return options;
}

ImageOptions alpha_by_default(ImageOptions options) {
  if (options.channel == Channel::automatic && !options.key && !lists_indices(options))
    options.channel = Channel::alpha;
  return options;
}

ImageOptions alpha_by_default(ImageOptions options, const Pixels& pixels) {
  if (pixels.channels == 1) return options;
  return alpha_by_default(std::move(options));
}

}  // namespace isohull
