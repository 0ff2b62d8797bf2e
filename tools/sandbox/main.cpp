// isohull-sandbox [MAP.png [MATERIALS.png] | WORLD.ihw]: the window and the controls.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <string_view>

#include "materials.hpp"
#include "view.hpp"

namespace sandbox {
namespace {

using isohull::OutlineStyle;
using isohull::Point;

constexpr int window_width = 1280;
constexpr int window_height = 680;
/// All that is in view is loaded, and has a texture.
constexpr double least_zoom = 0.25;
constexpr double most_zoom = 16;

OutlineStyle style_after(OutlineStyle style) {
  if (style == OutlineStyle::smooth) return OutlineStyle::sharp;
  return style == OutlineStyle::sharp ? OutlineStyle::blocky : OutlineStyle::smooth;
}

class Controls {
 public:
  /// It shows all of the region if that fits, and else the character.
  Controls(Game& game, SDL_Renderer* renderer, isohull::Rect region) : game_(game), view_(renderer) {
    constexpr double share_below_text = 0.85;
    const double fit =
        std::min(1.0 * window_width / region.width, share_below_text * window_height / region.height);
    if (fit >= least_zoom) {
      view_.zoom = std::min(fit, most_zoom);
      view_.corner = {region.x + (region.width - window_width / view_.zoom) / 2,
                      region.y + region.height - window_height / view_.zoom};
    } else {
      view_.corner = game.place_of(*game.character().body());
      pan(-window_width / 2, -window_height / 2);
    }
    game_.watch(view_.visible());
  }

  void handle(const SDL_Event& event) {
    constexpr double zoom_of_a_notch = 1.2;
    if (event.type == SDL_QUIT) is_done_ = true;
    if (event.type == SDL_KEYDOWN) press(event.key.keysym.sym);
    if (event.type == SDL_MOUSEWHEEL) zoom_by(std::pow(zoom_of_a_notch, event.wheel.y));
    if (event.type == SDL_MOUSEBUTTONDOWN && event.button.button != SDL_BUTTON_MIDDLE) {
      game_.remember();
      paint(cursor(), SDL_BUTTON(event.button.button));
    }
    if (event.type == SDL_MOUSEMOTION) {
      const Point from = cursor();
      mouse_ = {event.motion.x, event.motion.y};
      if ((event.motion.state & SDL_BUTTON_MMASK) != 0) pan(-event.motion.xrel, -event.motion.yrel);
      paint(from, event.motion.state);
    }
  }

  void step(float seconds) {
    const int direction = (is_down(SDLK_d) ? 1 : 0) - (is_down(SDLK_a) ? 1 : 0);
    game_.step(seconds, direction, is_down(SDLK_w) || is_down(SDLK_SPACE));
    if (direction != 0) follow_character();
  }

  void draw() {
    game_.watch(view_.visible());
    view_.skins.notice(game_.take_events(), game_.options().tile);
    const Cursor brush{cursor(), radius_, material_};
    view_.draw(game_, brush);
    const std::string title = "isohull sandbox: " + describe(game_, brush);
    SDL_Window* window = SDL_RenderGetWindow(view_.renderer);
    if (title != SDL_GetWindowTitle(window)) SDL_SetWindowTitle(window, title.c_str());
  }

  bool is_done() const { return is_done_; }

 private:
  static bool is_down(SDL_Keycode key) {
    return SDL_GetKeyboardState(nullptr)[SDL_GetScancodeFromKey(key)] != 0;
  }

  Point cursor() const { return view_.to_world(mouse_.x, mouse_.y); }
  void pan(int x, int y) { view_.corner = view_.to_world(x, y); }

  void zoom_by(double factor) {
    pan(mouse_.x, mouse_.y);
    view_.zoom = std::clamp(view_.zoom * factor, least_zoom, most_zoom);
    pan(-mouse_.x, -mouse_.y);
  }

  /// Keeps it away from the window's edges.
  void follow_character() {
    constexpr double border = 0.15;
    const Point place = game_.place_of(*game_.character().body());
    const isohull::Rect seen = view_.visible();
    view_.corner = {
        std::clamp(view_.corner.x, place.x - (1 - border) * seen.width, place.x - border * seen.width),
        std::clamp(view_.corner.y, place.y - (1 - border) * seen.height, place.y - border * seen.height)};
  }

