// Random edits, saves, joins and restores, judged pixel by pixel by a model that knows nothing of tiles.
#include <algorithm>
#include <cmath>

#include "isohull/net.hpp"
#include "store/worlds.hpp"
#include "support/layers.hpp"

namespace isohull::test {
namespace {

constexpr Rect modelled_area{0, 0, 70, 45};

struct ModelPixel {
  bool is_solid = false;
  std::uint8_t material = 0;
  int damage = 0;
  /// Red, green and blue. They are unknown once the edge of a fill has mixed two colours.
  std::optional<std::array<double, 3>> colour;
};
using PixelModel = std::vector<ModelPixel>;

std::vector<std::uint8_t> coverage_by(const Brush& brush) {
  World world = *World::blank({modelled_area});
  EXPECT_TRUE(world.load(modelled_area) && world.edit(Edit::fill(brush)));
  return SeenGround(world).samples;
}

std::array<double, 3> channels_of(Rgba colour) {
  return {1.0 * colour.red, 1.0 * colour.green, 1.0 * colour.blue};
}

void edit_model(PixelModel& model, const Edit& edit, const SeenGround& before, EditReport& report) {
  const std::vector<std::uint8_t> coverage = coverage_by(edit.brush);
  const Rgba colour = edit.colour.value_or(Rgba());
  for (std::size_t index = 0; index < model.size(); ++index) {
    ModelPixel& pixel = model[index];
    const bool is_inside = coverage[index] > 127;
    if (coverage[index] == 0 || std::ranges::count(edit.spare, pixel.material) > 0) continue;
    if (edit.operation == Edit::Operation::paint && pixel.colour) {
      const double weight = colour.alpha / 255.0 * std::clamp((coverage[index] - 63.5) / 127.5, 0.0, 1.0);
      for (std::size_t channel = 0; channel < 3; ++channel)
        (*pixel.colour)[channel] =
            std::round(std::lerp((*pixel.colour)[channel], channels_of(colour)[channel], weight));
    } else if (edit.operation == Edit::Operation::fill) {
      if (before.colour(index).alpha != 255) pixel.colour.reset();
      if (before.colour(index).alpha == 0) pixel.colour = channels_of(colour);
      if (!is_inside) continue;
      report.added += pixel.is_solid ? 0 : 1;
      pixel = {true, pixel.is_solid ? pixel.material : edit.material, 0, pixel.colour};
    } else if (edit.operation == Edit::Operation::carve && is_inside && pixel.is_solid) {
      pixel.damage += edit.power;
      if (edit.strengths.contains(pixel.material) && pixel.damage < edit.strengths.at(pixel.material)) {
        ++report.damaged;
      } else {
        ++report.removed[pixel.material];
        pixel = {};
      }
    }
  }
}

void expect_as_modelled(const SeenGround& seen, const PixelModel& model, std::uint8_t emptiest,
                        double level) {
  for (std::size_t index = 0; index < model.size(); ++index) {
    const ModelPixel& pixel = model[index];
    const Rgba colour = seen.colour(index);
    ASSERT_EQ((seen.samples[index] > level) == (emptiest == 0), pixel.is_solid) << index;
    ASSERT_EQ(seen.damage[index], pixel.damage) << index;
    ASSERT_TRUE(seen.samples[index] != emptiest || colour == Rgba()) << index;
    if (!pixel.is_solid) continue;
    ASSERT_EQ(seen.materials[index], pixel.material) << index;
    ASSERT_GE(colour.alpha, 128) << index;
    for (std::size_t channel = 0; channel < 3 && pixel.colour; ++channel)
      ASSERT_NEAR(channels_of(colour)[channel], (*pixel.colour)[channel], 1) << index;
  }
}

Edit random_layered_edit(scenes::Random& random) {
  const auto below = [&](unsigned end) { return static_cast<std::uint8_t>(random.next() % end); };
  const Point at{below(250) * 0.3, below(250) * 0.2};
  const Result<Brush> brush =
      below(4) == 0 ? Brush::rectangle({below(70) - 5, below(45) - 5, 1 + below(25), 1 + below(25)})
                    : Brush::capsule(at, {at.x + below(9), at.y}, 2 + below(90) * 0.13);
  const Rgba colour{below(256), below(256), below(256), 255};
  switch (below(6)) {
    case 0:
      return Edit::fill(brush, below(4), colour);
    case 1:
      return Edit::paint(brush, {colour.red, colour.green, colour.blue, below(256)});
    default:
      return hard_carve(brush, 1 + below(3), {{2, 3}, {3, 5}});
  }
}

class LayerModel : public Worlds {
 protected:
  void play(Options options, std::uint64_t seed) {
    const PaintedMap map(modelled_area.width, modelled_area.height, options.invert);
    World world = map.world(options);
    WorldFile file = *WorldFile::create(at(std::to_string(seed)), world.options());
    ASSERT_TRUE(world.attach(file, file));
    World repaired = map.world(options);
    options.tile = 128;
    World in_one_tile = map.world(options);

    PixelModel model;
    const SeenGround first(world);
    for (std::size_t index = 0; index < map.samples.size(); ++index)
      model.push_back({map.materials[index] != 0, map.materials[index], 0, channels_of(first.colour(index))});
    std::tuple kept(world.snapshot(), in_one_tile.snapshot(), model);
    scenes::Random random(seed);
    for (int step = 0; step < 90 && !HasFailure(); ++step) {
      SCOPED_TRACE(step);
      const Edit edit = random_layered_edit(random);
      const SeenGround before(world);
      EditReport expected;
      edit_model(model, edit, before, expected);
      if (step % 7 == 0) world.unload_except({}).throw_if_failed();
      const EditReport report = *world.edit(*Edit::decode(*edit.encode()));
      EXPECT_EQ(std::tie(report.added, report.removed, report.damaged),
                std::tie(expected.added, expected.removed, expected.damaged));
      EXPECT_EQ(in_one_tile.edit(edit)->changed, report.changed);
      if (step % 20 == 5) kept = {world.snapshot(), in_one_tile.snapshot(), model};
      if (step % 20 == 11) {
        ASSERT_TRUE(world.restore(std::get<0>(kept)) && in_one_tile.restore(std::get<1>(kept)));
        model = std::get<2>(kept);
      }
      ASSERT_TRUE(world.load(modelled_area));
      const SeenGround seen(world);
      expect_as_modelled(seen, model, options.invert ? 255 : 0, options.level.value_or(127.5));
      EXPECT_TRUE(seen == SeenGround(in_one_tile));
      if (step % 15 == 14) expect_copies_alike(world, map, at(std::to_string(seed)), repaired);
    }
  }

