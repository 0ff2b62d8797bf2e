// Worlds from pictures, and reading their colours and damage.
#include "capi/image.hpp"

using namespace isohull;
using namespace isohull::detail;
using namespace isohull::detail::capi;

IsohullStatus isohull_world_from_pixels(const IsohullField* pixels, int32_t channels,
                                        const IsohullImageOptions* reading, const IsohullOptions* options,
                                        IsohullWorld** world) {
  return create(world, [&] {
    const GivenPixels in(pixels, channels, reading);
    return IsohullWorld{nullptr, require(world_from_pixels(in.pixels, to_options(options), in.reading))};
  });
}

IsohullStatus isohull_world_from_image(const IsohullImage* image, const IsohullOptions* options,
                                       IsohullWorld** world) {
  return create(world, [&] {
    return IsohullWorld{nullptr, require(world_from_image(image_of(image), to_options(options)))};
  });
}

IsohullStatus isohull_image_colours(const IsohullImage* image, const uint8_t** rgba) {
  return call([&] { given(rgba, "rgba") = colours_of(image_of(image)).rgba; });
}

IsohullStatus isohull_world_has_colours(const IsohullWorld* world, int32_t* answer) {
  return call([&] { given(answer, "answer") = from_bool(world_of(world).has_colours()); });
}

IsohullStatus isohull_world_read_colours(const IsohullWorld* world, const IsohullRect* area, uint8_t* rgba,
                                         size_t room) {
  return call([&] {
    const Rect rect = given_rect(area, "area");
    const std::uint64_t bytes = std::uint64_t{samples_in(rect, SIZE_MAX)} * sizeof(Rgba);
    require_room(room, bytes, "bytes");
    require(world_of(world).read_colours(rect, given(rgba, static_cast<std::size_t>(bytes), "rgba")));
  });
}

IsohullStatus isohull_world_read_damage(const IsohullWorld* world, const IsohullRect* area, uint8_t* damage,
                                        size_t room) {
  return call([&] {
    const Rect rect = given_rect(area, "area");
    require(world_of(world).read_damage(rect, given(damage, samples_in(rect, room), "damage")));
  });
}
