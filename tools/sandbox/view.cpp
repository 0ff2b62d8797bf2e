#include "view.hpp"

#include <SDL2_gfxPrimitives.h>

#include <array>
#include <string>

namespace sandbox {
namespace {

using namespace isohull;
using Path = std::vector<Point>;

constexpr SDL_Color earth{150, 104, 60, 255};
constexpr SDL_Color grass{96, 200, 88, 255};
constexpr SDL_Color stone{158, 160, 170, 255};
constexpr SDL_Color toy{245, 180, 40, 255};
constexpr SDL_Color ink{30, 34, 44, 255};
constexpr SDL_Color white{240, 244, 250, 255};
constexpr SDL_Color faint{255, 255, 255, 70};

/// Takes places in the world.
struct Pen {
  SDL_FPoint to_screen(Point point) const {
    return {static_cast<float>((point.x - view.corner.x) * view.zoom),
            static_cast<float>((point.y - view.corner.y) * view.zoom)};
  }

  void stroke(const Path& path, SDL_Color colour, bool is_closed) const {
    std::vector<SDL_FPoint> points;
    for (const Point point : path) points.push_back(to_screen(point));
    if (is_closed) points.push_back(points[0]);
    SDL_SetRenderDrawColor(renderer, colour.r, colour.g, colour.b, colour.a);
    SDL_RenderDrawLinesF(renderer, points.data(), static_cast<int>(points.size()));
  }

  void fill(const Path& convex, SDL_Color colour) const {
    std::vector<SDL_Vertex> fan;
    for (std::size_t last = 2; last < convex.size(); ++last) {
      for (const Point point : {convex[0], convex[last - 1], convex[last]})
        fan.push_back({to_screen(point), colour, {}});
    }
    SDL_RenderGeometry(renderer, nullptr, fan.data(), static_cast<int>(fan.size()), nullptr, 0);
    if (view.shows_pieces) stroke(convex, {ink.r, ink.g, ink.b, 110}, true);
  }

  SDL_Renderer* renderer;
  const View& view;
};

Path path_of(std::span<const Vertex> vertices, const Debris* owner = nullptr) {
  Path path;
  for (const Vertex vertex : vertices)
    path.push_back(owner != nullptr ? owner->to_world(vertex.pixels()) : vertex.pixels());
  return path;
}

Path circle(Point centre, double radius) {
  Path path;
  for (int step = 0; step < 32; ++step) {
    const Point direction = direction_of(step / 16.0 * b2_pi);
    path.push_back({centre.x + radius * direction.x, centre.y + radius * direction.y});
  }
  return path;
}

Path path_of(const b2Body& body, const box2d::Terrain& terrain) {
  const auto to_pixels = [&](b2Vec2 local) {
    return terrain.to_pixels({body.GetWorldPoint(local).x, body.GetWorldPoint(local).y});
  };
  const b2Shape& shape = *body.GetFixtureList()->GetShape();
  if (shape.GetType() == b2Shape::e_circle)
    return circle(to_pixels({0, 0}), shape.m_radius * Game::pixels_per_meter);
  const auto& box = static_cast<const b2PolygonShape&>(shape);
  Path path;
  for (int corner = 0; corner < box.m_count; ++corner) path.push_back(to_pixels(box.m_vertices[corner]));
  return path;
}

void draw_ground(const Pen& pen, const World& world, Rect visible) {
  const Changes shapes = world.shapes_in(visible);
  for (const auto& [id, polygon] : shapes.polygons) pen.fill(path_of(polygon.points), earth);
  if (pen.view.shows_outlines) {
    for (const auto& [id, chain] : shapes.chains) pen.stroke(path_of(chain.points), grass, chain.loop);
  }
  if (!pen.view.shows_tiles) return;
  const Rect bounds = world.options().bounds;
  const int tile = world.options().shapes.tile;
  for (int x = tile; x < bounds.width; x += tile)
    pen.stroke({{x + 0.5, 0}, {x + 0.5, bounds.height + 0.0}}, faint, false);
  for (int y = tile; y < bounds.height; y += tile)
    pen.stroke({{0, y + 0.5}, {bounds.width + 0.0, y + 0.5}}, faint, false);
}

void draw_text(SDL_Renderer* renderer, const Game& game) {
  const std::array<std::string, 3> lines{
      "left button dig   right button fill   [ ] brush size   B ball   C crate   S settle debris   Z undo",
      "wheel zoom   middle button or arrows pan   O outlines   P pieces   T tiles   Esc quit",
      "last commit " + std::to_string(static_cast<long>(game.commit_microseconds())) + " us   debris " +
          std::to_string(game.rocks().size())};
  boxRGBA(renderer, 0, 0, SDL_MAX_SINT16, 54, 0, 0, 0, 150);
  Sint16 y = -6;
  for (const std::string& line : lines)
    stringRGBA(renderer, 10, y += 15, line.c_str(), white.r, white.g, white.b, 255);
}

}  // namespace

void View::draw(SDL_Renderer* renderer, const Game& game, Point cursor, double brush_radius) const {
  SDL_SetRenderDrawColor(renderer, 36, 52, 80, 255);
  SDL_RenderClear(renderer);
  SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);
  const Pen pen{renderer, *this};
  int width = 0;
  int height = 0;
  SDL_GetRendererOutputSize(renderer, &width, &height);
  draw_ground(pen, game.world(),
              {static_cast<int>(corner.x) - 2, static_cast<int>(corner.y) - 2,
               static_cast<int>(width / zoom) + 4, static_cast<int>(height / zoom) + 4});
  for (const auto& [debris, body] : game.rocks()) {
    for (const Polygon& piece : debris.geometry().polygons()) pen.fill(path_of(piece.points, &debris), stone);
    if (!shows_outlines) continue;
    for (const Contour& contour : debris.geometry().contours())
      pen.stroke(path_of(contour.points, &debris), white, true);
  }
  for (const b2Body* body : game.toys()) pen.fill(path_of(*body, game.terrain()), toy);
  pen.stroke(circle(cursor, brush_radius), white, true);
  draw_text(renderer, game);
  SDL_RenderPresent(renderer);
}

}  // namespace sandbox
