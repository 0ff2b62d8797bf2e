#include "view.hpp"

#include <SDL2_gfxPrimitives.h>

#include <array>

#include "materials.hpp"

namespace sandbox {
namespace {

using namespace isohull;
using Path = std::vector<Point>;

constexpr SDL_Color sky{36, 52, 80, 255};
constexpr SDL_Color grass{96, 200, 88, 255};
constexpr SDL_Color slate{206, 208, 214, 255};
constexpr SDL_Color toy{245, 180, 40, 255};
constexpr SDL_Color coat{232, 84, 96, 255};
constexpr SDL_Color ink{30, 34, 44, 255};
constexpr SDL_Color thin_ink{30, 34, 44, 120};
constexpr SDL_Color white{240, 244, 250, 255};
constexpr SDL_Color untinted{255, 255, 255, 255};
constexpr SDL_Color faint{255, 255, 255, 70};

SDL_Color outline_colour(std::uint8_t material) {
  if (material == ice) return white;
  return material == rock ? slate : grass;
}

Path path_of(std::span<const Vertex> vertices, const Debris* owner = nullptr) {
  Path path;
  for (const Vertex vertex : vertices)
    path.push_back(owner != nullptr ? owner->to_world(vertex.pixels()) : vertex.pixels());
  return path;
}

Path circle(Point centre, double radius) {
  constexpr int corners = 32;
  Path path;
  for (int step = 0; step < corners; ++step) {
    const Point direction = direction_of(2 * std::numbers::pi * step / corners);
    path.push_back({centre.x + radius * direction.x, centre.y + radius * direction.y});
  }
  return path;
}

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
    SDL_SetRenderDrawColor(view.renderer, colour.r, colour.g, colour.b, colour.a);
    SDL_RenderDrawLinesF(view.renderer, points.data(), static_cast<int>(points.size()));
  }

  void fill(const Path& convex, SDL_Color colour) const {
    std::vector<SDL_Vertex> fan;
    for (std::size_t last = 2; last < convex.size(); ++last) {
      for (const Point point : {convex[0], convex[last - 1], convex[last]})
        fan.push_back({to_screen(point), colour, {}});
    }
    SDL_RenderGeometry(view.renderer, nullptr, fan.data(), static_cast<int>(fan.size()), nullptr, 0);
  }

  /// The index buffer goes to SDL as it is. SDL has no vertex shader, so the vertices are placed here.
  void fill(const Triangles& mesh, const Skin& skin, const Debris* owner = nullptr) const {
    const Path places = path_of(mesh.points, owner);
    std::vector<SDL_FPoint> on_screen;
    std::vector<SDL_FPoint> in_skin;
    for (std::size_t point = 0; point < places.size(); ++point) {
      const Point sample = mesh.points[point].pixels();
      on_screen.push_back(to_screen(places[point]));
      in_skin.push_back({static_cast<float>((sample.x - skin.area.x) / skin.area.width),
                         static_cast<float>((sample.y - skin.area.y) / skin.area.height)});
    }
    SDL_RenderGeometryRaw(view.renderer, skin.texture.get(), &on_screen[0].x, sizeof(SDL_FPoint), &untinted,
                          0, &in_skin[0].x, sizeof(SDL_FPoint), static_cast<int>(places.size()),
                          mesh.indices.data(), static_cast<int>(mesh.indices.size()), sizeof(std::uint32_t));
    for (std::size_t first = 0; view.shows_triangles && first < mesh.indices.size(); first += 3) {
      const std::span corners = mesh.indices.subspan(first, 3);
      stroke({places[corners[0]], places[corners[1]], places[corners[2]]}, thin_ink, true);
    }
  }

  void outline(const Path& path, std::span<const std::uint8_t> materials) const {
    for (std::size_t edge = 0; view.shows_outlines && edge < materials.size(); ++edge)
      stroke({path[edge], path[(edge + 1) % path.size()]}, outline_colour(materials[edge]), false);
  }

  void piece(const Path& path) const {
    if (view.shows_pieces) stroke(path, thin_ink, true);
  }

  const View& view;
};

void draw_ground(const Pen& pen, const World& world, Skins& skins) {
  const Changes shapes = world.shapes_in(pen.view.visible());
  for (const auto& [id, mesh] : shapes.triangles) pen.fill(mesh, skins.of(world, mesh.tile));
  for (const auto& [id, polygon] : shapes.polygons) pen.piece(path_of(polygon.points));
  for (const auto& [id, chain] : shapes.chains) pen.outline(path_of(chain.points), chain.materials);
}

void draw_seams(const Pen& pen, int tile) {
  const auto [left, top, width, height] = pen.view.visible();
  for (int x = left - left % tile; x < left + width; x += tile)
    pen.stroke({{x + 0.5, top + 0.0}, {x + 0.5, top + height + 0.0}}, faint, false);
  for (int y = top - top % tile; y < top + height; y += tile)
    pen.stroke({{left + 0.0, y + 0.5}, {left + width + 0.0, y + 0.5}}, faint, false);
}

