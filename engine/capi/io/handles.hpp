// What the parts of the C API that need the image and file library share.
#pragma once

#include <filesystem>

#include "capi/image.hpp"
#include "isohull/world_file.hpp"

namespace isohull::detail::capi {

inline Georeference to_georeference(const IsohullGeoreference& place) {
  return {to_point(place.origin), to_point(place.right), to_point(place.down), place.epsg};
}

/// It lasts as long as the watch.
inline Monitor to_monitor(const Watch& watch) {
  Monitor monitor{.cancellation = watch.cancellation.get()};
  if (watch.on_progress != nullptr) {
    monitor.on_progress = [&watch](const Progress& now) {
      watch.on_progress(watch.user, now.done, now.total, now.resumed);
    };
  }
  return monitor;
}

}  // namespace isohull::detail::capi
