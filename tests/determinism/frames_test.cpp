#include "determinism/engines.hpp"

namespace isohull::test {
namespace {

constexpr int frame_side = 64;

TEST(Frames, EachOfAGridEqualsItsOwnBakeOnEveryEngine) {
  constexpr SpriteGrid grid{.width = frame_side, .height = frame_side, .margin = 3, .spacing = 2};
  // The alpha of a sheet with two channels, which is solid between its frames.
  scenes::Bitmap pairs(2 * 470, 340, 255);
  const Field sheet(pairs.samples.data() + 1, 470, 340, pairs.width, 2);
  const std::vector<FramePlace> places = *grid_frames(sheet.width(), sheet.height(), grid);
  ASSERT_EQ(places.size(), 7U * 5U);
  EXPECT_EQ(places[8].rect, (Rect{69, 69, frame_side, frame_side}));

  std::vector<std::uint64_t> expected;
  for (const FramePlace& place : places) {
    const scenes::Bitmap sprite = scenes::sprite(expected.size());
    for (int y = 0; y < frame_side; ++y) {
      for (int x = 0; x < frame_side; ++x)
        pairs.at(2 * (place.rect.x + x) + 1, place.rect.y + y) = sprite.at(x, y);
    }
    expected.push_back(bake(sprite.field(), sprite_defaults)->hash());
  }
  EveryEngine engines;
  for (const EngineOptions& options : engines.options()) {
    Engine engine(options);
    std::vector<std::uint64_t> hashes;
    for (const Geometry& frame : *bake_frames(engine, sheet, places)) hashes.push_back(frame.hash());
    EXPECT_EQ(hashes, expected);
  }
}

TEST(Frames, ATrimmedAndRotatedOneIsBakedAsItWasDrawn) {
  const auto shape = [](int x, int y) { return x >= 3 && x < 13 && y >= 2 && y < 8 && (x < 6 || y >= 5); };
  const auto drawn = scenes::draw<float>(16, 12, [&](int x, int y) { return shape(x, y) ? 1 : -1; });
  // Turned clockwise, the kept 10 x 6 px take 6 columns and 10 rows, here from (1, 2).
  const auto packed =
      scenes::draw<float>(8, 13, [&](int x, int y) { return shape(3 + y - 2, 7 - (x - 1)) ? 1 : -1; });
  const FramePlace place{.rect = {1, 2, 10, 6}, .is_rotated = true, .untrimmed = {-3, -2, 16, 12}};
  Engine engine;
  const auto frames = bake_frames(engine, packed.field(), std::span(&place, 1));
  EXPECT_EQ(frames->at(0).hash(), bake(drawn.field(), sprite_defaults)->hash());
}

void expect_same_bake(const Geometry& found, const Geometry& expected) {
  EXPECT_EQ(found.hash(), expected.hash());
  EXPECT_EQ(found.area(), expected.area());
  EXPECT_EQ(found.dropped().area, expected.dropped().area);
  EXPECT_TRUE(std::ranges::equal(found.polygons(), expected.polygons(), {}, &Polygon::tile, &Polygon::tile));
  EXPECT_TRUE(
      std::ranges::equal(found.triangles(), expected.triangles(), [](const Triangles& a, const Triangles& b) {
        return a.origin == b.origin && std::ranges::equal(a.positions, b.positions);
      }));
}

TEST(Frames, SkippingWhatWasTrimmedChangesNoShape) {
  constexpr int side = 200;
  scenes::Random random(10);
  Engine engine;
  for (std::uint64_t round = 0; round < 90; ++round) {
    SCOPED_TRACE(round);
    const scenes::Bitmap kept = round % 2 == 0 ? scenes::sprite(round) : scenes::noise(24, round);
    const int left = random.between(-20, side - 10);
    const int top = random.between(-20, side - 10);
    const auto drawn = scenes::draw(side, side, [&](int x, int y) {
      const bool was_kept = x >= left && y >= top && x < left + kept.width && y < top + kept.height;
      return was_kept ? kept.at(x - left, y - top) : 0;
    });
    const Options options{.epsilon = 1.0 * random.between(0, 6),
                          .emit = Emit::chains | Emit::polygons | Emit::triangles,
                          .per_tile = random.between(0, 1) == 1,
                          .tile = 24,
                          .pixels_per_meter = std::array{0.0, 32.0, 400.0}[round / 3 % 3],
                          .outline = static_cast<OutlineStyle>(round % 3)};
    const FramePlace place{.rect = {0, 0, kept.width, kept.height}, .untrimmed = {-left, -top, side, side}};
    const std::array places{FramePlace{.rect = place.rect}, place};
    const Geometry expected = *bake(drawn.field(), options);
    expect_same_bake(bake_frames(engine, kept.field(), places, options)->back(), expected);
    expect_same_bake(bake_frames(engine, kept.field(), std::array{place, place}, options)->back(), expected);
  }
}

TEST(Frames, BadOnesAreRefusedByTheirIndex) {
  const scenes::Bitmap sheet(20, 10, 255);
  Engine engine;
  const auto status_with = [&](const FramePlace& second) {
    const std::vector<FramePlace> places{{.rect = {0, 0, 20, 10}}, second};
    return bake_frames(engine, sheet.field(), places).status();
  };
  EXPECT_TRUE(status_with({.rect = {0, 0, 10, 20}, .is_rotated = true}));
  for (const FramePlace& bad : std::vector<FramePlace>{{.rect = {1, 0, 20, 10}},
                                                       {.rect = {0, -1, 2, 2}},
                                                       {.rect = {INT32_MAX, 0, INT32_MAX, 1}},
                                                       {.rect = {0, 0, 20, 10}, .is_rotated = true},
                                                       {.rect = {0, 0, 2, 2}, .untrimmed = {0, 0, -4, 4}}})
    EXPECT_TRUE(status_with(bad).message().starts_with("frame 1 ")) << status_with(bad).message();
  EXPECT_TRUE(status_with({.rect = {0, 0, 2, 2}, .untrimmed = {0, 0, 70'000, 70'000}}));
  const Field wide = Field(sheet.samples.data(), 70'000, 70'000, 0, 0);
  const FramePlace all_of_it{.rect = {0, 0, wide.width(), wide.height()}};
  EXPECT_EQ(bake_frames(engine, wide, std::span(&all_of_it, 1)).status().code(), ErrorCode::too_large);
  EXPECT_EQ(grid_frames(1000, 1000, {1, 1}).status().code(), ErrorCode::too_large);
  EXPECT_EQ(grid_frames(20, 10, {16, 16}).status().code(), ErrorCode::invalid_argument);
}

}  // namespace
}  // namespace isohull::test