void draw_debris(const Pen& pen, const Debris& debris, Skins& skins) {
  const Geometry& shapes = debris.geometry();
  for (const Triangles& mesh : shapes.triangles()) pen.fill(mesh, skins.of(debris), &debris);
  for (const Polygon& polygon : shapes.polygons()) pen.piece(path_of(polygon.points, &debris));
  if (!pen.view.shows_outlines) return;
  for (const Contour& contour : shapes.contours()) pen.stroke(path_of(contour.points, &debris), toy, true);
}

void draw_toy(const Pen& pen, const b2Body& body, const Game& game) {
  const b2Shape& shape = *body.GetFixtureList()->GetShape();
  Path path;
  if (shape.GetType() == b2Shape::e_circle) {
    path = circle(game.place_of(body), shape.m_radius * game.options().pixels_per_meter);
  } else {
    const auto& box = static_cast<const b2PolygonShape&>(shape);
    for (const b2Vec2 corner : std::span(box.m_vertices, static_cast<std::size_t>(box.m_count)))
      path.push_back(
          game.scene().terrain().to_pixels({body.GetWorldPoint(corner).x, body.GetWorldPoint(corner).y}));
  }
  pen.fill(path, toy);
  pen.stroke(path, ink, true);
}

void draw_character(const Pen& pen, const Game& game) {
  struct Disc {
    Point centre;  ///< In the character's radii, facing right.
    double radius;
    SDL_Color colour;
  };
  constexpr std::array<Disc, 7> discs{{{{0, 0}, 1, coat},
                                       {{-0.4, 0.78}, 0.26, ink},
                                       {{0.4, 0.78}, 0.26, ink},
                                       {{0, -0.25}, 0.3, white},
                                       {{0.55, -0.25}, 0.3, white},
                                       {{0.1, -0.25}, 0.14, ink},
                                       {{0.65, -0.25}, 0.14, ink}}};
  const Point middle = game.place_of(*game.character().body());
  const double size = Character::radius * game.options().pixels_per_meter;
  for (const auto& [centre, radius, colour] : discs) {
    pen.fill(circle({middle.x + game.character().facing() * centre.x * size, middle.y + centre.y * size},
                    radius * size),
             colour);
  }
}

void draw_text(SDL_Renderer* renderer, const Game& game, const Cursor& cursor) {
  const std::array<std::string, 3> lines{
      "left button dig   right button fill   1 2 3 earth, ice, rock   [ ] brush size   B ball   C crate   S "
      "shatter a piece   Z undo   Tab outline style",
      "A D walk   W jump   G go to the cursor   wheel zoom   middle button or arrows pan   O outlines   M "
      "triangles   P pieces   T tiles   Esc quit",
      describe(game, cursor) + "   last edit " + std::to_string(static_cast<long>(game.edit_microseconds())) +
          " us"};
  boxRGBA(renderer, 0, 0, SDL_MAX_SINT16, 54, 0, 0, 0, 150);
  Sint16 y = -6;
  for (const std::string& line : lines)
    stringRGBA(renderer, 10, y += 15, line.c_str(), white.r, white.g, white.b, 255);
}

}  // namespace

std::string describe(const Game& game, const Cursor& cursor) {
  constexpr std::array styles{"smooth", "sharp", "blocky"};
  const std::optional<std::uint8_t> underfoot = game.underfoot();
  return std::string(styles[static_cast<std::size_t>(game.options().outline)]) + " outline, filling with " +
         name_of(cursor.material) + ", " +
         (underfoot ? std::string("standing on ") + name_of(*underfoot) : "off the ground") + ", debris " +
         std::to_string(game.scene().piece_count());
}

Rect View::visible() const {
  constexpr int margin = 2;
  int width = 0;
  int height = 0;
  SDL_GetRendererOutputSize(renderer, &width, &height);
  return {static_cast<int>(corner.x) - margin, static_cast<int>(corner.y) - margin,
          static_cast<int>(width / zoom) + 2 * margin, static_cast<int>(height / zoom) + 2 * margin};
}

void View::draw(const Game& game, const Cursor& cursor) {
  SDL_SetRenderDrawColor(renderer, sky.r, sky.g, sky.b, sky.a);
  SDL_RenderClear(renderer);
  SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);
  const Pen pen{*this};
  draw_ground(pen, game.world(), skins);
  if (shows_tiles) draw_seams(pen, game.options().tile);
  for (const Debris& piece : game.scene().pieces()) draw_debris(pen, piece, skins);
  for (const b2Body* body : game.toys()) draw_toy(pen, *body, game);
  draw_character(pen, game);
  pen.stroke(circle(cursor.place, cursor.radius), outline_colour(cursor.material), true);
  draw_text(renderer, game, cursor);
  SDL_RenderPresent(renderer);
  skins.drop_unused();
}

}  // namespace sandbox
