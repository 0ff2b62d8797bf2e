// A file's samples, with what goes along with them: materials, and colours for previews.
#include <array>
#include <cmath>

#include "formats/decode/whole_file.hpp"
#include "formats/read/image.hpp"
#include "formats/read/material_rows.hpp"

namespace isohull::detail {
namespace {

std::shared_ptr<const ImageData> read_materials(const ImageOptions& options, Rect stored_size,
                                                const ImageData& image) {
  MaterialRows rows(options, stored_size);
  auto materials = std::make_shared<ImageData>();
  materials->width = image.width;
  materials->height = image.height;
  materials->samples.resize(image.pixels());
  const auto width = static_cast<std::size_t>(image.width);
  for (std::size_t start = 0; start < image.pixels(); start += width)
    rows.read({&materials->samples[start], width});
  return materials;
}

/// Nothing for values that have no fixed black and white.
Buffer<std::uint8_t> read_colours(Decoder& decoder) {
  const PixelForm& form = decoder.form();
  Buffer<std::uint8_t> colours;
  if (form.max_value == 0) return colours;
  colours.resize(form.rows() * form.columns() * rgba_size);
  std::uint8_t* out = colours.data();
  const auto to_byte = [scale = UINT8_MAX / form.max_value](double value) {
    return static_cast<std::uint8_t>(value * scale);
  };
  with_type(form.type, [&]<class T>(T) {
    for (std::size_t y = 0; y < form.rows(); ++y) {
      const T* pixel = static_cast<const T*>(decoder.next_row());
      for (std::size_t x = 0; x < form.columns(); ++x, pixel += form.channels) {
        for (std::size_t colour = 0; colour < alpha_offset; ++colour)
          *out++ = to_byte(pixel[colour % form.colours()]);
        *out++ = form.has_alpha() ? to_byte(pixel[form.colours()]) : UINT8_MAX;
      }
    }
  });
  turn_upright(form, rgba_size, colours);
  return colours;
}

}  // namespace

Result<Image> read_image(const std::filesystem::path& path, const ImageOptions& options, bool keeps_colours) {
  ImageData image;
  Rect stored_size;
  const Status status = guarded([&] {
    ImageFile file(path, options);
    image = read_samples(file);
    stored_size = file.stored_size();
    if (keeps_colours) image.colours = read_colours(*file.decode_as(Channel::automatic));
    image.png = file.png_bytes(largest_embedded_png);
  });
  if (!status) return in_file(path, status);
  return guarded([&] {
    if (!options.materials.empty()) image.materials = read_materials(options, stored_size, image);
    return ImageData::wrap(std::move(image));
  });
}

}  // namespace isohull::detail

namespace isohull {

Result<Image> read_image(const std::filesystem::path& path, const ImageOptions& options) {
  return detail::read_image(path, options, false);
}

}  // namespace isohull
