// The pictures of structures, from rows of letters or from pixels, enlarged to their size in the world.
#include <algorithm>
#include <array>
#include <cstring>

#include "geometry/failure.hpp"
#include "recipe/compiler.hpp"

namespace isohull::detail::recipe {
namespace {

/// A material's id, or one of the two below.
using Ink = int;
constexpr Ink no_ink = -1;
constexpr Ink air_ink = -2;

struct Drawing {
  int width = 0;
  int height = 0;
  std::vector<Ink> inks;

  Ink at(int x, int y) const {
    if (x < 0 || y < 0 || x >= width || y >= height) return no_ink;
    return inks[static_cast<std::size_t>(y) * static_cast<std::size_t>(width) + static_cast<std::size_t>(x)];
  }
};

void require_small(const Place& picture, std::size_t side) {
  if (side > largest_picture)
    refuse_as_large(picture.path(), "once it is scaled, a side may be 512 px at most");
}

Ink ink_named(const Place& place, std::span<const NamedMaterial> materials) {
  if (place.text() == "air") return air_ink;
  Words names{"air"};
  for (const NamedMaterial& material : materials) {
    if (material.name == place.text()) return material.id;
    names.push_back(material.name);
  }
  place.refuse(unknown("material", place.text(), names));
}

Drawing drawing_of_letters(const Place& structure, std::span<const NamedMaterial> materials) {
  std::array<Ink, 256> legend{};
  legend.fill(no_ink);
  for (const Place& entry : structure["legend"].members()) {
    const std::string& letter = entry.tree().key;
    if (letter.size() != 1) entry.refuse("the key must be one ASCII character");
    legend[static_cast<std::uint8_t>(letter[0])] = ink_named(entry, materials);
  }
  const std::vector<Place> rows = structure["picture"].items(1, largest_picture);
  std::size_t width = 1;
  for (const Place& row : rows) width = std::max(width, row.text().size());
  require_small(structure["picture"], width);
  Drawing drawing{static_cast<int>(width), static_cast<int>(rows.size()), {}};
  for (const Place& row : rows) {
    const std::size_t end = drawing.inks.size() + width;
    for (const char letter : row.text()) {
      drawing.inks.push_back(legend[static_cast<std::uint8_t>(letter)]);
      if (static_cast<std::uint8_t>(letter) > '~') row.refuse("a picture has only ASCII characters");
      if (drawing.inks.back() == no_ink && letter != ' ' && letter != '.')
        row.refuse("the legend does not have " + in_quotes({&letter, 1}));
    }
    drawing.inks.resize(end, no_ink);
  }
  return drawing;
}

const Picture& picture_named(const Place& place, Source& source, const Recipe::Pictures& load) {
  if (const auto found = source.pictures.find(place.text()); found != source.pictures.end())
    return found->second;
  if (!load) place.refuse("the picture " + in_quotes(place.text()) + " was not given");
  const Result<Colours> loaded = load(place.text());
  if (!loaded) fail(loaded.status().code(), place.path() + ": " + loaded.status().message());
  const auto [rgba, width, height, stride] = *loaded;
  if (rgba == nullptr || width < 1 || height < 1) place.refuse("the picture has no colours");
  require_small(place, static_cast<std::size_t>(std::max(width, height)));
  Picture picture{width, height, {}};
  constexpr std::ptrdiff_t pixel_bytes = sizeof(Rgba);
  for (int y = 0; y < height; ++y) {
    const std::uint8_t* pixel = rgba + y * (stride != 0 ? stride : width * pixel_bytes);
    for (int x = 0; x < width; ++x, pixel += pixel_bytes)
      picture.pixels.push_back(pixel[3] > UINT8_MAX / 2 ? Rgba{pixel[0], pixel[1], pixel[2], UINT8_MAX}
                                                        : Rgba());
  }
  std::size_t pixels = picture.pixels.size();
  for (const auto& [name, other] : source.pictures) pixels += other.pixels.size();
  if (pixels > most_picture_pixels)
    refuse_as_large(place.path(), "the pictures have over 1,048,576 pixels in all");
  return source.pictures[place.text()] = std::move(picture);
}

/// A pixel takes the ink of the nearest colour among the legend's and the materials', the first on a tie.
Drawing drawing_of_pixels(const Place& structure, const Picture& picture,
                          std::span<const NamedMaterial> materials) {
  constexpr std::size_t longest_legend = 256;
  std::vector<std::pair<Rgba, Ink>> palette;
  if (const std::optional<Place> legend = structure.find("legend")) {
    for (const Place& entry : legend->members())
      palette.emplace_back(colour_in(entry.tree().key, entry), ink_named(entry, materials));
    if (palette.size() > longest_legend) refuse_as_large(legend->path(), "it has over 256 colours");
  }
  for (const NamedMaterial& material : materials) palette.emplace_back(material.colour, material.id);
  const auto ink_of = [&](Rgba pixel) {
    const auto distance = [pixel](const std::pair<Rgba, Ink>& entry) {
      const auto square = [](int value) { return value * value; };
      return square(entry.first.red - pixel.red) + square(entry.first.green - pixel.green) +
             square(entry.first.blue - pixel.blue);
    };
    return pixel.alpha == 0 ? no_ink : std::ranges::min_element(palette, {}, distance)->second;
  };
  Drawing drawing{picture.width, picture.height, {}};
  for (std::size_t i = 0; i < picture.pixels.size(); ++i) {
    const bool repeats = i > 0 && picture.pixels[i] == picture.pixels[i - 1];
    drawing.inks.push_back(repeats ? drawing.inks.back() : ink_of(picture.pixels[i]));
  }
  return drawing;
}

Stamp::Pixel sharp_pixel(Ink ink) {
  if (ink == no_ink) return {0, UINT8_MAX, 0};
  if (ink == air_ink) return {0, 0, 0};
  return {UINT8_MAX, UINT8_MAX, static_cast<std::uint8_t>(ink)};
}

/// Blends the four pixels of the drawing round the sample, and shades the outline that this gives.
Stamp::Pixel smooth_pixel(const Drawing& drawing, int scale, int x, int y) {
  // Places count half px, from the centre of the pixel before the first.
  const int span = 2 * scale;
  const int across = 2 * x + 1 + scale;
  const int down = 2 * y + 1 + scale;
  std::array<std::pair<Ink, int>, 4> corners{};
  for (int corner = 0; corner < 4; ++corner) {
    const int weight_x = corner % 2 != 0 ? across % span : span - across % span;
    const int weight_y = corner / 2 != 0 ? down % span : span - down % span;
    corners[static_cast<std::size_t>(corner)] = {
        drawing.at(across / span - 1 + corner % 2, down / span - 1 + corner / 2), weight_x * weight_y};
  }
  const auto weight_of = [&](const auto& test) {
    int sum = 0;
    for (const auto& [ink, weight] : corners) sum += test(ink) ? weight : 0;
    return sum;
  };
  const auto shade = [&](int weight) {
    const int depth = (2 * weight - span * span) * scale * depth_per_pixel / (2 * span * span);
    return static_cast<std::uint8_t>(weight == 0 ? 0
                                                 : std::clamp(first_solid_sample + depth, 0, int{UINT8_MAX}));
  };
  Stamp::Pixel pixel{
      shade(weight_of([](Ink ink) { return ink >= 0; })),
      static_cast<std::uint8_t>(UINT8_MAX - shade(weight_of([](Ink ink) { return ink == air_ink; })))};
  int heaviest = 0;
  for (const auto& corner : corners) {
    const int weight = weight_of([&](Ink ink) { return ink == corner.first; });
    if (corner.first < 0 || weight <= heaviest) continue;
    heaviest = weight;
    pixel.material = static_cast<std::uint8_t>(corner.first);
  }
  return pixel;
}

}  // namespace

Stamp make_stamp(const Place& structure, StampStyle style, std::span<const NamedMaterial> materials,
                 Source& source, const Recipe::Pictures& load) {
  const Place picture = structure["picture"];
  const Drawing drawing = picture.is(Tree::Kind::text)
                              ? drawing_of_pixels(structure, picture_named(picture, source, load), materials)
                              : drawing_of_letters(structure, materials);
  Stamp stamp{drawing.width * style.scale, drawing.height * style.scale, {}};
  require_small(picture, static_cast<std::size_t>(std::max(stamp.width, stamp.height)));
  for (int y = 0; y < stamp.height; ++y) {
    for (int x = 0; x < stamp.width; ++x) {
      stamp.pixels.push_back(style.is_smooth && style.scale > 1
                                 ? smooth_pixel(drawing, style.scale, x, y)
                                 : sharp_pixel(drawing.at(x / style.scale, y / style.scale)));
    }
  }
  return stamp;
}

}  // namespace isohull::detail::recipe
