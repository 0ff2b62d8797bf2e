#include <algorithm>
#include <cmath>

#include "isohull/net.hpp"
#include "support/files.hpp"
#include "support/layers.hpp"

namespace isohull::test {
namespace {

constexpr Rgba soot{20, 10, 0, 255};

TEST(Colours, AWorldShowsTheOwnPixelsOfItsPicture) {
  const std::filesystem::path path = source_path("assets/island.png");
  const Image image = *read_image(path, {.keeps_colours = true});
  const World world = *read_world_picture(path);
  const SeenGround seen(world);
  EXPECT_TRUE(world.has_colours());
  EXPECT_EQ(seen.samples, test::samples_of(image).samples);
  std::size_t soft_pixels = 0;
  for (std::size_t index = 0; index < seen.samples.size(); ++index) {
    const std::uint8_t* own = colours_of(image).rgba + index * sizeof(Rgba);
    ASSERT_EQ(seen.colour(index), (own[3] == 0 ? Rgba() : Rgba{own[0], own[1], own[2], own[3]})) << index;
    soft_pixels += own[3] % 255 != 0 ? 1U : 0U;
  }
  EXPECT_GT(soft_pixels, 1000U);
  const std::string png = to_png(Colours{seen.rgba.data(), seen.width, image.field().height()});
  const Image again = *decode_image(std::as_bytes(std::span(png)), {.keeps_colours = true});
  EXPECT_TRUE(std::equal(seen.rgba.begin(), seen.rgba.end(), colours_of(again).rgba));
}

TEST(Colours, AnOpaqueBackgroundIsNotDrawn) {
  const std::uint8_t rgb[] = {90, 100, 110, 150, 160, 170};
  const Pixels pixels{rgb, SampleType::uint8, 2, 1, 3};
  const std::vector<std::uint8_t> first{90, 100, 110, 255, 0, 0, 0, 0};
  const std::vector<std::uint8_t> second{0, 0, 0, 0, 150, 160, 170, 255};
  EXPECT_EQ(SeenGround(*world_from_pixels(pixels)).rgba, second);
  EXPECT_EQ(SeenGround(*world_from_pixels(pixels, {.invert = true})).rgba, first);
  EXPECT_EQ(SeenGround(*world_from_pixels(pixels, {}, {.key = ColourKey{0x96a0aa}})).rgba, first);
  EXPECT_EQ(SeenGround(*world_from_pixels(pixels, {.level = 200})).rgba, std::vector<std::uint8_t>(8));
}

TEST(Colours, TheEdgeOfACraterIsAsOpaqueAsThePixelIsCovered) {
  constexpr Point centre{40.3, 38.7};
  constexpr double radius = 14.2;
  for (const Options& options : {Options{.tile = 16}, Options{.level = 60.5, .invert = true, .tile = 16}}) {
    World world = PaintedMap(80, 60, options.invert).world(options);
    ASSERT_TRUE(world.edit(Edit::carve(Brush::circle(centre, radius))));
    const SeenGround seen(world);
    for (int y = 20; y < 60; ++y) {
      for (int x = 0; x < 80; ++x) {
        const double outside = std::hypot(x + 0.5 - centre.x, y + 0.5 - centre.y) - radius;
        ASSERT_NEAR(seen.colour(x, y).alpha, 255 * std::clamp(outside + 0.5, 0.0, 1.0), 6) << x << ", " << y;
      }
    }
  }
}

TEST(Colours, PaintIsRedrawnAndRebuildsNoShape) {
  World world = PaintedMap(80, 60).world({.tile = 16});
  Engine engine;
  Changes changes;
  ASSERT_TRUE(world.commit(engine, changes));
  const SeenGround before(world);
  const std::uint64_t hash = world.state_hash();
  const EditReport report = *world.edit(Edit::paint(Brush::rectangle({10, 10, 30, 15}), soot));
  EXPECT_EQ(report.changed, (Rect{10, 20, 30, 5}));
  EXPECT_NE(world.state_hash(), hash);
  EXPECT_EQ(SeenGround(world).samples, before.samples);

  // With this limit, tiles would be left if they had to be baked.
  ASSERT_TRUE(world.commit(engine, changes, 1));
  EXPECT_EQ(changes.redraw, (std::vector<Rect>{{10, 20, 6, 5}, {16, 20, 16, 5}, {32, 20, 8, 5}}));
  EXPECT_EQ(changes.tiles_left + changes.removed.size() + changes.chains.size() + changes.polygons.size(),
            0U);
}

TEST(Colours, ChangeNoShape) {
  const PaintedMap map(150, 140);
  const Options options{.tile = 16, .with_materials = true};
  World plain = *World::from_field(map.field(), options, map.material_field());
  World coloured = map.world(options);
  Engine engine;
  Changes changes;
  for (World* world : {&plain, &coloured})
    ASSERT_TRUE(world->edit(Edit::carve(Brush::circle({70, 50}, 30))) && world->commit(engine, changes));
  EXPECT_EQ(coloured.geometry().hash(), plain.geometry().hash());
  EXPECT_TRUE(coloured.tile({4, 3})->is_uniform());  // It was dug out.
  EXPECT_FALSE(plain.has_colours());
  EXPECT_EQ(plain.tile({2, 3})->encode().at(3), std::byte{1});
}

TEST(Colours, GroundWithoutAnyLooksPlainUntilItIsPainted) {
  World world = *World::blank({{0, 0, 64, 64}, {.tile = 32}});
  ASSERT_TRUE(world.load({0, 0, 64, 64}) && world.edit(Edit::paint(Brush::circle({30, 30}, 9), soot)));
  ASSERT_TRUE(world.edit(Edit::fill(Brush::circle({20, 20}, 10))) &&
              world.edit(Edit::fill(Brush::circle({44, 44}, 10), 1)));
  const SeenGround plain(world);
  EXPECT_FALSE(world.has_colours());
  EXPECT_EQ(plain.colour(20, 20), (Rgba{139, 101, 66, 255}));
  EXPECT_EQ(plain.colour(44, 44), (Rgba{128, 130, 136, 255}));
  EXPECT_EQ(plain.colour(50, 5), Rgba());

  ASSERT_TRUE(world.edit(Edit::paint(Brush::rectangle({20, 20, 1, 1}), soot)));
  SeenGround expected = plain;
  std::ranges::copy(std::array<std::uint8_t, 3>{20, 10, 0}, &expected.rgba[(20 * 64 + 20) * sizeof(Rgba)]);
  EXPECT_EQ(SeenGround(world), expected);
  EXPECT_TRUE(world.has_colours());
}

TEST(Colours, APlainPixelIsTheSameInARowAsByItself) {
  constexpr int side = 150;
  const scenes::Bitmap stripes = scenes::draw(side, side, [](int x, int y) { return (x + y / 3) / 7 % 3; });
  const auto waves = [](int x, int y) {
    return static_cast<int>(128 + 127 * std::sin(x / 5.0) * std::cos(y / 7.0));
  };
  const World world = *World::from_field(scenes::draw(side, side, waves).field(), {}, stripes.field());
  const SeenGround seen(world);
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      std::array<std::uint8_t, sizeof(Rgba)> alone{};
      ASSERT_TRUE(world.read_colours({x, y, 1, 1}, alone));
      ASSERT_EQ(seen.colour(x, y), (Rgba{alone[0], alone[1], alone[2], alone[3]})) << x << ", " << y;
    }
  }
}

