// Drawing the game with SDL 2.
#pragma once

#define SDL_MAIN_HANDLED
#include <SDL.h>

#include <stdexcept>

#include "game.hpp"

/// What SDL made, or if it made nothing, an exception with its message.
template <class T>
auto own(T* made, void (*destroy)(T*)) {
  if (made == nullptr) throw std::runtime_error(SDL_GetError());
  return std::unique_ptr<T, void (*)(T*)>(made, destroy);
}

void draw(SDL_Renderer* renderer, const Game& game);
