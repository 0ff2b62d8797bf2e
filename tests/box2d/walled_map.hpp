#pragma once

#include "support/files.hpp"

namespace isohull::test {

/// In px a metre.
inline constexpr double scale = 32;

/// From px to a physics world whose y axis points up, and back.
inline Point to_world(double x, double y) { return {x / scale, -y / scale}; }
inline Point to_field(Point meters) { return {meters.x * scale, -meters.y * scale}; }

/// A Hedgewars map if they are there, and else the bundled one, with sky above and walls on the other sides.
struct WalledMap {
  static constexpr std::uint8_t wall_material = 1;

  WalledMap()
      : WalledMap(bundled(exists(source_path("maps/Cheese.png")) ? "maps/Cheese.png" : "assets/island.png")) {
  }

  scenes::Bitmap walls;
  scenes::Bitmap samples;

 private:
  static constexpr int wall = 40;
  static constexpr int sky = 64;

  explicit WalledMap(const scenes::Bitmap& map)
      : walls(scenes::draw(map.width + 2 * wall, sky + map.height + wall,
                           [&](int x, int y) {
                             return x < wall || x >= wall + map.width || y >= sky + map.height ? wall_material
                                                                                               : 0;
                           })),
        samples(scenes::draw(walls.width, walls.height, [&](int x, int y) {
          return walls.at(x, y) == wall_material ? 255 : y < sky ? 0 : map.at(x - wall, y - sky);
        })) {}
};

}  // namespace isohull::test
