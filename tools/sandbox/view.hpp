// Draws the game. The ground's triangles have the outline that Box2D is given.
#pragma once

#include <SDL.h>

#include <string>

#include "game.hpp"
#include "skins.hpp"

namespace sandbox {

struct Cursor {
  isohull::Point place;
  double radius;
  std::uint8_t material;
};

/// The outline style, the brush's material, what the character stands on, and how much debris there is.
std::string describe(const Game& game, const Cursor& cursor);

struct View {
  explicit View(SDL_Renderer* target) : renderer(target), skins(target) {}

  isohull::Point to_world(int x, int y) const { return {corner.x + x / zoom, corner.y + y / zoom}; }
  /// The part of the world that is in the window.
  isohull::Rect visible() const;
  void draw(const Game& game, const Cursor& cursor);

  SDL_Renderer* renderer;
  Skins skins;
  isohull::Point corner;  ///< The place in the world at the window's top left.
  double zoom = 1;
  bool shows_outlines = true;
  bool shows_triangles = false;
  bool shows_pieces = false;
  bool shows_tiles = false;
};

}  // namespace sandbox
