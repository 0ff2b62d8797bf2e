#include "capi/sprites.hpp"

#include "text/atlas_document.hpp"

using namespace isohull;
using namespace isohull::detail;
using namespace isohull::detail::capi;

namespace {

const SpriteSheet& sheet_of(const IsohullSprites* handle, std::size_t sheet) {
  const std::vector<SpriteSheet>& sheets = sprites_of(handle).sheets;
  if (sheet >= sheets.size()) fail(ErrorCode::invalid_argument, "there is no sheet of that index");
  return sheets[sheet];
}

SpriteSheet without_shapes(const SpriteSheet& sheet) {
  const auto copy_place = [](const SpriteFrame& frame) {
    return SpriteFrame{static_cast<const FramePlace&>(frame), frame.name};
  };
  return {sheet.file, sheet.image, sheet.grid, converted(sheet.frames, copy_place)};
}

IsohullSheet keep_sheet(Keeper& keeper, const SpriteSheet& sheet) {
  const auto keep_frame = [&](const SpriteFrame& frame) {
    return IsohullFrame{keeper.text(frame.name), from_place(frame)};
  };
  const SpriteGrid grid = sheet.grid.value_or(SpriteGrid());
  return {keeper.text(from_path(sheet.file)),
          keeper.array(sheet.frames, keep_frame),
          sheet.frames.size(),
          {grid.width, grid.height, grid.margin, grid.spacing}};
}

}  // namespace

IsohullStatus isohull_sprites_from_pixels(const IsohullField* pixels, int32_t channels,
                                          const IsohullSheetCut* cut, IsohullSprites** sprites) {
  return create(sprites, [&] {
    const IsohullSheetCut how = cut != nullptr ? read_struct(cut, "cut") : IsohullSheetCut{};
    const GivenPixels in(pixels, channels, how.image);
    const Image image = require(Image::from_pixels(in.pixels, alpha_by_default(in.reading, in.pixels)));
    const std::unique_ptr<Document> atlas = how.atlas_json != nullptr ? parse_atlas(how.atlas_json) : nullptr;
    const std::string name(text_or_empty(how.name));
    return IsohullSprites{std::make_shared<const Sprites>(
        require(cut_sheet(image, {name, grid_if_any(how.grid), atlas.get(), name})))};
  });
}

void isohull_sprites_destroy(IsohullSprites* sprites) { delete sprites; }

IsohullStatus isohull_sprites_info(const IsohullSprites* sprites, IsohullSpritesInfo** info) {
  return give(info, [&](Keeper& keeper) {
    const Sprites& in = sprites_of(sprites);
    const auto keep_failure = [&](const Status& failure) {
      return IsohullFailure{keeper.text(failure.message()), static_cast<IsohullStatus>(failure.code())};
    };
    return IsohullSpritesInfo{
        keeper.array(in.sheets, [&](const SpriteSheet& sheet) { return keep_sheet(keeper, sheet); }),
        in.sheets.size(),
        keeper.array(in.failures, keep_failure),
        in.failures.size(),
        keeper.texts(converted(in.pictures, from_path)),
        in.pictures.size()};
  });
}

IsohullStatus isohull_sprites_image(const IsohullSprites* sprites, size_t sheet, IsohullImage** image) {
  return create(image, [&] { return IsohullImage{sheet_of(sprites, sheet).image}; });
}

IsohullStatus isohull_sprites_bake(IsohullEngine* engine, IsohullSprites* sprites,
                                   const IsohullOptions* options) {
  return call([&] {
    const Sprites& old = sprites_of(sprites);
    Sprites fresh{converted(old.sheets, without_shapes), old.failures, old.pictures};
    require(bake_sprites(EngineOrDefault(engine), fresh, to_sprite_options(options)));
    sprites->sprites = std::make_shared<const Sprites>(std::move(fresh));
  });
}

IsohullStatus isohull_sprites_shapes(const IsohullSprites* sprites, size_t sheet, size_t frame,
                                     IsohullShapes* shapes) {
  return call([&] {
    const std::vector<SpriteFrame>& frames = sheet_of(sprites, sheet).frames;
    if (frame >= frames.size()) fail(ErrorCode::invalid_argument, "there is no frame of that index");
    given(shapes, "shapes").share({sprites->sprites, &frames[frame].geometry});
  });
}
