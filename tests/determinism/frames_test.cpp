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
  EXPECT_EQ(status_with({.rect = {0, 0, 2, 2}, .untrimmed = {0, 0, 70'000, 70'000}}).code(),
            ErrorCode::too_large);
  EXPECT_EQ(grid_frames(1000, 1000, {1, 1}).status().code(), ErrorCode::too_large);
  EXPECT_EQ(grid_frames(20, 10, {16, 16}).status().code(), ErrorCode::invalid_argument);
}

}  // namespace
}  // namespace isohull::test
