#include "capi/boundary.hpp"

using namespace isohull;
using namespace isohull::capi;

struct IsohullImage {
  Image image;
};

IsohullStatus isohull_image_read(const char* path, int32_t channel, IsohullImage** image) {
  return create(image, [&] {
    if (channel < ISOHULL_AUTO || channel > ISOHULL_BLUE)
      fail(ErrorCode::invalid_argument, "there is no such channel");
    return IsohullImage{require(read_image(to_path(path), {.channel = static_cast<Channel>(channel)}))};
  });
}

IsohullStatus isohull_image_field(const IsohullImage* image, IsohullField* field, double* level) {
  return call([&] {
    const Field in = given(image, "image").image.field();
    given(level, "level") = image->image.level();
    IsohullField& out = cleared_struct(field, "field");
    out = {out.size,          static_cast<std::int32_t>(in.type()),
           in.samples(),      in.width(),
           in.height(),       in.row_stride(),
           in.sample_stride()};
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
