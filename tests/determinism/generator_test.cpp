#include <algorithm>

#include "geometry/digest.hpp"
#include "support/baking.hpp"

namespace isohull::test {

using namespace detail;

namespace {

std::vector<std::uint8_t> samples_of(const NoiseOptions& options, Rect area, Isa isa = Isa::automatic) {
  std::vector<std::uint8_t> samples(static_cast<std::size_t>(std::int64_t{area.width} * area.height));
  EXPECT_TRUE(noise_generator(options, isa)->fill(area, samples, {}));
  return samples;
}

double solid_share(const NoiseOptions& options, Rect area) {
  const std::vector<std::uint8_t> samples = samples_of(options, area);
  return static_cast<double>(std::ranges::count_if(samples, [](int sample) { return sample > 127; })) /
         static_cast<double>(samples.size());
}

// World files that store only changes rely on these samples, so they may never change.
TEST(Generator, GivesPinnedSamplesWithEveryInstructionSet) {
  for (const auto& [preset, pinned] : {std::pair{"mixed", 0x98b35e3f431873afULL},
                                       {"hills", 0x1f927f196d2f743dULL},
                                       {"caves", 0xf96f5abaf8341817ULL},
                                       {"islands", 0x32d10292fab552f6ULL}}) {
    NoiseOptions options = *noise_preset(preset, 1500);
    options.seed = 2026;
    for (const Isa isa : available_isas()) {
      std::uint64_t hash = 0;
      for (const int x : {-301, max_field_side - 600})
        hash = digest(
            hash, std::as_bytes(std::span<const std::uint8_t>(samples_of(options, {x, -3, 600, 1100}, isa))));
      EXPECT_EQ(hash, pinned) << preset << ' ' << name(isa) << std::hex << " 0x" << hash;
    }
  }
}

TEST(Generator, AnyAreaAloneIsPartOfTheWholeWithAnyOptions) {
  scenes::Random random(70);
  const auto size = [&] { return 32 << random.between(0, 11); };
  for (int round = 0; round < 40; ++round) {
    const Rect whole{random.between(-4'000'000, 4'000'000), random.between(-4'000'000, 4'000'000), 300, 200};
    const NoiseOptions options{
        random.next(), whole.y + 100,          size() / 8, size(), random.between(0, 100),
        size(),        random.between(0, 100), size()};
    const std::vector<std::uint8_t> all = samples_of(options, whole, Isa::scalar);
    const int x = random.between(0, 150);
    const int y = random.between(0, 100);
    const Rect part{whole.x + x, whole.y + y, random.between(1, 150), random.between(1, 100)};
    const auto expected = scenes::draw(part.width, part.height, [&](int column, int row) {
      return all.data()[(y + row) * whole.width + x + column];
    });
    for (const Isa isa : available_isas())
      ASSERT_TRUE(samples_of(options, part, isa) == expected.samples) << round << ' ' << name(isa);
  }
}

TEST(Generator, OptionsDoWhatTheySay) {
  const Rect sky{0, -3000, 2000, 1000};
  const Rect underground{0, 3000, 2000, 1000};
  EXPECT_EQ(solid_share({.islands = 0}, sky), 0);
  EXPECT_EQ(solid_share({.caves = 0}, underground), 1);
  EXPECT_GT(solid_share({.islands = 90}, sky), solid_share({.islands = 40}, sky) + 0.1);
  EXPECT_LT(solid_share({.caves = 90}, underground), solid_share({.caves = 20}, underground) - 0.1);
  EXPECT_NEAR(solid_share({.surface = 25, .hill_height = 0, .caves = 0, .islands = 0}, {0, 0, 100, 100}),
              0.75, 0.011);
  EXPECT_NE(samples_of({.seed = 1}, underground), samples_of({.seed = 2}, underground));
  EXPECT_TRUE(fails_with(noise_generator({.caves = 101}).status(), ErrorCode::invalid_argument, "caves"));
}

}  // namespace
}  // namespace isohull::test
