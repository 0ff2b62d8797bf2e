#include "draw.hpp"

#include <cmath>
#include <numbers>

namespace {

constexpr SDL_Color sky_colour{36, 51, 80, 255};
constexpr SDL_Color goal_colour{77, 190, 110, 255};
constexpr SDL_Color ball_colour{245, 179, 36, 255};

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

/// Copies an area of a world or of a piece into its texture.
template <class Ground>
void upload(SDL_Texture* texture, const Ground& ground, isohull::Rect area) {
  constexpr int bytes_per_pixel = sizeof(isohull::Rgba);
  std::vector<std::uint8_t> rgba(static_cast<std::size_t>(area.width) * area.height * bytes_per_pixel);
  ground.read_colours(area, rgba).throw_if_failed();
  const SDL_Rect place{area.x, area.y, area.width, area.height};
  SDL_UpdateTexture(texture, &place, rgba.data(), area.width * bytes_per_pixel);
}

/// The centroid of a piece is at its pose, and it turns about that.
void draw_piece(SDL_Renderer* renderer, SDL_Texture* texture, const isohull::Debris& piece) {
  const isohull::Point centroid = piece.centroid();
  const SDL_FPoint centre{static_cast<float>(centroid.x), static_cast<float>(centroid.y)};
  const SDL_FRect place{static_cast<float>(piece.pose.position.x - centroid.x),
                        static_cast<float>(piece.pose.position.y - centroid.y),
                        static_cast<float>(piece.frame().width), static_cast<float>(piece.frame().height)};
  const double degrees = piece.pose.angle * 180 / std::numbers::pi;
  SDL_RenderCopyExF(renderer, texture, nullptr, &place, degrees, &centre, SDL_FLIP_NONE);
}

}  // namespace

Painter::Painter(SDL_Renderer* renderer, const Game& game)
    : renderer_(renderer), game_(game), ground_(make_texture(game.scene().world().options().bounds)) {}

Painter::Texture Painter::make_texture(isohull::Rect frame) const {
  Texture texture = own(SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC,
                                          frame.width, frame.height),
                        SDL_DestroyTexture);
  SDL_SetTextureBlendMode(texture.get(), SDL_BLENDMODE_BLEND);
  return texture;
}

void Painter::notice(const std::vector<isohull::SceneEvent>& events) {
  using Kind = isohull::SceneEvent::Kind;
  for (const isohull::SceneEvent& event : events) {
    if (event.kind == Kind::ground_changed) {
      upload(ground_.get(), game_.scene().world(), event.area);
    } else if (event.kind == Kind::piece_made) {
      pieces_.emplace(event.piece, make_texture(event.debris->frame()));
      upload(pieces_.at(event.piece).get(), *event.debris, event.debris->frame());
    } else if (event.kind == Kind::piece_changed) {
      upload(pieces_.at(event.piece).get(), *event.debris, event.area);
    } else {
      pieces_.erase(event.piece);
    }
  }
}

void Painter::draw() const {
  use_colour(renderer_, sky_colour);
  SDL_RenderClear(renderer_);
  SDL_RenderCopy(renderer_, ground_.get(), nullptr, nullptr);
  draw_disc(renderer_, goal, goal_radius, goal_colour);
  for (const auto& [id, texture] : pieces_) {
    if (const auto piece = game_.scene().piece(id)) draw_piece(renderer_, texture.get(), *piece);
  }
  for (const isohull::Point ball : game_.balls()) draw_disc(renderer_, ball, ball_radius, ball_colour);
}
