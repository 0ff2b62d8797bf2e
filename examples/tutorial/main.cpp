// The game's window and controls, and a demo that needs no display.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <thread>

#include "draw.hpp"

namespace {

constexpr const char* usage = "Usage: tutorial [--demo | MAP.png [MATERIALS.png]]";

isohull::Point point_at(int x, int y) { return {static_cast<double>(x), static_cast<double>(y)}; }

/// Returns false when the player has quit.
bool handle_events(Game& game) {
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
    if (event.type == SDL_QUIT) return false;
    if (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE) return false;
    if (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_s) {
      game.save();
      std::puts("Saved");
    }
    if (event.type == SDL_MOUSEBUTTONDOWN) {
      const isohull::Point cursor = point_at(event.button.x, event.button.y);
      if (event.button.button == SDL_BUTTON_LEFT) game.dig(cursor, cursor);
      if (event.button.button == SDL_BUTTON_RIGHT) game.drop_ball(cursor.x);
    }
    if (event.type == SDL_MOUSEMOTION && (event.motion.state & SDL_BUTTON_LMASK) != 0) {
      const SDL_MouseMotionEvent& move = event.motion;
      game.dig(point_at(move.x - move.xrel, move.y - move.yrel), point_at(move.x, move.y));
    }
  }
  return true;
}

void require_display() {
  const std::string_view driver = SDL_Init(SDL_INIT_VIDEO) == 0 ? SDL_GetCurrentVideoDriver() : "";
  if (driver.empty() || driver == "offscreen" || driver == "dummy") {
    throw std::runtime_error("There is no display. With --demo, the game plays itself and writes a picture.");
  }
}

void play(const Files& files) {
  Game game(files);
  require_display();
  const isohull::Rect map = game.scene().world().options().bounds;
  const auto window = own(SDL_CreateWindow("", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, map.width,
                                           map.height, SDL_WINDOW_RESIZABLE),
                          SDL_DestroyWindow);
  const auto renderer = own(SDL_CreateRenderer(window.get(), -1, 0), SDL_DestroyRenderer);
  SDL_RenderSetLogicalSize(renderer.get(), map.width, map.height);
  Painter painter(renderer.get(), game);

  using Clock = std::chrono::steady_clock;
  constexpr auto step_time = Clock::duration(std::chrono::seconds(1)) / steps_per_second;
  constexpr int most_steps_behind = 10;
  Clock::time_point next_step = Clock::now();
  while (handle_events(game)) {
    // After a slow frame the game catches up, but not without limit.
    const Clock::time_point now = Clock::now();
    next_step = std::max(next_step, now - most_steps_behind * step_time);
    for (; next_step <= now; next_step += step_time) painter.notice(game.step());

    painter.draw();
    SDL_RenderPresent(renderer.get());
    const std::string title = "Score " + std::to_string(game.score()) +
                              " | left button digs, right drops a ball, S saves, Esc quits";
    SDL_SetWindowTitle(window.get(), title.c_str());
    std::this_thread::sleep_until(next_step);
  }
}

/// A digest of the ground, and the number of loose pieces.
std::pair<std::uint64_t, std::size_t> summary_of(const Game& game) {
  return {game.scene().world().state_hash(), game.scene().piece_count()};
}

/// Plays a short round, and writes a picture of its end and a save.
auto play_round(const Files& files) {
  Game game(files);
  const isohull::Rect map = game.scene().world().options().bounds;
  const auto picture = own(
      SDL_CreateRGBSurfaceWithFormat(0, map.width, map.height, 24, SDL_PIXELFORMAT_RGB24), SDL_FreeSurface);
  const auto renderer = own(SDL_CreateSoftwareRenderer(picture.get()), SDL_DestroyRenderer);
  Painter painter(renderer.get(), game);
  const auto wait = [&](double seconds) {
    for (int step = 0; step < seconds * steps_per_second; ++step) painter.notice(game.step());
  };

  game.dig({622, 136}, {668, 112});  // Fells the round tree.
  game.dig({270, 70}, {262, 140});   // Cuts a corner off the icy island.
  game.dig({858, 45}, {836, 125});   // Splits the other island.
  game.dig({200, 408}, {250, 440});  // Stops at the rock.
  game.dig({490, 295}, {496, 365});  // Opens a shaft to the goal.
  for (const double x : {490, 493, 496}) {
    game.drop_ball(x);
    wait(1.5);
  }
  game.dig({92, 176}, {134, 152});  // Fells the fir, which is still loose at the end.
  for (const double x : {492, 450, 760, 500}) {
    game.drop_ball(x);
    wait(0.35);
  }
  std::printf("Score: %d\nLoose pieces: %zu\n", game.score(), game.scene().piece_count());
  painter.draw();
  SDL_RenderPresent(renderer.get());
  if (SDL_SaveBMP(picture.get(), "demo.bmp") != 0) throw std::runtime_error(SDL_GetError());
  std::printf("Wrote %s\n", std::filesystem::absolute("demo.bmp").string().c_str());
  game.save();
  return summary_of(game);
}

void run_demo() {
  const Files files{.save = "demo.ihw"};
  std::filesystem::remove(files.save);
  const auto played = play_round(files);
  std::printf("The save has %s ground and pieces\n",
              summary_of(Game(files)) == played ? "the same" : "other");
}

}  // namespace

int main(int argc, char** argv) try {
  const std::vector<std::string_view> arguments(argv + 1, argv + argc);
  std::printf("Physics: %s\n", Physics::name);
  if (arguments.empty()) {
    play({});
  } else if (arguments.size() == 1 && arguments[0] == "--demo") {
    run_demo();
  } else if (arguments.size() <= 2 && !arguments[0].starts_with('-')) {
    const std::filesystem::path map = arguments[0];
    play({map, arguments.size() == 2 ? arguments[1] : "", map.filename().replace_extension(".ihw")});
  } else {
    throw std::runtime_error(usage);
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
