#include "capi/image.hpp"

using namespace isohull;
using namespace isohull::detail;
using namespace isohull::detail::capi;

namespace {

static_assert(static_cast<int>(Channel::key) == ISOHULL_KEY);

std::optional<ColourKey> to_key(const IsohullImageOptions& options) {
  if (options.key == ISOHULL_NO_KEY) return std::nullopt;
  if (options.key == ISOHULL_KEY_TOP_LEFT) return ColourKey();
  if (options.key != ISOHULL_KEY_RGB) fail(ErrorCode::invalid_argument, "options->key is not a kind of key");
  return ColourKey{options.key_rgb};
}

}  // namespace

ImageOptions capi::to_image_options(const IsohullImageOptions* options) {
  ImageOptions out;
  if (options == nullptr) return out;
  const IsohullImageOptions in = read_struct(options, "options");
  out.channel = to_enum(in.channel, Channel::key, "options->channel is not a channel");
  out.raw_width = in.raw_width;
  out.raw_height = in.raw_height;
  out.key = to_key(in);
  out.keeps_colours = in.keeps_colours != 0;
  if (in.max_pixels != 0) out.max_pixels = in.max_pixels;
  if (in.has_level != 0) out.level = in.level;
  if (in.has_no_data != 0) out.no_data = in.no_data;
  if (to_rect(in.crop) != Rect()) out.crop = to_rect(in.crop);
  if (in.materials != nullptr) out.materials = to_path(in.materials);
  const std::span solid = given(in.solid_indices, in.solid_index_count, "options->solid_indices");
  const std::span empty = given(in.empty_indices, in.empty_index_count, "options->empty_indices");
  out.solid_indices.assign(solid.begin(), solid.end());
  out.empty_indices.assign(empty.begin(), empty.end());
  return out;
}

GivenPixels::GivenPixels(const IsohullField* first_channel, int channels, const IsohullImageOptions* options)
    : reading(to_image_options(options)) {
  IsohullField strided = read_struct(first_channel, "pixels");
  if (strided.sample_stride == 0) strided.sample_stride = channels;
  const Field field = to_field(&strided, "pixels");
  pixels = {field.samples(), field.type(),       field.width(),        field.height(),
            channels,        field.row_stride(), field.sample_stride()};
  if (!reading.level) reading.level = field.level();
}

IsohullStatus isohull_channel_name(int32_t channel, const char** name) {
  return call([&] {
    given(name, "name") = isohull::name(to_enum(channel, Channel::key, "that is not a channel")).data();
  });
}

IsohullStatus isohull_image_from_pixels(const IsohullField* pixels, int32_t channels,
                                        const IsohullImageOptions* options, IsohullImage** image) {
  return create(image, [&] {
    const GivenPixels in(pixels, channels, options);
    return IsohullImage{require(Image::from_pixels(in.pixels, in.reading))};
  });
}

IsohullStatus isohull_image_from_field(const IsohullField* field, double level, IsohullImage** image) {
  return create(image, [&] {
    const std::optional<double> chosen = std::isnan(level) ? std::nullopt : std::optional(level);
    return IsohullImage{require(Image::from_field(to_field(field, "field"), chosen))};
  });
}

IsohullStatus isohull_image_to_bytes(const IsohullImage* image, int32_t invert, IsohullImage** converted) {
  return create(converted, [&] { return IsohullImage{image_of(image).to_bytes(invert != 0)}; });
}

void isohull_image_destroy(IsohullImage* image) { delete image; }

IsohullStatus isohull_image_field(const IsohullImage* image, IsohullField* field, double* level) {
  return call([&] {
    given(level, "level") = image_of(image).level();
    write_struct(field, "field", from_field(image->image.field()));
  });
}

IsohullStatus isohull_image_info(const IsohullImage* image, IsohullImageInfo** info) {
  return give(info, [&](Keeper& keeper) {
    const Image& in = image_of(image);
    IsohullImageInfo out{.georeference = nullptr,
                         .warnings = keeper.texts(in.warnings()),
                         .warning_count = in.warnings().size(),
                         .channel = static_cast<std::int32_t>(in.channel()),
                         .was_turned = from_bool(in.was_turned()),
                         .was_cropped = from_bool(in.was_cropped()),
                         .is_colourful = from_bool(in.is_colourful()),
                         .is_hard_edged = from_bool(in.is_hard_edged()),
                         .has_materials = from_bool(in.materials().has_value())};
    if (const std::optional<Georeference> place = in.georeference()) {
      out.georeference = &keeper.keep(IsohullGeoreference{from_point(place->origin), from_point(place->right),
                                                          from_point(place->down), place->epsg});
    }
    return out;
  });
}

IsohullStatus isohull_bake_image(IsohullEngine* engine, const IsohullImage* image,
                                 const IsohullOptions* options, IsohullShapes* shapes) {
  return call([&] {
    require(bake(EngineOrDefault(engine), image_of(image), to_options(options),
                 given(shapes, "shapes").geometry));
    shapes->take_geometry();
  });
}
