// PNG files in every form, written by libpng.
#pragma once

#include <png.h>

#include <string>
#include <vector>

namespace isohull::test {

struct PngForm {
  int colour_type;
  int depth;
  bool interlaced = false;
  /// For a type without an alpha channel: black, or palette entry 0, is transparent.
  bool has_colour_key = false;
  int filters = PNG_ALL_FILTERS;
  std::size_t chunk_size = 8192;
};

/// `value(x, y, channel)` gives each stored value. A palette runs evenly from black to white.
template <class Value>
std::string make_png(int width, int height, PngForm form, const Value& value) {
  std::string bytes;
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  const auto append = [](png_structp self, png_bytep data, std::size_t size) {
    static_cast<std::string*>(png_get_io_ptr(self))->append(data, data + size);
  };
  png_set_write_fn(png, &bytes, append, [](png_structp) {});
  png_set_IHDR(png, info, static_cast<png_uint_32>(width), static_cast<png_uint_32>(height), form.depth,
               form.colour_type, form.interlaced ? PNG_INTERLACE_ADAM7 : PNG_INTERLACE_NONE, 0, 0);
  if (form.colour_type == PNG_COLOR_TYPE_PALETTE) {
    std::vector<png_color> palette;
    for (int grey = 0; grey <= 255; grey += 255 / ((1 << form.depth) - 1)) {
      palette.push_back(
          {static_cast<png_byte>(grey), static_cast<png_byte>(grey), static_cast<png_byte>(grey)});
    }
    png_set_PLTE(png, info, palette.data(), static_cast<int>(palette.size()));
  }
  const png_byte clear = 0;
  const png_color_16 black{};
  if (form.has_colour_key) png_set_tRNS(png, info, &clear, 1, &black);
  png_set_filter(png, PNG_FILTER_TYPE_BASE, form.filters);
  png_set_compression_buffer_size(png, form.chunk_size);
  png_write_info(png, info);
  png_set_packing(png);
  const int channels = png_get_channels(png, info);
  for (int pass = png_set_interlace_handling(png); pass > 0; --pass) {
    for (int y = 0; y < height; ++y) {
      std::vector<png_byte> row;
      for (int i = 0; i < width * channels; ++i) {
        const int stored = value(i / channels, y, i % channels);
        if (form.depth == 16) row.push_back(static_cast<png_byte>(stored >> 8));
        row.push_back(static_cast<png_byte>(stored));
      }
      png_write_row(png, row.data());
    }
  }
  png_write_end(png, nullptr);
  png_destroy_write_struct(&png, &info);
  return bytes;
}

inline std::vector<PngForm> every_png_form() {
  std::vector<PngForm> forms;
  for (const bool interlaced : {false, true}) {
    for (const int depth : {1, 2, 4, 8, 16}) {
      forms.push_back({PNG_COLOR_TYPE_GRAY, depth, interlaced});
      if (depth <= 8) forms.push_back({PNG_COLOR_TYPE_PALETTE, depth, interlaced});
      if (depth < 8) continue;
      for (const int type : {PNG_COLOR_TYPE_GRAY_ALPHA, PNG_COLOR_TYPE_RGB, PNG_COLOR_TYPE_RGBA}) {
        forms.push_back({type, depth, interlaced});
      }
    }
  }
  return forms;
}

}  // namespace isohull::test
