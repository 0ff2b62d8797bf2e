// The map is small, so this paints all of it in every frame. A larger game keeps a texture for each tile, and
// repaints only the rectangles in `Changes::redraw`.
#include "draw.hpp"

#include <cmath>
#include <numbers>

namespace {

constexpr SDL_Color sky_colour{36, 51, 80, 255};
constexpr SDL_Color goal_colour{77, 190, 110, 255};
constexpr SDL_Color ball_colour{245, 179, 36, 255};

SDL_Color colour_of(std::uint8_t material) {
  if (material == ice) return {176, 224, 250, 255};
  if (material == rock) return {128, 134, 148, 255};
  return {156, 108, 62, 255};
}

void use_colour(SDL_Renderer* renderer, SDL_Color colour) {
  SDL_SetRenderDrawColor(renderer, colour.r, colour.g, colour.b, colour.a);
}

void draw_disc(SDL_Renderer* renderer, isohull::Point centre, double radius, SDL_Color colour) {
  use_colour(renderer, colour);
  for (int row = 0; row < 2 * radius; ++row) {
    const double y = row + 0.5 - radius;
    const double half_width = std::sqrt(radius * radius - y * y);
    const SDL_Rect line{static_cast<int>(std::lround(centre.x - half_width)), static_cast<int>(centre.y + y),
                        static_cast<int>(std::lround(2 * half_width)), 1};
    SDL_RenderFillRect(renderer, &line);
  }
}

/// Draws two uint8 fields so that their point `pivot` is at the pose.
void draw_ground(SDL_Renderer* renderer, const isohull::Field& samples, const isohull::Field& materials,
                 isohull::Point pivot, const isohull::Pose& pose) {
  const auto row_of = [](const isohull::Field& field, int y) {
    return static_cast<const std::uint8_t*>(field.samples()) + y * field.row_stride();
  };
  const int width = samples.width();
  const int height = samples.height();
  const auto picture =
      own(SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_RGBA32), SDL_FreeSurface);
  auto* pixel = static_cast<SDL_Color*>(picture->pixels);
  for (int y = 0; y < height; ++y) {
    const std::uint8_t* opacity = row_of(samples, y);
    const std::uint8_t* material = row_of(materials, y);
    for (int x = 0; x < width; ++x, ++pixel) {
      *pixel = colour_of(material[x]);
      pixel->a = opacity[x];
    }
  }
  const auto texture = own(SDL_CreateTextureFromSurface(renderer, picture.get()), SDL_DestroyTexture);
  const SDL_FPoint centre{static_cast<float>(pivot.x), static_cast<float>(pivot.y)};
  const SDL_FRect place{static_cast<float>(pose.position.x - pivot.x),
                        static_cast<float>(pose.position.y - pivot.y), static_cast<float>(width),
                        static_cast<float>(height)};
  const double degrees = pose.angle * 180 / std::numbers::pi;
  SDL_RenderCopyExF(renderer, texture.get(), nullptr, &place, degrees, &centre, SDL_FLIP_NONE);
}

}  // namespace

void draw(SDL_Renderer* renderer, const Game& game) {
  use_colour(renderer, sky_colour);
  SDL_RenderClear(renderer);

  const isohull::Rect area = game.world().options().bounds;
  std::vector<std::uint8_t> samples(static_cast<std::size_t>(area.width) * area.height);
  std::vector<std::uint8_t> materials(samples.size());
  game.world().read(area, samples, materials).throw_if_failed();
  draw_ground(renderer, {samples.data(), area.width, area.height},
              {materials.data(), area.width, area.height}, {}, {});

  draw_disc(renderer, goal, goal_radius, goal_colour);
  for (const isohull::Debris& debris : game.debris()) {
    draw_ground(renderer, debris.samples(), debris.materials(), debris.centroid(), debris.pose);
  }
  for (const isohull::Point ball : game.balls()) draw_disc(renderer, ball, ball_radius, ball_colour);
}
