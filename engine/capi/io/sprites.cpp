#include "isohull/sprites.hpp"

#include "capi/io/handles.hpp"
#include "capi/sprites.hpp"

using namespace isohull;
using namespace isohull::detail;
using namespace isohull::detail::capi;

namespace {

SheetOptions to_sheet_options(const IsohullSheetOptions* options) {
  SheetOptions out;
  if (options == nullptr) return out;
  const IsohullSheetOptions in = read_struct(options, "options");
  out.image = to_image_options(in.image);
  out.keeps_colours = in.drops_colours == 0;
  out.grid = grid_if_any(in.grid);
  if (in.atlas != nullptr) out.atlas = to_path(in.atlas);
  return out;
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
