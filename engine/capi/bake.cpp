#include "capi/boundary.hpp"

using namespace isohull;
using namespace isohull::detail;
using namespace isohull::detail::capi;

struct IsohullImage {
  Image image;
};

namespace {

ImageOptions to_image_options(const IsohullImageOptions* options) {
  if (options == nullptr) return {};
  const IsohullImageOptions in = read_struct(options, "options");
  if (in.channel < ISOHULL_AUTO || in.channel > ISOHULL_BLUE)
    fail(ErrorCode::invalid_argument, "options->channel is not a channel");
  return {.channel = static_cast<Channel>(in.channel),
          .raw_width = in.raw_width,
          .raw_height = in.raw_height,
          .max_pixels = in.max_pixels != 0 ? in.max_pixels : ImageOptions().max_pixels};
}

}  // namespace

IsohullStatus isohull_image_read(const char* path, const IsohullImageOptions* options, IsohullImage** image) {
  return create(image,
                [&] { return IsohullImage{require(read_image(to_path(path), to_image_options(options)))}; });
}

IsohullStatus isohull_image_field(const IsohullImage* image, IsohullField* field, double* level) {
  return call([&] {
    const Field in = given(image, "image").image.field();
    given(level, "level") = image->image.level();
    write_struct(field, "field",
                 {.size = 0,
                  .type = static_cast<std::int32_t>(in.type()),
                  .samples = in.samples(),
                  .width = in.width(),
                  .height = in.height(),
                  .row_stride = in.row_stride(),
                  .sample_stride = in.sample_stride()});
  });
}

void isohull_image_destroy(IsohullImage* image) { delete image; }

IsohullStatus isohull_engine_create(int32_t threads, IsohullEngine** engine) {
  return create(engine, [&] {
    IsohullEngine made{Engine({.threads = threads})};
    Geometry nothing;
    require(made.engine.bake({}, {}, nothing));  // An engine reports bad options when it is first used.
    return made;
  });
}

void isohull_engine_destroy(IsohullEngine* engine) { delete engine; }

IsohullStatus isohull_bake(IsohullEngine* engine, const IsohullField* field, const IsohullOptions* options,
                           IsohullShapes* shapes) {
  return call([&] {
    const EngineOrDefault holder(engine);
    Engine& chosen = holder;
    require(chosen.bake(to_field(field, "field"), to_options(options), given(shapes, "shapes").geometry));
    shapes->take_geometry();
  });
}
