// What the tests of edits, debris, joins and repairs as bytes share.
#pragma once

#include <bit>

#include "fuzz/reseal_message.hpp"
#include "live.hpp"
#include "support/baking.hpp"

namespace isohull::test {

using Bytes = std::vector<std::byte>;

inline std::string in_hex(const Bytes& bytes) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string text;
  for (const std::byte byte : bytes) {
    text += digits[std::to_integer<std::size_t>(byte >> 4)];
    text += digits[std::to_integer<std::size_t>(byte) % 16];
  }
  return text;
}

/// Samples and then materials, which owe nothing to the hashes that the messages rely on.
inline std::vector<std::uint8_t> values_in(const World& world, Rect area) {
  const std::size_t count = static_cast<std::size_t>(area.width) * static_cast<std::size_t>(area.height);
  std::vector<std::uint8_t> values(2 * count);
  const Status status = world.read(area, std::span(values).first(count), std::span(values).last(count));
  EXPECT_TRUE(status) << status.message();
  return values;
}

inline bool have_same_values(const World& a, const World& b, std::optional<Rect> area = std::nullopt) {
  return values_in(a, area.value_or(a.options().bounds)) == values_in(b, area.value_or(b.options().bounds));
}

/// All that a game can see of the debris, bit for bit.
inline std::vector<std::uint64_t> facts_of(std::span<const Debris> list) {
  std::vector<std::uint64_t> facts;
  for (const Debris& debris : list) {
    const auto& [velocity, spin, is_asleep] = debris.motion;
    for (const double number : {debris.pose.position.x, debris.pose.position.y, debris.pose.angle, velocity.x,
                                velocity.y, spin, debris.area(), debris.inertia()})
      facts.push_back(std::bit_cast<std::uint64_t>(number));
    facts.insert(facts.end(), {debris.tag, is_asleep, debris.geometry().hash()});
    for (const Field& field : {debris.samples(), debris.materials()}) {
      const auto* values = static_cast<const std::uint8_t*>(field.samples());
      facts.insert(facts.end(), values, values + field.width() * field.height());
    }
  }
  return facts;
}

/// Fills a lump of two materials into empty space, cuts it out, and throws it.
inline Debris thrown_lump(Engine& engine, World& world, Point centre, std::uint64_t tag) {
  EXPECT_TRUE(world.edit(scenes::crater(centre, 24)));
  EXPECT_TRUE(world.edit(scenes::mound(centre, 9.3, 4)));
  EXPECT_TRUE(world.edit(scenes::mound({centre.x + 7, centre.y + 3}, 6.1, 9)));
  Debris debris =
      world.cut_islands(engine, Rect{static_cast<int>(centre.x), static_cast<int>(centre.y), 1, 1})->at(0);
  debris.pose = {{centre.x + 0.1, centre.y - 1.0 / 3}, 0.7};
  debris.motion = {{-12.3, 45.6}, -0.25, tag % 2 == 0};
  debris.tag = tag;
  return debris;
}

/// `take(bytes)` must refuse every shorter and longer form of the message, and one with any bit flipped.
template <class Take>
void expect_damage_refused(const Bytes& message, const Take& take) {
  for (std::size_t place = 0; place < message.size(); ++place) {
    const Bytes shorter(message.begin(), message.begin() + static_cast<std::ptrdiff_t>(place));
    ASSERT_EQ(take(shorter).code(), ErrorCode::corrupt) << "cut at " << place;
    for (int bit = 0; bit < 8; ++bit) {
      Bytes flipped = message;
      flipped[place] ^= std::byte{1} << bit;
      ASSERT_EQ(take(flipped).code(), ErrorCode::corrupt) << "bit " << bit << " of byte " << place;
    }
  }
  Bytes other = message;
  other.push_back({});
  EXPECT_EQ(take(other).code(), ErrorCode::corrupt);
  other = message;
  other[1] = std::byte{UINT8_MAX};  // The next version may exist, because the oldest that will do is written.
  EXPECT_TRUE(fails_with(take(resealed_message(other)), ErrorCode::unsupported, "newer isohull"));
}

/// The message with one byte changed and its checksum made right, as a cheat would send it.
inline Bytes forged(Bytes message, scenes::Random& random) {
  message[random.next() % message.size()] = static_cast<std::byte>(random.next());
  return resealed_message(message);
}

}  // namespace isohull::test
