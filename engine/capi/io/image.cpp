#include "capi/io/handles.hpp"

using namespace isohull;
using namespace isohull::detail;
using namespace isohull::detail::capi;

IsohullStatus isohull_image_read(const char* path, const IsohullImageOptions* options, IsohullImage** image) {
  return create(image,
                [&] { return IsohullImage{require(read_image(to_path(path), to_image_options(options)))}; });
}

IsohullStatus isohull_image_decode(const void* file, size_t length, const IsohullImageOptions* options,
                                   IsohullImage** image) {
  return create(image, [&] {
    const std::span bytes = given(static_cast<const std::byte*>(file), length, "file");
    return IsohullImage{require(decode_image(bytes, to_image_options(options)))};
  });
}

IsohullStatus isohull_world_read_picture(const char* path, const IsohullImageOptions* reading,
                                         const IsohullOptions* options, IsohullWorld** world) {
  return create(world, [&] {
    return IsohullWorld{
        nullptr, require(read_world_picture(to_path(path), to_options(options), to_image_options(reading)))};
  });
}

IsohullStatus isohull_image_materials(const IsohullImage* image, IsohullField* materials) {
  return call([&] {
    const std::optional<Field> field = image_of(image).materials();
    if (!field) fail(ErrorCode::invalid_argument, "the image was read without materials");
    write_struct(materials, "materials", from_field(*field));
  });
}

IsohullStatus isohull_to_map(const IsohullGeoreference* georeference, const IsohullPoint* pixels,
                             IsohullPoint* place) {
  return call([&] {
    given(place, "place") = from_point(
        to_georeference(given(georeference, "georeference")).to_map(given_point(pixels, "pixels")));
  });
}