TEST(Colours, AWriteTakesAnyStrideAndKeepsThoseOfGroundThatStays) {
  World world = PaintedMap(40, 30).world({.tile = 16});
  const SeenGround before(world);
  const std::uint8_t samples[] = {255, 255, 0};
  const std::uint8_t rgba[] = {1, 2, 3, 255, 9, 9, 9, 9, 4, 5, 6, 255, 9, 9, 9, 9, 7, 8, 9, 255};
  const Field column(samples, 1, 3);
  ASSERT_TRUE(world.write(5, 9, column) && world.write(6, 9, column, {}, {rgba + 16, 1, 3, -8}));
  const SeenGround after(world);
  EXPECT_EQ(after.colour(5, 9), (Rgba{139, 101, 66, 255}));
  EXPECT_EQ(after.colour(5, 10), before.colour(5, 10));
  EXPECT_EQ(after.colour(5, 11), Rgba());
  EXPECT_EQ(after.colour(6, 9), (Rgba{7, 8, 9, 255}));
  EXPECT_EQ(after.colour(6, 10), (Rgba{4, 5, 6, 255}));
  EXPECT_EQ(after.colour(6, 11), Rgba());

  std::vector<std::uint8_t> beyond(8, 1);
  ASSERT_TRUE(world.read_colours({39, 29, 2, 1}, beyond));
  EXPECT_EQ(beyond, (std::vector<std::uint8_t>{195, 203, 107, 255, 0, 0, 0, 0}));
}

