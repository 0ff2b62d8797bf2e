// Edits and debris as bytes. The pinned bytes are the format: a change to them needs a new version.
#include "support/messages.hpp"

#include <limits>

#include "determinism/engines.hpp"

namespace isohull::test {
namespace {

/// A whole message round a body that is written by hand.
Bytes message_of(char kind, std::vector<int> body) {
  body.insert(body.begin(), {kind, 1});
  body.insert(body.end(), 4, 0);
  Bytes bytes;
  for (const int value : body) bytes.push_back(static_cast<std::byte>(value));
  return resealed_message(bytes);
}

std::vector<Edit> an_edit_of_each_brush() {
  const std::vector<std::uint8_t> image{0, 0, 0, 0, 9, 255, 255, 255, 9, 255, 255, 255};
  return {Edit::carve(Brush::circle({1000.5, 300.25}, 24)), Edit::fill(Brush::capsule({-3, 4}, {5, 6}, 2), 7),
          Edit::carve(Brush::polygon(Points{{1, 1}, {9, 2}, {4, 8}}), {9, 2, 9}),
          Edit::fill(Brush::stamp({image.data(), 4, 3}, {2, 1}))};
}

TEST(EncodedEdits, HavePinnedBytes) {
  std::string all;
  for (const Edit& edit : an_edit_of_each_brush()) all += in_hex(*edit.encode()) + ' ';
  EXPECT_EQ(all,
            "45010080a21f80b1098030ff367565 450105ff0b8010802080088004079cd49aba "
            "450102038004800480208004ff138018020952c22ea4 450107800880040403030e0c0e0409ffffffeb9799af ");
}

TEST(EncodedEdits, AreLaidOutAsDocumented) {
  // A fill, a circle, x = 1, y = -1 and a radius of 300 in 256ths, and material 5.
  const Edit edit = *Edit::decode(message_of('E', {4, 2, 1, 0xac, 0x02, 5}));
  EXPECT_EQ(edit.operation, Edit::Operation::fill);
  EXPECT_EQ(edit.brush.points, (Ring{{1, -1}}));
  EXPECT_EQ(edit.brush.lengths[0], 300);
  EXPECT_EQ(edit.material, 5);
}

TEST(EncodedEdits, RefuseAShapeThatDoesNotExist) {
  constexpr int carve_with_the_last_number = 0x7b;
  EXPECT_EQ(Edit::decode(message_of('E', {carve_with_the_last_number, 2, 1, 3})).status().code(),
            ErrorCode::corrupt);
}

TEST(EncodedEdits, ACircleTakesAtMost24Bytes) {
  constexpr auto least = std::numeric_limits<std::int32_t>::min();
  constexpr auto most = std::numeric_limits<std::int32_t>::max();
  const Brush extreme{Brush::Shape::circle, {{least, most}}, {most}, 0, {}};
  for (const Edit& edit : {Edit::carve(extreme, {1, 255}), Edit::fill(extreme, 255)}) {
    EXPECT_LE(edit.encode()->size(), 24);
    EXPECT_EQ(Edit::decode(*edit.encode())->brush.points, extreme.points);
  }
  EXPECT_EQ(scenes::crater({4000, 2000}, 60).encode()->size(), 15);
  const Brush across{Brush::Shape::capsule, {{least, most}, {most, least}}, {}, 0, {}};
  EXPECT_EQ(Edit::decode(*Edit::carve(across).encode())->brush.points, across.points);
}

TEST(EncodedEdits, DoWhatTheEditDoes) {
  const scenes::Bitmap caves = scenes::caves(128);
  World sender = *World::from_field(caves.field());
  World receiver = *World::from_field(caves.field());
  scenes::Random random(1);
  for (int step = 0; step < 400; ++step) {
    const Edit edit = scenes::random_edit(random, sender.options().bounds, 40);
    ASSERT_TRUE(sender.edit(edit) && receiver.edit(*Edit::decode(*edit.encode())));
    ASSERT_TRUE(have_same_values(sender, receiver)) << step;
  }
}

TEST(EncodedEdits, AreRefusedWhenDamaged) {
  for (const Edit& edit : an_edit_of_each_brush())
    expect_damage_refused(*edit.encode(), [](const Bytes& bytes) { return Edit::decode(bytes).status(); });
  EXPECT_TRUE(fails_with(Edit::decode(Tile().encode()).status(), ErrorCode::corrupt, "not an encoded edit"));
}

TEST(EncodedEdits, AreRefusedWhenInvalidOrTooLarge) {
  const auto decoded = [](const std::vector<int>& body) {
    return Edit::decode(message_of('E', body)).status();
  };
  EXPECT_TRUE(fails_with(decoded({2, 2, 0, 0, 0, 0}), ErrorCode::corrupt, "malformed"));  // Two corners.
  EXPECT_TRUE(fails_with(decoded({4, 0, 0, 1, 5, 6}), ErrorCode::corrupt, "malformed"));  // Two materials.
  EXPECT_TRUE(fails_with(decoded({3, 0, 0, 1, 1, 1, 5, 0}), ErrorCode::corrupt, "malformed"));  // A long run.
  EXPECT_TRUE(fails_with(decoded({3, 0, 0, 255, 127, 255, 127, 0, 0}), ErrorCode::too_large, "16,777,216"));
  EXPECT_TRUE(fails_with(Edit().encode().status(), ErrorCode::invalid_argument, "a circle needs"));
  const scenes::Bitmap stripes = scenes::draw(4096, 1100, [](int x, int) { return x % 2 * 255; });
  EXPECT_TRUE(fails_with(Edit::fill(*Brush::stamp(stripes.field(), {0, 0})).encode().status(),
                         ErrorCode::too_large, "outline"));
  // One row of two literals, and then a run of 2^23 values that are each the one above.
  EXPECT_TRUE(fails_with(decoded({3, 0, 0, 2, 129, 128, 128, 2, 5, 4, 254, 255, 255, 15, 2, 0, 255}),
                         ErrorCode::too_large, "outline"));
}

class EncodedDebris : public testing::Test {
 protected:
  Engine engine_;
  World world_ = *World::blank({{-128, -128, 256, 256}, {.pixels_per_meter = 32}});
  Debris lump_ = thrown_lump(engine_, world_, {-3.5, 10}, 300);
};

TEST_F(EncodedDebris, HasPinnedBytes) {
  const Bytes bytes = *lump_.encode();
  EXPECT_EQ(bytes.size(), 338);
  EXPECT_EQ(detail::digest(0, bytes), 0xef3167d416e7e9c7);
}

TEST_F(EncodedDebris, ComesBackTheSameOnEveryEngine) {
  EveryEngine engines;
  for (const EngineOptions& options : engines.options()) {
    Engine engine(options);
    const Debris copy = *Debris::decode(engine, world_.options(), *lump_.encode());
    EXPECT_EQ(facts_of({&copy, 1}), facts_of({&lump_, 1}));
  }
}

TEST_F(EncodedDebris, BreaksAndStampsAsTheOriginalDoes) {
  const Debris copy = *Debris::decode(engine_, world_.options(), *lump_.encode());
  const Edit cut = Edit::carve(Brush::capsule({-3, -20}, {-3, 40}, 2));
  EXPECT_EQ(facts_of(copy.carve(engine_, cut)->parts), facts_of(lump_.carve(engine_, cut)->parts));
  World other = *World::blank(world_.options());
  ASSERT_TRUE(world_.stamp(lump_) && other.stamp(copy));
  EXPECT_TRUE(have_same_values(world_, other, Rect{-30, -20, 60, 60}));
}

TEST_F(EncodedDebris, PartsMoveOnAsTheWholeDid) {
  lump_.motion = {{10, 0}, 2, true};
  const Breakage breakage = *lump_.carve(engine_, Edit::carve(Brush::capsule({-3, -20}, {-3, 40}, 2)));
  ASSERT_EQ(breakage.parts.size(), 2);
  for (const Debris& part : breakage.parts) {
    // Clockwise in the picture, what is on the right goes down.
    EXPECT_DOUBLE_EQ(part.motion.velocity.y, 2 * (part.pose.position.x - lump_.pose.position.x));
    EXPECT_DOUBLE_EQ(part.motion.velocity.x, 10 - 2 * (part.pose.position.y - lump_.pose.position.y));
    EXPECT_TRUE(part.motion.spin == 2 && !part.motion.is_asleep && part.tag == 300);
  }
}

TEST_F(EncodedDebris, IsRefusedWhenDamagedOrSenseless) {
  const auto decoded = [&](const Bytes& bytes) {
    return Debris::decode(engine_, world_.options(), bytes).status();
  };
  expect_damage_refused(*lump_.encode(), decoded);

  const auto with_patch = [&](std::vector<int> patch) {
    patch.insert(patch.begin(), 6 * sizeof(double) + 4, 0);
    return decoded(message_of('D', patch));
  };
  EXPECT_TRUE(with_patch({3, 3, 4, 15, 0, 15, 35, 1, 255}));  // One solid sample in the middle.
  EXPECT_TRUE(fails_with(with_patch({3, 3, 4, 11, 0, 19, 35, 1, 255}), ErrorCode::corrupt, "malformed"));
  EXPECT_TRUE(fails_with(with_patch({3, 3, 2, 35, 35, 0}), ErrorCode::corrupt, "malformed"));
  EXPECT_TRUE(fails_with(with_patch({255, 127, 255, 127, 0, 0}), ErrorCode::too_large, "16,777,216"));

  const WorldOptions inverted{world_.options().bounds, {.invert = true}};
  EXPECT_TRUE(fails_with(Debris::decode(engine_, inverted, *lump_.encode()).status(), ErrorCode::corrupt,
                         "another level"));
  lump_.motion.spin = std::numeric_limits<double>::quiet_NaN();
  EXPECT_TRUE(fails_with(lump_.encode().status(), ErrorCode::invalid_argument, "finite"));
}

}  // namespace
}  // namespace isohull::test
