// Bakes a field that is in memory, and prints its outlines.
#include <cstdio>
#include <isohull/isohull.hpp>
#include <vector>

int main() try {
  std::vector<std::uint8_t> ground(64 * 64, 255);  // Solid ground,
  for (int y = 30; y < 36; ++y) {                  // with a tunnel.
    for (int x = 20; x < 40; ++x) ground[y * 64 + x] = 0;
  }

  const isohull::Field field(ground.data(), 64, 64);
  const isohull::Geometry geometry = *isohull::bake(field, {.outline = isohull::OutlineStyle::sharp});
  for (const isohull::Contour& contour : geometry.contours()) {
    std::printf("%s:", contour.hole ? "hole" : "outer ring");
    for (const isohull::Vertex vertex : contour.points) {
      std::printf(" (%g, %g)", vertex.pixels().x, vertex.pixels().y);
    }
    std::puts("");
  }
} catch (const std::exception& error) {  // `*` throws if the call has failed.
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
