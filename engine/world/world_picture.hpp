#pragma once

#include "isohull/world_picture.hpp"

namespace isohull::detail {

/// How a picture is read for a world of these options.
inline ImageOptions reading_for_world(ImageOptions reading, const Options& options) {
  reading.keeps_colours = true;
  if (options.level) reading.level = options.level;
  return reading;
}

}  // namespace isohull::detail
