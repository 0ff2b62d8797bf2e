// Drawing the game with SDL 2.
#pragma once

#define SDL_MAIN_HANDLED
#include <SDL.h>

#include <map>
#include <stdexcept>

#include "game.hpp"

/// What SDL made, or if it made nothing, an exception with its message.
template <class T>
auto own(T* made, void (*destroy)(T*)) {
  if (made == nullptr) throw std::runtime_error(SDL_GetError());
  return std::unique_ptr<T, void (*)(T*)>(made, destroy);
}

/// Keeps a texture of the ground and one of each piece. The renderer and the game must outlive it.
class Painter {
 public:
  Painter(SDL_Renderer* renderer, const Game& game);

  /// Brings the textures up to date. Give it all the events of the scene.
  void notice(const std::vector<isohull::SceneEvent>& events);
  void draw() const;

 private:
  using Texture = std::unique_ptr<SDL_Texture, void (*)(SDL_Texture*)>;

  Texture make_texture(isohull::Rect frame) const;

  SDL_Renderer* renderer_;
  const Game& game_;
  Texture ground_;
  std::map<isohull::PieceId, Texture> pieces_;
};
