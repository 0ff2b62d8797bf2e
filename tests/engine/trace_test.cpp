#include <cmath>
#include <limits>

#include "support/judge_outlines.hpp"
#include "support/reference_trace.hpp"

namespace isohull::test {
namespace {

using scenes::Bitmap;
using scenes::draw;

/// At epsilon 0 a bake is the traced outline itself.
void expect_rings(const Geometry& geometry, const std::vector<Ring>& traced) {
  ASSERT_EQ(geometry.contours().size(), traced.size());
  for (std::size_t i = 0; i < traced.size(); ++i) {
    ASSERT_EQ(copy_of(geometry.contours()[i].points), without_collinear(traced[i]));
  }
}

TEST(Trace, OnePixelIsADiamondOnTheFieldsEdge) {
  const Geometry geometry = baked(Bitmap(1, 1, 255).field());
  ASSERT_EQ(geometry.contours().size(), 1U);
  EXPECT_EQ(in_pixels(geometry.contours()[0].points), (Points{{0.5, 0}, {1, 0.5}, {0.5, 1}, {0, 0.5}}));
  EXPECT_EQ(in_pixels(geometry.contours()[0].hull), (Points{{1, 0.5}, {0.5, 1}, {0, 0.5}, {0.5, 0}}));
}

TEST(Trace, InterpolatesBetweenSamples) {
  const std::vector<float> samples{3, -1};
  const Geometry geometry = baked({samples.data(), 2, 1}, {.epsilon = 0});
  EXPECT_EQ(geometry.contours()[0].points[1].pixels(), (Point{1.25, 0.5}));
}

TEST(Trace, EmptyAndThinFieldsAreNoError) {
  for (const auto& [width, height] : {std::pair{0, 0}, {0, 5}, {5, 0}}) {
    EXPECT_TRUE(baked(Bitmap(width, height).field()).contours().empty());
  }
  EXPECT_TRUE(baked(Bitmap(300, 300).field()).contours().empty());
  for (const auto& [width, height] : {std::pair{1, 500}, {500, 1}, {64, 64}, {129, 129}}) {
    const Bitmap solid(width, height, 255);
    expect_rings(baked(solid.field(), {.epsilon = 0}), reference_trace(solid));
  }
}

TEST(Trace, MatchesTheReferenceAtAnyLevelAndTile) {
  scenes::Random random(1);
  for (int round = 0; round < 400; ++round) {
    SCOPED_TRACE(round);
    const Bitmap bitmap = random_field(random, round % 8 == 0 ? 140 : 30);
    const double level = round % 2 == 0 ? 127.5 : random.between(-2, 512) / 2.0;
    const Options options{.level = level, .epsilon = 0, .tile = random.between(1, 40)};
    expect_rings(baked(bitmap.field(), options), reference_trace(bitmap, level));
  }
}

/// Small tiles keep every point of a straight run, and large ones leave most of them out.
TEST(Trace, ShorteningStraightRunsChangesNoResult) {
  scenes::Random random(4);
  for (int round = 0; round < 12; ++round) {
    const int block = random.between(12, 40);
    const Bitmap blocks = scenes::noise(16, random.next());
    const Bitmap bitmap = draw(16 * block, 16 * block, [&](int x, int y) {
      return blocks.at(x / block, std::max(0, y - x / 50 % 2) / block);
    });
    expect_rings(baked(bitmap.field(), {.epsilon = 0}), reference_trace(bitmap));
    for (const double epsilon : {1.0, 30.0}) {
      EXPECT_EQ(baked(bitmap.field(), {.epsilon = epsilon, .tile = 8}).hash(),
                baked(bitmap.field(), {.epsilon = epsilon}, {.threads = 1 + round % 2}).hash());
    }
  }
}

TEST(Trace, ReadsSixteenBitSamples) {
  scenes::Random random(2);
  for (const Isa isa : available_isas()) {
    const auto deep = draw<std::uint16_t>(131, 20, [&](int, int) { return random.between(0, 65535); });
    expect_rings(baked(deep.field(), {.epsilon = 0}, {.isa = isa}), reference_trace(deep, 32767.5));
  }
}

TEST(Trace, NanIsEmptyAndInfinitiesGiveMidpoints) {
  using Limits = std::numeric_limits<float>;
  const std::vector<float> special{Limits::quiet_NaN(),
                                   Limits::infinity(),
                                   -Limits::infinity(),
                                   Limits::max(),
                                   Limits::lowest(),
                                   Limits::denorm_min(),
                                   0.0F,
                                   -0.0F,
                                   0.1F,
                                   1,
                                   -1};
  scenes::Random random(3);
  for (const Isa isa : available_isas()) {
    for (const double level : {0.0, 0.1, static_cast<double>(0.1F), -1e300, 1e300}) {
      const auto samples =
          draw<float>(70, 12, [&](int, int) { return special[random.next() % special.size()]; });
      const auto negated = draw<float>(70, 12, [&](int x, int y) { return -samples.at(x, y); });
      const std::vector<Ring> traced = reference_trace(samples, level);
      expect_rings(baked(samples.field(), {.level = level, .epsilon = 0}, {.isa = isa}), traced);
      expect_rings(baked(negated.field(), {.level = -level, .invert = true, .epsilon = 0}, {.isa = isa}),
                   traced);
    }
  }
}

TEST(Trace, InvertEqualsBakingTheNegative) {
  scenes::Random random(4);
  for (int round = 0; round < 100; ++round) {
    const Bitmap bitmap = random_field(random, 70);
    const Bitmap negative =
        draw(bitmap.width, bitmap.height, [&](int x, int y) { return 255 - bitmap.at(x, y); });
    const double level = round < 6 ? 254 + round / 2.0 : random.between(-2, 512) / 2.0;
    EXPECT_EQ(baked(bitmap.field(), {.level = level, .invert = true}).hash(),
              baked(negative.field(), {.level = 255 - level}).hash());
  }
}

TEST(Trace, FollowsStrides) {
  const Bitmap plain = scenes::caves(200);
  const std::uint64_t expected = baked(plain.field()).hash();
  const Bitmap rgba =
      draw(4 * 200 + 7, 200, [&](int x, int y) { return x % 4 == 3 && x < 800 ? plain.at(x / 4, y) : x; });
  EXPECT_EQ(baked({rgba.samples.data() + 3, 200, 200, rgba.width, 4}).hash(), expected);
  const Bitmap turned = draw(200, 200, [&](int x, int y) { return plain.at(199 - x, 199 - y); });
  EXPECT_EQ(baked({&turned.samples.back(), 200, 200, -200, -1}).hash(), expected);
}

TEST(Trace, StaysExactAtTheLongestSide) {
  // Chords this long are past what doubles can measure exactly.
  const auto ramp = [](int along, int across) { return across == 0 ? along / 16385 : 255; };
  for (const Bitmap& bitmap : {draw(max_field_side, 2, ramp),
                               draw(2, max_field_side / 8, [&](int x, int y) { return ramp(8 * y, x); })}) {
    const Geometry reference = baked(bitmap.field(), {.epsilon = 0.05}, {.isa = Isa::scalar});
    ASSERT_EQ(reference.contours().size(), 1U);
    const Vertex rightmost = reference.contours()[0].hull[0];
    EXPECT_EQ(rightmost.x, bitmap.width * units_per_pixel);
    EXPECT_TRUE(are_apart({copy_of(reference.contours()[0].points)}));
    EXPECT_EQ(baked(bitmap.field(), {.epsilon = 0.05}).hash(), reference.hash());
  }
}

}  // namespace
}  // namespace isohull::test
