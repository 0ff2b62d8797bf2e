#include "isohull/sprites.hpp"

#include "capi/io/handles.hpp"

using namespace isohull;
using namespace isohull::detail;
using namespace isohull::detail::capi;

/// Shapes that were given out share them, so a bake replaces them instead of changing them.
struct IsohullSprites {
  std::shared_ptr<const Sprites> sprites;
};

namespace {

const Sprites& sprites_of(const IsohullSprites* handle) { return *given(handle, "sprites").sprites; }

const SpriteSheet& sheet_of(const IsohullSprites* handle, std::size_t sheet) {
  const std::vector<SpriteSheet>& sheets = sprites_of(handle).sheets;
  if (sheet >= sheets.size()) fail(ErrorCode::invalid_argument, "there is no sheet of that index");
  return sheets[sheet];
}

SheetOptions to_sheet_options(const IsohullSheetOptions* options) {
  SheetOptions out;
  if (options == nullptr) return out;
  const IsohullSheetOptions in = read_struct(options, "options");
  out.image = to_image_options(in.image);
  out.keeps_colours = in.drops_colours == 0;
  const IsohullGrid& grid = in.grid;
  if (grid.width != 0 || grid.height != 0 || grid.margin != 0 || grid.spacing != 0) out.grid = to_grid(grid);
  if (in.atlas != nullptr) out.atlas = to_path(in.atlas);
  return out;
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

IsohullStatus isohull_sprites_read(IsohullEngine* engine, const char* const* paths, size_t count,
                                   const IsohullSheetOptions* options, IsohullSprites** sprites) {
  return create(sprites, [&] {
    return IsohullSprites{std::make_shared<const Sprites>(
        require(read_sprites(EngineOrDefault(engine), converted(given(paths, count, "paths"), to_path),
                             to_sheet_options(options))))};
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

IsohullStatus isohull_sprites_to_json(const IsohullSprites* sprites, IsohullBytes** content) {
  return give_bytes(content, [&] { return to_json(sprites_of(sprites)); });
}

IsohullStatus isohull_sprites_to_svg(const IsohullSprites* sprites, IsohullBytes** content) {
  return give_bytes(content, [&] { return require(to_svg(sprites_of(sprites))); });
}

IsohullStatus isohull_sprites_to_png(const IsohullSprites* sprites, IsohullBytes** content) {
  return give_bytes(content, [&] { return require(to_png(sprites_of(sprites))); });
}

IsohullStatus isohull_sprites_to_godot(const IsohullSprites* sprites, const char* name,
                                       IsohullBytes** content) {
  return give_bytes(content, [&] { return to_godot(sprites_of(sprites), &given(name, "name")); });
}

IsohullStatus isohull_sprites_to_matter(const IsohullSprites* sprites, IsohullBytes** content) {
  return give_bytes(content, [&] { return to_matter(sprites_of(sprites)); });
}

IsohullStatus isohull_sprites_to_tileset(const IsohullSprites* sprites, const char* path,
                                         IsohullBytes** content) {
  return give_bytes(content, [&] { return require(to_tileset(sprites_of(sprites), to_path(path))); });
}
