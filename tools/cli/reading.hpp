// What a summary says about how the solid parts of a picture were found.
#pragma once

#include <fmt/format.h>

#include "running.hpp"

namespace isohull::cli {

/// Whether a colour key or a list of indices decided what is solid, so that the level means nothing.
inline bool is_read_as_mask(const ImageOptions& reading) {
  return !reading.level && (reading.key || !reading.solid_indices.empty() || !reading.empty_indices.empty());
}

/// Such as "alpha above 127.5".
inline std::string describe_reading(const BakedImage& image, const BakeCommand& command) {
  const bool invert = command.options.invert;
  if (!is_read_as_mask(command.image_options))
    return fmt::format("{} {} {}", name(image.channel), invert ? "below" : "above", image.level);
  return fmt::format("by {}{}", command.image_options.key ? "colour key" : "palette index",
                     invert ? ", inverted" : "");
}

/// As `hint_for`, but it names the flags that go with the way that the picture was read.
inline std::string reading_hint_for(const BakedImage& image, const ImageOptions& reading) {
  if (!is_read_as_mask(reading) || image.has_solid == image.has_empty) return hint_for(image);
  return fmt::format("hint: the image is all {}; {}\n", image.has_solid ? "solid" : "empty",
                     reading.key ? "the colour of --key must match the background exactly"
                                 : "--solid names the palette indices that are solid");
}

}  // namespace isohull::cli
