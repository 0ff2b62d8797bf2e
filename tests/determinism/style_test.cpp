// Outline styles, materials, triangles and max_points give the same bits everywhere.
#include "determinism/engines.hpp"

namespace isohull::test {
namespace {

TEST(Styles, GiveTheSameHashesOnEveryMachine) {
  constexpr Emit shapes = chains_and_polygons | Emit::triangles;
  const scenes::Bitmap caves = scenes::caves(384);
  const scenes::Bitmap noise = scenes::noise(384);
  const scenes::Bitmap field = scenes::draw(384, 384, [&](int x, int y) {
    if (y < 64) return int{noise.at(x / 2, y / (1 + x / 128))};
    return x < 192 ? caves.at(x, y) : caves.at(x / 4 * 4, y / 3 * 3) / 128 * 255;
  });
  const scenes::Bitmap materials = scenes::draw(
      384, 384, [&](int x, int y) { return caves.at(y, x) / 16 + (x > 300 ? noise.at(x, y) / 255 : 0); });
  const std::vector<std::pair<Options, std::uint64_t>> pinned{
      {{.emit = Emit::hulls | shapes, .pixels_per_meter = 32}, 0x28ca5216fc7ff61a},
      {{.emit = Emit::hulls | shapes, .pixels_per_meter = 32, .outline = OutlineStyle::sharp},
       0x05d93e91484cb84f},
      {{.emit = Emit::hulls | shapes, .outline = OutlineStyle::blocky}, 0x910dba11f3bbf324},
      {{.emit = Emit::hulls | shapes, .max_points = 10}, 0xe2e5b71ce9704c9f},
      {{.emit = shapes, .per_tile = true, .tile = 48, .pixels_per_meter = 32, .outline = OutlineStyle::sharp},
       0xb8dad18ff3799e44},
      {{.emit = shapes,
        .per_tile = true,
        .tile = 48,
        .pixels_per_meter = 64,
        .outline = OutlineStyle::blocky},
       0x62025e917b8d9e30}};
  EveryEngine engines;
  for (const EngineOptions& how : engines.options()) {
    Engine engine(how);
    Geometry geometry;
    for (const auto& [options, hash] : pinned) {
      ASSERT_TRUE(engine.bake(field.field(), materials.field(), options, geometry));
      EXPECT_EQ(geometry.hash(), hash) << std::hex << "pin 0x" << hash << " got 0x" << geometry.hash();
    }
  }
}

}  // namespace
}  // namespace isohull::test
