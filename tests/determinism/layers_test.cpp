#include "support/layers.hpp"

namespace isohull::test {
namespace {

TEST(ColoursAndDamage, AreTheSameOnEveryMachine) {
  World world = PaintedMap(90, 60).world({.level = 100.5, .tile = 32});
  scenes::Random random(4);
  const auto next_byte = [&] { return static_cast<std::uint8_t>(random.next()); };
  for (int round = 0; round < 40; ++round) {
    const Point centre{next_byte() / 3.0, next_byte() / 4.0};
    const Rgba colour{next_byte(), next_byte(), next_byte(), next_byte()};
    ASSERT_TRUE(world.edit(Edit::paint(Brush::circle(centre, 14.5), colour)));
    ASSERT_TRUE(world.edit(hard_carve(Brush::circle(centre, 11.3), 2, {{1, 3}, {2, 5}})));
    ASSERT_TRUE(world.edit(Edit::fill(Brush::circle(centre, 3.7), 2, colour)));
  }
  EXPECT_EQ(world.state_hash(), 14633883780612202146U);
}

}  // namespace
}  // namespace isohull::test