TEST(Colours, OfATurnedPieceAreThoseBetweenItsPixels) {
  constexpr int side = 320;
  scenes::Random random(1);
  std::vector<std::uint8_t> noise(sizeof(Rgba) * side * side);
  for (std::size_t index = 0; index < noise.size(); ++index)
    noise[index] = static_cast<std::uint8_t>(index % sizeof(Rgba) == 3 ? 255 : random.between(0, 255));
  const auto slab = [](int x, int y) { return x >= 20 && x < 300 && y >= 100 && y < 180 ? 255 : 0; };
  World world =
      *World::from_field(scenes::draw(side, side, slab).field(), {}, {}, {noise.data(), side, side});
  Engine engine;
  Debris piece = world.cut_islands(engine, world.options().bounds)->at(0);
  piece.pose = {{160.3, 159.6}, 0.7};
  ASSERT_TRUE(world.stamp(piece));

  const SeenGround seen(world);
  int inner_pixels = 0;
  for (std::size_t index = 0; index < seen.samples.size(); ++index) {
    const std::size_t column = index % side;
    const std::size_t row = index / side;
    const Point local = piece.to_local({static_cast<double>(column) + 0.5, static_cast<double>(row) + 0.5});
    // Where that was among the centres of the picture's pixels. The piece's frame has a border of one.
    const Point was{local.x + 19 - 0.5, local.y + 99 - 0.5};
    if (was.x < 20.1 || was.x > 298.9 || was.y < 100.1 || was.y > 178.9) continue;
    ++inner_pixels;
    const std::size_t corner = static_cast<std::size_t>(was.y) * side + static_cast<std::size_t>(was.x);
    for (std::size_t channel = 0; channel < sizeof(Rgba); ++channel) {
      const auto along_row = [&](std::size_t left) {
        return std::lerp(noise[left * sizeof(Rgba) + channel], noise[(left + 1) * sizeof(Rgba) + channel],
                         was.x - std::floor(was.x));
      };
      ASSERT_NEAR(seen.rgba[index * sizeof(Rgba) + channel],
                  std::lerp(along_row(corner), along_row(corner + side), was.y - std::floor(was.y)), 1.5)
          << column << ", " << row;
    }
  }
  EXPECT_GT(inner_pixels, 21'000);
}

TEST(Colours, AFringeVanishesWithItsGroundAndNoOther) {
  constexpr int side = 120;
  constexpr int floor_top = 96;
  constexpr int glow = 12;
  // In steps along rows and columns.
  const auto from_slab = [](int x, int y) {
    return std::max({40 - x, x - 79, 0}) + std::max({48 - y, y - 79, 0});
  };
  const scenes::Bitmap map = scenes::draw(side, side, [&](int x, int y) {
    const int distance = std::min(from_slab(x, y), floor_top - y);
    return distance <= 0 ? 255 : distance <= glow ? 100 - 5 * distance : 0;
  });
  std::vector<std::uint8_t> rgba;
  for (const std::uint8_t sample : map.samples) rgba.insert(rgba.end(), {200, 100, 50, sample});
  for (const int tile : {16, 128}) {
    World world = *World::from_field(map.field(), {.tile = tile}, {}, {rgba.data(), side, side});
    World plain = *World::from_field(map.field(), {.tile = tile});
    const SeenGround before(world);
    Engine engine;
    for (World* each : {&world, &plain})
      ASSERT_EQ(each->cut_islands(engine, each->options().bounds)->size(), 1U);
    const SeenGround after(world);
    EXPECT_EQ(after.samples, SeenGround(plain).samples);
    for (int y = 0; y < side; ++y) {
      for (int x = 0; x < side; ++x) {
        const bool stays = floor_top - y <= from_slab(x, y);
        ASSERT_EQ(after.colour(x, y), stays ? before.colour(x, y) : Rgba()) << x << ", " << y;
      }
    }

    MapTiles source(world.options(), map.field(), {}, {rgba.data(), side, side});
    World streamed = *World::from_source(world.options(), source);
    const Rect round_slab{32, 32, 64, 64};
    ASSERT_TRUE(streamed.load(round_slab));
    ASSERT_EQ(streamed.cut_islands(engine, round_slab)->size(), 1U);
    ASSERT_TRUE(streamed.load(world.options().bounds));
    EXPECT_EQ(streamed.state_hash(), world.state_hash());
  }
}

/// Copies `area` from the ground of a world or of a piece into a texture of all of it.
template <class Ground>
void redraw(const Ground& ground, Rect area, int width, std::span<std::uint8_t> texture) {
  for (int y = area.y; y < area.y + area.height; ++y) {
    const auto row = texture.subspan(sizeof(Rgba) * static_cast<std::size_t>(y * width + area.x),
                                     sizeof(Rgba) * static_cast<std::size_t>(area.width));
    ASSERT_TRUE(ground.read_colours({area.x, y, area.width, 1}, row));
  }
}

Edit soft_edit(scenes::Random& random, Point centre) {
  const double radius = random.between(10, 90) / 8.0;
  const int kind = random.between(0, 99);
  if (kind == 0) return Edit::paint(Brush::circle(centre, radius), soot);
  if (kind < 50) return Edit::carve(Brush::circle(centre, radius));
  return Edit::fill(Brush::circle(centre, radius), static_cast<std::uint8_t>(kind % 3));
}

TEST(Colours, ATextureThatFollowsTheRedrawnAreasIsTheWholePicture) {
  // The last tiles reach beyond the world.
  constexpr int side = 75;
  Engine engine;
  for (unsigned seed = 0; seed < 12; ++seed) {
    scenes::Random random(seed);
    World world = *World::from_field(scenes::noise(side).field(), {.tile = 32});
    // With a snapshot, no tile is edited in place.
    const std::optional<Snapshot> kept = seed % 2 == 0 ? std::optional(world.snapshot()) : std::nullopt;
    std::vector<std::uint8_t> texture(sizeof(Rgba) * side * side);
    Changes changes;
    for (int round = 0; round < 100; ++round) {
      for (int left = random.between(1, 2); left > 0; --left) {
        const Point centre{random.between(0, 8 * side) / 8.0, random.between(0, 8 * side) / 8.0};
        ASSERT_TRUE(world.edit(soft_edit(random, centre)));
      }
      if (round % 10 == 9) {
        ASSERT_TRUE(world.cut_islands(engine, world.options().bounds));
      }
      ASSERT_TRUE(world.commit(engine, changes));
      for (const Rect area : changes.redraw) redraw(world, area, side, texture);
      ASSERT_TRUE(texture == SeenGround(world).rgba) << seed << ", " << round;
    }
  }
}

TEST(Colours, ATextureThatFollowsTheRedrawnAreasOfAPieceIsItsWholePicture) {
  Engine engine;
  for (unsigned seed = 0; seed < 30; ++seed) {
    scenes::Random random(seed);
    World world = *World::blank({{0, 0, 80, 80}});
    ASSERT_TRUE(world.load({0, 0, 80, 80}) && world.edit(Edit::fill(Brush::circle({40, 40}, 30))));
    Debris piece = world.cut_islands(engine, world.options().bounds)->at(0);
    const Rect all{0, 0, piece.frame().width, piece.frame().height};
    std::vector<std::uint8_t> texture(sizeof(Rgba) * static_cast<std::size_t>(all.width * all.height));
    std::vector<std::uint8_t> whole = texture;
    redraw(piece, all, all.width, texture);
    for (int round = 0; round < 30; ++round) {
      const Point centre{random.between(80, 560) / 8.0, random.between(80, 560) / 8.0};
      const Breakage breakage =
          *piece.carve(engine, Edit::carve(Brush::circle(centre, random.between(10, 60) / 8.0)));
      piece = breakage.parts.at(breakage.kept.value());
      redraw(piece, breakage.redraw, all.width, texture);
      redraw(piece, all, all.width, whole);
      ASSERT_TRUE(texture == whole) << seed << ", " << round;
    }
  }
}

TEST(Colours, MistakesAreNamed) {
  const PaintedMap map(8, 6);
  World world = *World::blank({{0, 0, 8, 6}});
  const auto refuses = [](const Status& status, const char* words) {
    return fails_with(status, ErrorCode::invalid_argument, words);
  };
  std::vector<std::uint8_t> room(map.rgba.size());
  EXPECT_TRUE(refuses(world.read_colours({0, 0, 8, 6}, room), "not loaded"));
  EXPECT_TRUE(refuses(world.read_damage({0, 0, 8, 6}, room), "room"));
  EXPECT_TRUE(refuses(world.write(0, 0, map.field(), {}, {map.rgba.data(), 8, 5}), "size"));
  EXPECT_TRUE(refuses(world.write(0, 0, map.field(), {}, {map.rgba.data(), 8, 6, 8}), "in bytes"));
  EXPECT_TRUE(refuses(World::from_field(map.field(), {}, {}, {nullptr, 8, 6}).status(), "no pixels"));
  EXPECT_TRUE(refuses(world.edit({Edit::Operation::paint, *Brush::circle({1, 1}, 1)}).status(), "colour"));
  EXPECT_FALSE(world.has_colours());
}

}  // namespace
}  // namespace isohull::test
