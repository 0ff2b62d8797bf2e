#include "pixels/sheets.hpp"

#include "bake/frames.hpp"
#include "bake/request.hpp"
#include "pixels/image.hpp"

namespace isohull::detail {
namespace {

void check_atlas_frames(const Field& picture, std::span<const SpriteFrame> frames, std::uint64_t max_pixels) {
  std::uint64_t pixels = 0;
  for (const SpriteFrame& frame : frames) {
    if (!is_within_sheet(frame, picture)) {
      fail(ErrorCode::corrupt, "frame \"" + frame.name +
                                   "\" of the atlas reaches outside this picture, which is " +
                                   size_in_words(picture.width(), picture.height()));
    }
    pixels += pixels_in(frame.rect);
    if (pixels > max_pixels) {
      fail(ErrorCode::too_large, "its frames have over " + std::to_string(max_pixels) +
                                     " pixels together (--max-pixels raises that)");
    }
  }
}

}  // namespace

SpriteSheet make_sheet(const Image& image, const std::string& name, const std::optional<SpriteGrid>& grid,
                       std::optional<std::vector<SpriteFrame>> atlas_frames, std::uint64_t max_pixels) {
  SpriteSheet sheet{{}, image};
  const Field picture = image.field();
  if (atlas_frames) {
    sheet.frames.swap(*atlas_frames);
    check_atlas_frames(picture, sheet.frames, max_pixels);
  } else if (grid) {
    sheet.grid = grid;
    const std::string prefix = name.empty() ? "" : name + "_";
    for (const FramePlace& place : require(grid_frames(picture.width(), picture.height(), *grid)))
      sheet.frames.push_back({place, prefix + std::to_string(sheet.frames.size())});
  } else {
    const Rect whole{0, 0, picture.width(), picture.height()};
    sheet.frames.push_back({{whole, false, whole}, name.empty() ? "0" : name});
  }
  return sheet;
}

Sprites cut_by_pages(const Image& image, const SheetCut& cut, std::vector<AtlasPage> pages) {
  if (cut.grid) fail(ErrorCode::invalid_argument, "give a grid or an atlas, not both");
  keep_pages_of(cut.texture, pages);
  UniqueNames names;
  std::vector<SpriteFrame> frames;
  for (AtlasPage& page : pages) {
    for (SpriteFrame& frame : page.frames) {
      frame.name = names.take(frame.name);
      frames.push_back(std::move(frame));
    }
  }
  check_frame_count(frames.size());
  Sprites sprites;
  sprites.sheets.push_back(make_sheet(image, cut.name, std::nullopt, std::move(frames), cut.max_pixels));
  sprites.sheets[0].scale = pages[0].scale;
  return sprites;
}

std::string UniqueNames::take(const std::string& wanted) {
  std::string name = wanted;
  while (!last_number_.emplace(name, 1).second) name = wanted + "-" + std::to_string(++last_number_[wanted]);
  return name;
}

}  // namespace isohull::detail

namespace isohull {

using namespace detail;

Result<Sprites> cut_sheet(const Image& image, const SheetCut& cut) {
  return guarded([&] {
    if (cut.atlas != nullptr) return cut_by_pages(image, cut, read_atlas(*cut.atlas));
    Sprites sprites;
    sprites.sheets.push_back(make_sheet(image, cut.name, cut.grid, std::nullopt, cut.max_pixels));
    return sprites;
  });
}

Status bake_sprites(Engine& engine, Sprites& sprites, const Options& options, const Field& materials,
                    const Cancellation* cancellation) {
  return guarded([&] {
    const bool has_materials = materials.samples() != nullptr;
    std::vector<Sheet> sheets;
    sheets.reserve(sprites.sheets.size());  // The frames point into it.
    std::vector<FrameOfSheet> frames;
    for (const SpriteSheet& sheet : sprites.sheets) {
      const Image& image = sheet.image;
      for (const SpriteFrame& frame : sheet.frames) {
        if (!is_within_sheet(frame, image.field()))
          fail(ErrorCode::invalid_argument, "frame \"" + frame.name + "\" reaches outside its sheet");
      }
      const ValueRange range = range_of(ImageData::of(image));
      if (has_materials) require(validate_materials(materials, image.field()));
      sheets.push_back({image.field(), has_materials ? materials : image.materials().value_or(Field()),
                        image.level(), range.low});
      for (const FramePlace& place : sheet.frames) frames.push_back({&sheets.back(), place});
    }

    std::vector<Geometry> baked = bake_each(engine, frames, options, cancellation);
    auto next = baked.begin();
    for (SpriteSheet& sheet : sprites.sheets) {
      for (SpriteFrame& frame : sheet.frames) frame.geometry = std::move(*next++);
    }
  });
}

}  // namespace isohull
