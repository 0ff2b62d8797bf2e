#include "world/world_picture.hpp"

#include "pixels/image.hpp"

namespace isohull {

using namespace detail;

Colours colours_of(const Image& image) {
  const ImageData& data = ImageData::of(image);
  return data.colours.empty() ? Colours() : Colours{data.colours.data(), data.width, data.height};
}

Result<World> world_from_image(const Image& image, const Options& options) {
  return guarded([&] {
    const Image bytes = image.to_bytes(options.invert);
    Options shapes = options;
    shapes.level = bytes.level();
    shapes.with_materials |= image.materials().has_value();
    return require(
        World::from_field(bytes.field(), shapes, image.materials().value_or(Field()), colours_of(image)));
  });
}

Result<World> world_from_pixels(const Pixels& pixels, const Options& options, const ImageOptions& reading) {
  return guarded([&] {
    return require(
        world_from_image(require(Image::from_pixels(pixels, reading_for_world(reading, options))), options));
  });
}

}  // namespace isohull
