#include "formats/read/image.hpp"
#include "formats/sprites/frames.hpp"

namespace isohull {

using namespace detail;

Status bake_sprites(Engine& engine, Sprites& sprites, const Options& options) {
  return guarded([&] {
    std::vector<Sheet> sheets;
    sheets.reserve(sprites.sheets.size());  // The frames point into it.
    std::vector<FrameOfSheet> frames;
    for (const SpriteSheet& sheet : sprites.sheets) {
      const Image& image = sheet.image;
      const auto& range = ImageData::of(image).range;
      sheets.push_back({image.field(), image.materials().value_or(Field()), image.level(),
                        options.invert ? range.high : range.low});
      for (const FramePlace& place : sheet.frames) frames.push_back({&sheets.back(), place});
    }

    std::vector<Geometry> baked = bake_each(engine, frames, options, nullptr);
    auto next = baked.begin();
    for (SpriteSheet& sheet : sprites.sheets) {
      for (SpriteFrame& frame : sheet.frames) frame.geometry = std::move(*next++);
    }
  });
}

}  // namespace isohull
