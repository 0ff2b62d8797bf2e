#include "skins.hpp"

#include <cmath>

#include "require.hpp"

namespace sandbox {
namespace {

using namespace isohull;

/// A tile's triangles reach half a pixel into the next.
constexpr int overhang = 1;

/// `ground` is a world or a piece.
template <class Ground>
Skin make_skin(SDL_Renderer* renderer, const Ground& ground, Rect area) {
  constexpr int bytes_per_pixel = sizeof(Rgba);
  std::vector<std::uint8_t> rgba(static_cast<std::size_t>(area.width) *
                                 static_cast<std::size_t>(area.height) * bytes_per_pixel);
  require(ground.read_colours(area, rgba));
  SDL_Texture* texture =
      SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, area.width, area.height);
  if (texture == nullptr) throw std::runtime_error(SDL_GetError());
  SDL_UpdateTexture(texture, nullptr, rgba.data(), area.width * bytes_per_pixel);
  SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
  return {{texture, SDL_DestroyTexture}, area};
}

}  // namespace

/// A tile that has shapes has its neighbours loaded, so a margin can be read.
const Skin& Skins::of(const World& world, TileCoord tile) {
  Entry& entry = tiles_[{tile.column, tile.row}];
  entry.is_used = true;
  const int size = world.options().shapes.tile;
  const Rect area{tile.column * size - overhang, tile.row * size - overhang, size + 2 * overhang,
                  size + 2 * overhang};
  if (!entry.skin.texture) entry.skin = make_skin(renderer_, world, area);
  return entry.skin;
}

const Skin& Skins::of(const Debris& debris) {
  Entry& entry = debris_[debris.tag];
  entry.is_used = true;
  if (!entry.skin.texture) entry.skin = make_skin(renderer_, debris, debris.frame());
  return entry.skin;
}

void Skins::notice(std::span<const SceneEvent> events, int tile_size) {
  const auto tile_at = [tile_size](int place) {
    return static_cast<int>(std::floor(1.0 * place / tile_size));
  };
  for (const SceneEvent& event : events) {
    debris_.erase(event.piece);
    if (event.kind != SceneEvent::Kind::ground_changed) continue;
    const Rect area = event.area;
    std::erase_if(tiles_, [&](const auto& entry) {
      const auto [column, row] = entry.first;
      return column >= tile_at(area.x - overhang) && column <= tile_at(area.x + area.width + overhang) &&
             row >= tile_at(area.y - overhang) && row <= tile_at(area.y + area.height + overhang);
    });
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
