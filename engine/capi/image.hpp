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

inline std::string from_path(const std::filesystem::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

inline std::string_view text_or_empty(const char* text) { return text != nullptr ? text : ""; }

inline const Image& image_of(const IsohullImage* image) { return given(image, "image").image; }

/// Null gives the defaults.
ImageOptions to_image_options(const IsohullImageOptions* options);

/// Pixels as a caller passes them, with the options to read them by.
struct GivenPixels {
  GivenPixels(const IsohullField* first_channel, int channels, const IsohullImageOptions* options);

  Pixels pixels;
  ImageOptions reading;
};

}  // namespace isohull::detail::capi