  void paint(Point from, Uint32 buttons) {
    const isohull::Brush brush = require(isohull::Brush::capsule(from, cursor(), radius_));
    if ((buttons & SDL_BUTTON_LMASK) != 0) game_.dig(brush);
    if ((buttons & SDL_BUTTON_RMASK) != 0) game_.fill(brush, material_);
  }

  void press(SDL_Keycode key) {
    if (key == SDLK_ESCAPE) is_done_ = true;
    if (key == SDLK_1) material_ = earth;
    if (key == SDLK_2) material_ = ice;
    if (key == SDLK_3) material_ = rock;
    if (key == SDLK_b) game_.drop_ball(cursor());
    if (key == SDLK_c) game_.drop_crate(cursor());
    if (key == SDLK_g) game_.put_character(cursor());
    if (key == SDLK_z) game_.undo();
    if (key == SDLK_s) {
      game_.remember();
      game_.shatter(cursor());
    }
    if (key == SDLK_TAB) game_.set_outline(style_after(game_.options().outline));
    if (key == SDLK_o) view_.shows_outlines = !view_.shows_outlines;
    if (key == SDLK_m) view_.shows_triangles = !view_.shows_triangles;
    if (key == SDLK_p) view_.shows_pieces = !view_.shows_pieces;
    if (key == SDLK_t) view_.shows_tiles = !view_.shows_tiles;
    if (key == SDLK_LEFTBRACKET) radius_ = std::max(radius_ / 1.25, 2.0);
    if (key == SDLK_RIGHTBRACKET) radius_ = std::min(radius_ * 1.25, 200.0);
    if (key == SDLK_LEFT || key == SDLK_RIGHT) pan(key == SDLK_LEFT ? -40 : 40, 0);
    if (key == SDLK_UP || key == SDLK_DOWN) pan(0, key == SDLK_UP ? -40 : 40);
  }

  Game& game_;
  View view_;
  SDL_Point mouse_{};
  double radius_ = 12;
  std::uint8_t material_ = earth;
  bool is_done_ = false;
};

SDL_Renderer* open_window() {
  // Without a display, SDL falls back on a driver that shows nothing.
  if (SDL_Init(SDL_INIT_VIDEO) != 0 || SDL_GetCurrentVideoDriver() == std::string_view("offscreen"))
    throw std::runtime_error("there is no display to open a window on");
  SDL_Window* window = nullptr;
  SDL_Renderer* renderer = nullptr;
  if (SDL_CreateWindowAndRenderer(window_width, window_height, SDL_WINDOW_RESIZABLE, &window, &renderer) != 0)
    throw std::runtime_error(SDL_GetError());
  return renderer;
}

void play(const char* map, const char* materials) {
  Level level(map, materials);
  Game game(level);
  Controls controls(game, open_window(), level.region());
  constexpr Uint64 step_ms = 16;
  for (Uint64 simulated = SDL_GetTicks64(); !controls.is_done(); SDL_Delay(1)) {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) controls.handle(event);
    const Uint64 now = SDL_GetTicks64();
    if (now < simulated + step_ms) continue;
    simulated = now - std::min(now - simulated, 4 * step_ms);  // A slow machine runs in slow motion.
    for (; simulated + step_ms <= now; simulated += step_ms) controls.step(step_ms / 1000.0F);
    controls.draw();
  }
}

}  // namespace
}  // namespace sandbox

int main(int argc, char** argv) {
  if (argc > 3 || std::any_of(argv + 1, argv + argc, [](const char* word) { return word[0] == '-'; })) {
    std::fputs("Usage: isohull-sandbox [MAP.png [MATERIALS.png] | WORLD.ihw]\n", stderr);
    return 2;
  }
  try {
    if (argc == 1) {
      sandbox::play(ISOHULL_ASSETS "/island-painted.png", ISOHULL_ASSETS "/island-materials.png");
    } else {
      sandbox::play(argv[1], argc == 3 ? argv[2] : "");
    }
  } catch (const std::exception& error) {
    std::fprintf(stderr, "isohull-sandbox: %s\n", error.what());
    return 1;
  }
  SDL_Quit();
  return 0;
}
