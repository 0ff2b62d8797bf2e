// World files whose shapes have a style, materials and triangles.
#include <algorithm>

#include "live.hpp"
#include "store/worlds.hpp"

namespace isohull::test {
namespace {

class StyledWorlds : public Worlds {
 protected:
  static constexpr Rect bounds{0, 0, 600, 400};

  static Generator layered_landscape() {
    return {"layers", [plain = landscape()](Rect area, std::span<std::uint8_t> samples,
                                            std::span<std::uint8_t> materials) {
              for (int index = 0; index < area.width * area.height; ++index)
                materials[static_cast<std::size_t>(index)] =
                    static_cast<std::uint8_t>((area.y + index / area.width) / 30);
              return plain.fill(area, samples, materials);
            }};
  }

  /// The file must hold what a fresh bake of the world's samples gives.
  void expect_fresh_shapes(const WorldFile& file, const World& world) {
    scenes::Bitmap samples(bounds.width, bounds.height);
    scenes::Bitmap materials = samples;
    ASSERT_TRUE(world.read(bounds, samples.samples, materials.samples));
    const Geometry fresh = *bake_with_materials(samples.field(), materials.field(), world.options().shapes);
    ASSERT_TRUE(
        std::ranges::any_of(fresh.polygons(), [](const Polygon& polygon) { return polygon.material != 0; }));
    EXPECT_EQ(to_json(*file.shapes(engine_, bounds)), to_json(fresh));
    EXPECT_EQ(file.verify(engine_)->hash, fresh.hash());
  }
};

TEST_F(StyledWorlds, HoldWhatAFreshBakeGivesBeforeAndAfterSaving) {
  for (const OutlineStyle style : {OutlineStyle::smooth, OutlineStyle::sharp, OutlineStyle::blocky}) {
    const Options shapes{.emit = chains_and_polygons | Emit::triangles,
                         .tile = 8,
                         .max_vertices = style == OutlineStyle::sharp ? 3 : 8,
                         .pixels_per_meter = 32,
                         .outline = style,
                         .with_materials = true};
    const std::string file_name = std::to_string(static_cast<int>(style)) + ".ihw";
    generated(file_name, {{bounds, shapes}}, layered_landscape());
    WorldFile file = *WorldFile::open(at(file_name), Access::write, layered_landscape());
    World world = *World::from_source(file.plan().world, file, &file);
    ASSERT_TRUE(world.load(bounds));
    expect_fresh_shapes(file, world);

    // Blocks that end at a tile's edge, where the corners of the tiles after them depend on their samples.
    scenes::Random random(190);
    for (int edit = 0; edit < 60; ++edit) {
      const scenes::Bitmap block(random.between(1, 3), random.between(1, 3), edit % 2 == 0 ? 255 : 0);
      const int x = 8 * random.between(1, 20) + random.between(-2, 1);
      ASSERT_TRUE(world.write(x, 8 * random.between(20, 30) + random.between(-2, 1), block.field()));
      ASSERT_TRUE(world.edit(scenes::random_edit(random, {300, 100, 300, 300}, 40)));
    }
    ASSERT_TRUE(world.save());
    expect_fresh_shapes(file, world);
  }
}

}  // namespace
}  // namespace isohull::test
