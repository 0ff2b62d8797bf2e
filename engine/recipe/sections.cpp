// The parts of a recipe that use its values: the ground, the materials and the structures.
#include <algorithm>

#include "geometry/failure.hpp"
#include "isohull/image.hpp"
#include "recipe/compiler.hpp"

namespace isohull::detail::recipe {
namespace {

constexpr std::size_t most_materials = 256;
constexpr std::size_t longest_material_name = 64;
constexpr std::size_t most_structures = 64;
constexpr std::size_t most_stamp_pixels = 1 << 22;
constexpr int largest_scale = 64;
constexpr int least_spacing = 16;
constexpr int widest_spacing = 16384;
constexpr Rgba plain_ground{0x8a, 0x6b, 0x4d, UINT8_MAX};

void add_material(Compiler& compiler, const Place& place, Program& program) {
  place.allow(material_keys);
  const int id = compiler.whole(place, "id", 0, UINT8_MAX, static_cast<int>(program.materials.size()));
  NamedMaterial material{static_cast<std::uint8_t>(id), place["name"].text(),
                         colour_in(place["colour"].text(), place["colour"])};
  if (material.name.empty() || material.name.size() > longest_material_name || material.name == "air")
    place["name"].refuse("a material's name has 1 to 64 bytes, and is not \"air\"");
  for (const NamedMaterial& other : program.materials) {
    if (other.name == material.name) place.refuse("two materials have the name " + in_quotes(other.name));
    if (other.id == id) place.refuse(in_quotes(other.name) + " already has the id " + std::to_string(id));
  }
  if (const std::optional<Place> where = place.find("where")) {
    if (program.materials.empty())
      place.refuse("the first material is wherever no other is, so it takes no \"where\"");
    program.paint.push_back({compiler.value(*where).finish(compiler.steps()), material.id});
  }
  program.materials.push_back(std::move(material));
}

Structure structure_at(Compiler& compiler, const Place& place, Stamp stamp) {
  const Size spacing = compiler.size(place["spacing"], least_spacing, widest_spacing);
  return {.salt = compiler.salt_of(place),
          .stamp = std::move(stamp),
          .footing = static_cast<Footing>(place.choice("on", "floor ceiling ground air")),
          .where = compiler.value(place, "where", 1).finish(compiler.steps()),
          .cell_width = spacing.width & -lattice_step,
          .cell_height = spacing.height & -lattice_step,
          .chance = static_cast<std::int32_t>(compiler.number(place, "chance", 0, 1, 1) * one),
          .sink = compiler.whole(place, "sink", -largest_picture, largest_picture, 0),
          .level = compiler.whole(place, "level", 1, largest_picture, 0),
          .may_mirror = place.flag("mirror", true),
          .is_behind = place.flag("behind", false)};
}

}  // namespace

Rgba colour_in(const std::string& text, const Place& place) {
  const Result<ColourKey> key = parse_colour_key(text);
  const std::optional<std::uint32_t> rgb = key ? key->rgb : std::nullopt;
  if (!rgb) place.refuse("a colour is written as \"#8a6b4d\", not as " + in_quotes(text));
  const auto byte = [&](int shift) { return static_cast<std::uint8_t>(*rgb >> shift); };
  return {byte(16), byte(8), byte(0), UINT8_MAX};
}

Program compile(Source& source, const Recipe::Pictures& load) {
  const Place root(source.root, "");
  if (const std::optional<Place> version = root.find("version")) {
    if (version->tree().number > format_version)
      fail(ErrorCode::unsupported, "the recipe needs a newer isohull");
    if (version->tree().number != format_version) version->refuse("it must be 1");
  }
  root.allow(recipe_keys);
  Compiler compiler(root);
  compiler.check_names();

  Program program;
  program.ground = compiler.named("ground", root).finish(compiler.steps());
  constexpr double far = static_cast<double>(far_shading) / one;
  const Term shading = Term(compiler.steps(), program.ground) * (static_cast<double>(depth_per_pixel) / one);
  program.shading = clamped(shading, -far, far).finish(compiler.steps());

  if (const std::optional<Place> materials = root.find("materials")) {
    for (const Place& place : materials->items(1, most_materials)) add_material(compiler, place, program);
  } else {
    program.materials.push_back({0, "ground", plain_ground});
  }
  if (const std::optional<Place> structures = root.find("structures")) {
    std::size_t pixels = 0;
    for (const Place& place : structures->items(0, most_structures)) {
      place.allow(structure_keys);
      const StampStyle style{compiler.whole(place, "scale", 1, largest_scale, 1),
                             place.flag("smooth", false)};
      Stamp stamp = make_stamp(place, style, program.materials, source, load);
      pixels += stamp.pixels.size();
      if (pixels > most_stamp_pixels)
        refuse_as_large(place.path(), "once they are scaled, the structures have over 4,194,304 pixels");
      program.structures.push_back(structure_at(compiler, place, std::move(stamp)));
    }
  }
  program.steps = compiler.steps().take();
  return program;
}

}  // namespace isohull::detail::recipe