  void expect_copies_alike(World& world, const PaintedMap& map, const fs::path& path, World& repaired) {
    const WorldOptions& options = world.options();
    ASSERT_TRUE(world.save());
    WorldFile file = *WorldFile::open(path);
    World reopened = *World::from_source(options, file);
    EXPECT_TRUE(reopened.has_colours());
    ASSERT_TRUE(reopened.load(modelled_area));

    World newcomer = *World::blank(options);
    World with_map = map.world(options.shapes);
    MapTiles original(options, map.field(), map.material_field(), map.colours());
    ASSERT_TRUE(apply_join(engine_, newcomer, *encode_join(world)));
    ASSERT_TRUE(apply_join(engine_, with_map, *encode_join(world, {.original = &original})));
    for (std::vector<std::byte> request = *start_repair(repaired, modelled_area); !request.empty();)
      request = continue_repair(repaired, *answer_repair(world, request))->reply;

    World decoded = *World::blank(options);
    const std::vector<TileCoord> tiles = *world.own_tiles(modelled_area);
    for (const TileCoord tile : tiles)
      ASSERT_TRUE(decoded.set_tile(tile, *Tile::decode(world.peek(tile)->encode())));

    const SeenGround seen(world);
    for (const World* copy : {&reopened, &newcomer, &with_map, &repaired, &decoded}) {
      EXPECT_TRUE(SeenGround(*copy) == seen && copy->has_colours());
      EXPECT_EQ(copy->state_hash(), world.state_hash());
    }
    EXPECT_EQ(*file.colours(modelled_area), seen.rgba);
  }
};

TEST_F(LayerModel, AtTheUsualLevel) { play({.tile = 16}, 1); }
TEST_F(LayerModel, AtALowLevelInOddTiles) { play({.level = 40.5, .tile = 11}, 2); }
TEST_F(LayerModel, Inverted) { play({.level = 99.5, .invert = true, .tile = 32}, 3); }

}  // namespace
}  // namespace isohull::test
