// The textures that the triangles are drawn with: one for each tile and each piece of debris, in the
// world's own colours.
#pragma once

#include <SDL.h>

#include <isohull/scene.hpp>
#include <map>
#include <memory>

namespace sandbox {

struct Skin {
  std::shared_ptr<SDL_Texture> texture;
  /// The samples that it shows, one to a texel, in the px of its world or its debris.
  isohull::Rect area;
};

class Skins {
 public:
  explicit Skins(SDL_Renderer* renderer) : renderer_(renderer) {}

  const Skin& of(const isohull::World& world, isohull::TileCoord tile);
  const Skin& of(const isohull::Debris& debris);
  /// Forgets those that the events have made stale.
  void notice(std::span<const isohull::SceneEvent> events, int tile_size);
  /// Frees those that have not been asked for since the last call.
  void drop_unused();

 private:
  struct Entry {
    Skin skin;
    bool is_used = false;
  };

  SDL_Renderer* renderer_;
  std::map<std::pair<int, int>, Entry> tiles_;
  std::map<isohull::PieceId, Entry> debris_;
};

}  // namespace sandbox
