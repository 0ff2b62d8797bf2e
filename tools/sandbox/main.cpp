// isohull-sandbox [MAP.png]: the window and the controls.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <isohull/io.hpp>
#include <string_view>

#include "view.hpp"

namespace sandbox {
namespace {

using isohull::Point;

constexpr int window_width = 1280;
constexpr int window_height = 680;

class Controls {
 public:
  explicit Controls(Game& game) : game_(game) {
    const isohull::Rect map = game.world().options().bounds;
    view_.zoom =
        std::clamp(std::min(1.0 * window_width / map.width, 0.85 * window_height / map.height), 0.1, 16.0);
    view_.corner = {(map.width - window_width / view_.zoom) / 2, map.height - window_height / view_.zoom};
  }

  void handle(const SDL_Event& event) {
    if (event.type == SDL_QUIT) is_done_ = true;
    if (event.type == SDL_KEYDOWN) press(event.key.keysym.sym);
    if (event.type == SDL_MOUSEWHEEL) zoom_by(std::pow(1.2, event.wheel.y));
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

  void draw(SDL_Renderer* renderer) const { view_.draw(renderer, game_, cursor(), radius_); }
  bool is_done() const { return is_done_; }

 private:
  Point cursor() const { return view_.to_world(mouse_.x, mouse_.y); }
  void pan(int x, int y) { view_.corner = view_.to_world(x, y); }

  void zoom_by(double factor) {
    pan(mouse_.x, mouse_.y);
    view_.zoom = std::clamp(view_.zoom * factor, 0.1, 16.0);
    pan(-mouse_.x, -mouse_.y);
  }

  void paint(Point from, Uint32 buttons) {
    const isohull::Brush brush = require(isohull::Brush::capsule(from, cursor(), radius_));
    if ((buttons & SDL_BUTTON_LMASK) != 0) game_.dig(brush);
    if ((buttons & SDL_BUTTON_RMASK) != 0) game_.fill(brush);
  }

  void press(SDL_Keycode key) {
    if (key == SDLK_ESCAPE) is_done_ = true;
    if (key == SDLK_b) game_.drop_ball(cursor());
    if (key == SDLK_c) game_.drop_crate(cursor());
    if (key == SDLK_z) game_.undo();
    if (key == SDLK_s) {
      game_.remember();
      game_.settle();
    }
    if (key == SDLK_o) view_.shows_outlines = !view_.shows_outlines;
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
  SDL_SetWindowTitle(window, "isohull sandbox");
  return renderer;
}

void play(const char* map) {
  Game game(require(isohull::read_image(map)).to_bytes().field());
  SDL_Renderer* renderer = open_window();
  Controls controls(game);
  constexpr Uint64 step_ms = 16;
  for (Uint64 simulated = SDL_GetTicks64(); !controls.is_done(); SDL_Delay(1)) {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) controls.handle(event);
    const Uint64 now = SDL_GetTicks64();
    if (now < simulated + step_ms) continue;
    simulated = now - std::min(now - simulated, 4 * step_ms);  // A slow machine runs in slow motion.
    for (; simulated + step_ms <= now; simulated += step_ms) game.step(step_ms / 1000.0F);
    controls.draw(renderer);
  }
  SDL_Quit();
}

}  // namespace
}  // namespace sandbox

int main(int argc, char** argv) {
  if (argc > 2 || (argc == 2 && argv[1][0] == '-')) {
    std::fputs("Usage: isohull-sandbox [MAP.png]\n", stderr);
    return 2;
  }
  try {
    sandbox::play(argc == 2 ? argv[1] : ISOHULL_DEFAULT_MAP);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "isohull-sandbox: %s\n", error.what());
    return 1;
  }
  return 0;
}
