#pragma once

#include "capi/handles.hpp"
#include "isohull/image.hpp"

struct IsohullImage {
  isohull::Image image;
};

namespace isohull::detail::capi {

inline std::filesystem::path to_path(const char* utf8) {
  const std::string_view text = &given(utf8, "a path");
  return std::u8string(text.begin(), text.end());
}

inline const Image& image_of(const IsohullImage* image) { return given(image, "image").image; }

/// Null gives the defaults.
ImageOptions to_image_options(const IsohullImageOptions* options);

}  // namespace isohull::detail::capi
