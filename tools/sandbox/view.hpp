// Draws the game from the very shapes that Box2D is given.
#pragma once

#include <SDL.h>

#include "game.hpp"

namespace sandbox {

struct View {
  isohull::Point to_world(int x, int y) const { return {corner.x + x / zoom, corner.y + y / zoom}; }
  void draw(SDL_Renderer* renderer, const Game& game, isohull::Point cursor, double brush_radius) const;

  isohull::Point corner;  ///< The place in the world at the window's top left.
  double zoom = 1;
  bool shows_outlines = true;
  bool shows_pieces = false;
  bool shows_tiles = false;
};

}  // namespace sandbox
