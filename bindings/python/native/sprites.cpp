#include "isohull/sprites.hpp"

#include <list>

#include "call.hpp"
#include "module.hpp"
#include "picture.hpp"

namespace isohull::python {
namespace {

using GridTuple = std::tuple<int, int, int, int>;

/// The file of each frame's sheet is None unless the library read it.
nb::list frames_of(Sprites& sprites) {
  nb::list sheets;
  for (SpriteSheet& sheet : sprites.sheets) {
    nb::list frames;
    for (SpriteFrame& frame : sheet.frames)
      frames.append(
          nb::make_tuple(std::move(frame.geometry), frame.name, static_cast<const FramePlace&>(frame)));
    sheets.append(nb::make_tuple(sheet.file.empty() ? nb::none() : nb::cast(sheet.file), frames));
  }
  return sheets;
}

/// With an empty path for a picture, the atlas names the images.
Typed<"tuple[list[isohull._types.BakedSheet], list[str]]", nb::tuple> cut_and_bake(
    const PictureTuple& given, const std::string& file_name, std::optional<GridTuple> grid,
    const std::filesystem::path& atlas, const std::string& atlas_text, nb::handle given_materials,
    const Keywords& keywords, int threads) {
  const Options options = options_of(keywords);
  Picture picture(given, options.level);
  picture.treat_as_sprites();
  const bool is_path = nb::isinstance<nb::str>(given[0]);
  const Samples materials(given_materials);
  const Field materials_field = materials.field();
  SheetOptions cut{picture.options, std::nullopt, atlas, false, atlas_text};
  if (grid) cut.grid = std::make_from_tuple<SpriteGrid>(*grid);
  Notes notes(Spelling::keywords);
  Sprites baked = Call::run(threads, [&](Call& call) {
    cut.image.cancellation = call.cancellation();
    Sprites sprites = is_path ? *read_sprites(call.engine(), {&picture.path(), 1}, cut)
                              : *read_sprites(picture.read(call.cancellation()), file_name, cut);
    for (const Status& failure : sprites.failures) failure.throw_if_failed();
    bake_sprites(call.engine(), sprites, options, materials_field, call.cancellation()).throw_if_failed();
    notes.add_sprites(sprites, picture.options);
    return sprites;
  });
  return nb::make_tuple(frames_of(baked), notes.lines());
}

/// A picture, its materials and options, and some of its frames.
using ShownSheet = std::tuple<PictureTuple, nb::object, Keywords, std::vector<FramePlace>>;

/// A PNG and the places of the names. The frames are baked again, so that `sprites` need keep no colours.
Typed<"tuple[bytes, list[isohull._types.Point]]", nb::tuple> contact_sheet(
    const std::vector<ShownSheet>& sheets) {
  std::list<Picture> pictures;  // The images may be views of them.
  Sprites all;
  for (const auto& [given, given_materials, keywords, places] : sheets) {
    const Options options = options_of(keywords);
    Picture& picture = pictures.emplace_back(given, options.level);
    picture.treat_as_sprites();
    picture.options.keeps_colours = true;
    const Field materials = Samples(given_materials).field();
    std::vector<SpriteFrame> frames;
    for (const FramePlace& place : places) frames.push_back({place, ""});
    all.sheets.push_back(Call::run(0, [&](Call& call) {
      Sprites one;
      one.sheets.push_back({{}, picture.read(call.cancellation()), std::nullopt, std::move(frames)});
      bake_sprites(call.engine(), one, options, materials, call.cancellation()).throw_if_failed();
      return std::move(one.sheets[0]);
    }));
  }
  const std::string png = without_gil([&] { return *to_png(all); });
  return nb::make_tuple(nb::bytes(png.data(), png.size()), name_places(all));
}

}  // namespace

void bind_sprites(nb::module_& native) {
  native.def("sprites", cut_and_bake, nb::arg(), nb::arg(), nb::arg().none(), nb::arg(), nb::arg(),
             nb::arg().none(), nb::arg(), nb::arg());
  native.def("contact_sheet", contact_sheet);
}

}  // namespace isohull::python
