// Gives each frame of a sprite sheet its collision shapes, and writes them to props.json and props.svg.
#include <cstdio>
#include <isohull/sprites.hpp>

int main() try {
  isohull::Engine engine;
  const std::filesystem::path files[] = {"assets/props.png"};
  isohull::Sprites sprites = *isohull::read_sprites(engine, files, {.grid = isohull::SpriteGrid{64, 64}});
  for (const isohull::Status& failure : sprites.failures) failure.throw_if_failed();
  isohull::bake_sprites(engine, sprites).throw_if_failed();

  for (const isohull::SpriteFrame& frame : sprites.sheets[0].frames) {
    std::printf("%s: rings %zu, convex polygons %zu\n", frame.name.c_str(), frame.geometry.contours().size(),
                frame.geometry.polygons().size());
  }
  isohull::write_file("props.json", isohull::to_json(sprites)).throw_if_failed();
  isohull::write_file("props.svg", *isohull::to_svg(sprites)).throw_if_failed();
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
