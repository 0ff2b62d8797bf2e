// A file's samples, with its materials.
#include "formats/read/material_rows.hpp"
#include "pixels/image.hpp"

namespace isohull::detail {
namespace {

ImageData all_materials(const ImageOptions& options, std::optional<Rect> stored_size) {
  MaterialRows rows(options, stored_size);
  ImageData materials;
  materials.width = rows.area().width;
  materials.height = rows.area().height;
  materials.channel = Channel::index;
  materials.samples.resize(materials.pixels());
  const auto width = static_cast<std::size_t>(materials.width);
  for (std::size_t start = 0; start < materials.pixels(); start += width)
    rows.read({&materials.samples[start], width});
  return materials;
}

/// Failures of the file itself go through `named`.
template <class Open, class Name>
Result<Image> read_opened(const Open& open, const ImageOptions& options, const Name& named) {
  ImageData image;
  Rect stored_size;
  const Status status = guarded([&] {
    ImageFile file = open();
    image = read_samples(file);
    stored_size = file.stored_size();
    image.png = file.png_bytes(largest_embedded_png);
  });
  if (!status) return named(status);
  return guarded([&] {
    if (!options.materials.empty())
      image.materials = std::make_shared<ImageData>(all_materials(options, stored_size));
    return ImageData::wrap(std::move(image));
  });
}

}  // namespace
}  // namespace isohull::detail

namespace isohull {

using namespace detail;

Result<Image> read_image(const std::filesystem::path& path, const ImageOptions& options) {
  return read_opened([&] { return ImageFile(path, options); }, options,
                     [&](const Status& failure) { return in_file(path, failure); });
}

Result<Image> read_materials(const std::filesystem::path& path) {
  return guarded([&] { return ImageData::wrap(all_materials({.materials = path}, std::nullopt)); });
}

Result<Image> decode_image(std::span<const std::byte> file, const ImageOptions& options) {
  const auto open_copy = [&] {
    File copy = require(open_temporary());
    require(
        write_all(copy.get(), {reinterpret_cast<const char*>(file.data()), file.size()}, "a temporary copy"));
    seek(copy.get(), 0);
    return ImageFile(std::move(copy), "", options);
  };
  return read_opened(open_copy, options, std::identity());
}

}  // namespace isohull
