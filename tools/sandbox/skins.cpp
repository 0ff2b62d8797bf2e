#include "skins.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <random>

#include "materials.hpp"
#include "require.hpp"

namespace sandbox {
namespace {

using namespace isohull;

constexpr int pattern_side = 96;
/// The simplified outline may be this many px outside the solid samples.
constexpr int overhang = 2;
using Pattern = std::array<std::array<SDL_Color, pattern_side>, pattern_side>;

SDL_Color shaded(SDL_Color colour, double light) {
  const auto channel = [&](Uint8 value) { return static_cast<Uint8>(std::clamp(value * light, 0.0, 255.0)); };
  return {channel(colour.r), channel(colour.g), channel(colour.b), SDL_ALPHA_OPAQUE};
}

/// Cells round random sites, as of pebbles or cracked ice. It repeats without a seam.
struct Cells {
  SDL_Color colour;
  std::size_t count;
  double light_of_cracks;
  double spread_of_cells;
  double grain;

  Pattern paint() const {
    constexpr double crack_width = 1.1;
    std::minstd_rand random(
        count);  // NOLINT(bugprone-random-generator-seed): every run should look the same.
    const auto fraction = [&] { return static_cast<double>(random()) / std::minstd_rand::max(); };
    std::vector<std::pair<Point, double>> sites(count);
    for (auto& [place, light] : sites) {
      place = {fraction() * pattern_side, fraction() * pattern_side};
      light = 1 + spread_of_cells * (fraction() - 0.5);
    }
    Pattern pattern;
    for (std::size_t y = 0; y < pattern_side; ++y) {
      for (std::size_t x = 0; x < pattern_side; ++x) {
        const auto distance_to = [&](const std::pair<Point, double>& site) {
          return std::hypot(std::remainder(site.first.x - static_cast<double>(x), pattern_side),
                            std::remainder(site.first.y - static_cast<double>(y), pattern_side));
        };
        std::ranges::partial_sort(sites, sites.begin() + 2, {}, distance_to);
        const bool is_crack = distance_to(sites[1]) - distance_to(sites[0]) < crack_width;
        pattern[y][x] =
            shaded(colour, (is_crack ? light_of_cracks : sites[0].second) + grain * (fraction() - 0.5));
      }
    }
    return pattern;
  }
};

const Pattern& pattern_of(std::uint8_t material) {
  static const Pattern of_earth = Cells{{150, 104, 60, 255}, 40, 0.95, 0.08, 0.14}.paint();
  static const Pattern of_ice = Cells{{164, 212, 238, 255}, 7, 1.22, 0.14, 0.02}.paint();
  static const Pattern of_rock = Cells{{134, 138, 148, 255}, 36, 0.62, 0.3, 0.08}.paint();
  if (material == ice) return of_ice;
  return material == rock ? of_rock : of_earth;
}

/// Samples and materials of one size, row by row.
struct Planes {
  const Options& options;
  const std::uint8_t* samples;
  const std::uint8_t* materials;
  Rect area;

  bool is_solid(int x, int y) const {
    if (x < 0 || y < 0 || x >= area.width || y >= area.height) return false;
    const std::uint8_t sample = samples[y * area.width + x];
    return options.invert ? sample < *options.level : sample > *options.level;
  }

  /// An empty sample shows the ground beside it.
  std::uint8_t shown_material(int x, int y) const {
    constexpr std::array<SDL_Point, 4> ways{{{0, 1}, {0, -1}, {1, 0}, {-1, 0}}};
    for (int reach = 0; reach <= overhang; ++reach) {
      for (const auto [right, down] : ways) {
        if (is_solid(x + reach * right, y + reach * down))
          return materials[(y + reach * down) * area.width + x + reach * right];
      }
    }
    return earth;
  }
};

/// `corner` is where the planes start in the pattern.
Skin paint_skin(SDL_Renderer* renderer, const Planes& planes, SDL_Point corner) {
  const auto wrapped = [](int place) {
    return static_cast<std::size_t>((place % pattern_side + pattern_side) % pattern_side);
  };
  const Rect area = planes.area;
  std::vector<SDL_Color> texels;
  for (int y = 0; y < area.height; ++y) {
    for (int x = 0; x < area.width; ++x)
      texels.push_back(pattern_of(planes.shown_material(x, y))[wrapped(corner.y + y)][wrapped(corner.x + x)]);
  }
  SDL_Texture* texture =
      SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, area.width, area.height);
  if (texture == nullptr) throw std::runtime_error(SDL_GetError());
  SDL_UpdateTexture(texture, nullptr, texels.data(), area.width * static_cast<int>(sizeof(SDL_Color)));
  return {{texture, SDL_DestroyTexture}, area};
}

}  // namespace

/// A tile that has shapes has its neighbours loaded, so a margin can be read.
const Skin& Skins::of(const World& world, TileCoord tile) {
  Entry& entry = tiles_[{tile.column, tile.row}];
  entry.is_used = true;
  if (entry.skin.texture) return entry.skin;
  const Options& options = world.options().shapes;
  const int margin = std::min(overhang + 1, options.tile);
  const int side = options.tile + 2 * margin;
  const Rect area{tile.column * options.tile - margin, tile.row * options.tile - margin, side, side};
  std::vector<std::uint8_t> samples(static_cast<std::size_t>(side * side));
  std::vector<std::uint8_t> materials(samples.size());
  require(world.read(area, samples, materials));
  entry.skin = paint_skin(renderer_, {options, samples.data(), materials.data(), area}, {area.x, area.y});
  return entry.skin;
}

const Skin& Skins::of(const Debris& debris) {
  const Field samples = debris.samples();
  Entry& entry = debris_[samples.samples()];
  entry.is_used = true;
  if (entry.skin.texture) return entry.skin;
  const Planes planes{debris.geometry().options(),
                      static_cast<const std::uint8_t*>(samples.samples()),
                      static_cast<const std::uint8_t*>(debris.materials().samples()),
                      {0, 0, samples.width(), samples.height()}};
  // It has hardly moved yet, so it keeps the pattern that it had in the ground.
  const Point corner = debris.to_world({0.5, 0.5});
  entry.skin = paint_skin(renderer_, planes, {static_cast<int>(corner.x), static_cast<int>(corner.y)});
  entry.owner = debris;
  return entry.skin;
}

/// A skin's margin shows its neighbours' samples.
void Skins::repaint(std::span<const TileCoord> tiles) {
  for (const TileCoord tile : tiles) {
    for (int row = tile.row - 1; row <= tile.row + 1; ++row) {
      for (int column = tile.column - 1; column <= tile.column + 1; ++column) tiles_.erase({column, row});
    }
  }
}

void Skins::drop_unused() {
  const auto drop_from = [](auto& entries) {
    std::erase_if(entries, [](const auto& entry) { return !entry.second.is_used; });
    for (auto& [key, entry] : entries) entry.is_used = false;
  };
  drop_from(tiles_);
  drop_from(debris_);
}

}  // namespace sandbox
