// Netpbm's grey format, plain (P2) and raw (P5).
#include <fmt/format.h>

#include <cctype>
#include <limits>

#include "io/file.hpp"
#include "io/image.hpp"

namespace isohull {
namespace {

Status corrupt(const std::string& problem) { return {ErrorCode::corrupt, "corrupt PGM: " + problem}; }

/// The next character, reading a comment as the line break that ends it.
int next_character(std::FILE* file) {
  int character = std::getc(file);
  if (character != '#') return character;
  while (character != '\n' && character != '\r' && character != EOF) character = std::getc(file);
  return character;
}

/// Reads a number and the one character after it. `describe()` names the number in a message.
template <class Describe>
Status read_number(std::FILE* file, std::uint64_t& number, const Describe& describe) {
  int character = next_character(file);
  while (std::isspace(character) != 0) character = next_character(file);
  if (character == EOF) return short_read(file, describe() + " is missing");
  constexpr std::uint64_t beyond_any_limit = 1'000'000'000'000'000;
  for (number = 0; std::isdigit(character) != 0; character = next_character(file)) {
    number = std::min(number * 10 + static_cast<std::uint64_t>(character - '0'), beyond_any_limit);
  }
  if (character != EOF && std::isspace(character) == 0) return corrupt(describe() + " is not a whole number");
  return {};
}

std::string describe_sample(const ImageData& image, std::size_t index) {
  const auto width = static_cast<std::size_t>(image.width);
  return fmt::format("the sample at column {}, row {}", index % width, index / width);
}

Status above_maximum(const ImageData& image, std::size_t index) {
  return corrupt(
      fmt::format("{} is above the maximum value {}", describe_sample(image, index), image.max_value));
}

template <class T>
Status read_plain(std::FILE* file, ImageData& image) {
  for (std::size_t index = 0; index < image.pixels(); ++index) {
    std::uint64_t value = 0;
    if (Status status = read_number(file, value, [&] { return describe_sample(image, index); }); !status) {
      return status;
    }
    if (value > image.max_value) return above_maximum(image, index);
    image.samples_as<T>()[index] = static_cast<T>(value);
  }
  return {};
}

template <class T>
Status read_raw(std::FILE* file, ImageData& image) {
  T* const samples = image.samples_as<T>();
  const std::size_t count = std::fread(samples, sizeof(T), image.pixels(), file);
  if (count < image.pixels()) return short_read(file, describe_sample(image, count) + " is missing");
  if constexpr (sizeof(T) == 2) {
    std::transform(samples, samples + count, samples,
                   [](T big) { return static_cast<T>(big << 8 | big >> 8); });
  }
  if (image.max_value == std::numeric_limits<T>::max()) return {};
  const T* above = std::find_if(samples, samples + count, [&](T value) { return value > image.max_value; });
  return above == samples + count ? Status()
                                  : above_maximum(image, static_cast<std::size_t>(above - samples));
}

template <class T>
Status read_samples(std::FILE* file, bool is_plain, ImageData& image) {
  Status status = is_plain ? read_plain<T>(file, image) : read_raw<T>(file, image);
  if (status && image.channel == Channel::alpha) {
    std::fill_n(image.samples_as<T>(), image.pixels(), static_cast<T>(image.max_value));
  }
  return status;
}

}  // namespace

Status decode_pgm(std::FILE* file, bool is_plain, const ImageOptions& options, ImageData& image) {
  std::uint64_t width = 0;
  std::uint64_t height = 0;
  std::uint64_t max_value = 0;
  Status status = read_number(file, width, [] { return std::string("the width"); });
  if (status) status = read_number(file, height, [] { return std::string("the height"); });
  if (status) status = image.set_size(width, height, options);
  if (status) status = read_number(file, max_value, [] { return std::string("the maximum value"); });
  if (!status) return status;
  if (max_value < 1 || max_value > 65535) return corrupt("the maximum value must be from 1 to 65535");

  image.max_value = static_cast<unsigned>(max_value);
  image.channel = options.channel == Channel::automatic ? Channel::luma : options.channel;
  if (image.pixels() == 0) return {};
  image.samples.resize(image.sample_bytes());
  return image.is_deep() ? read_samples<std::uint16_t>(file, is_plain, image)
                         : read_samples<std::uint8_t>(file, is_plain, image);
}

}  // namespace isohull
