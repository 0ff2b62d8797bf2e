#include "isohull/geometry_bytes.hpp"

#include "isohull/io.hpp"
#include "support/baking.hpp"
#include "tiles/bytes.hpp"

namespace isohull::test {
namespace {

Geometry geometry_of_stripes(const Options& options) {
  constexpr int side = 40;
  std::vector<std::uint8_t> samples(std::size_t{side} * side);
  for (std::size_t index = 0; index < samples.size(); ++index)
    samples[index] = static_cast<std::uint8_t>(index % side * (index / side));
  samples[2 * side + 2] = UINT8_MAX;  // A speck, for `min_area` to drop.
  return baked(Field(samples.data(), side, side), options);
}

/// As if a release had written it with one byte changed.
std::vector<std::byte> resealed_geometry(std::vector<std::byte> bytes, std::size_t place, std::byte value) {
  bytes[place] = value;
  const std::uint64_t checksum = detail::digest(0, std::span(bytes).subspan(sizeof checksum));
  std::memcpy(bytes.data(), &checksum, sizeof checksum);
  return bytes;
}

TEST(GeometryBytes, KeepEverything) {
  constexpr Emit of_tiles = chains_and_polygons | Emit::triangles;
  for (const Options& options : {Options{.min_area = 6, .emit = of_tiles | Emit::contours | Emit::hulls},
                                 Options{.emit = of_tiles, .per_tile = true, .tile = 16}}) {
    const Geometry geometry = geometry_of_stripes(options);
    const std::vector<std::byte> bytes = *encode_geometry(geometry);
    const Geometry again = *decode_geometry(bytes);
    EXPECT_EQ(again.hash(), geometry.hash());
    EXPECT_EQ(to_json(again), to_json(geometry));
    EXPECT_EQ(again.dropped().area > 0, options.min_area > 0);
    EXPECT_EQ(*encode_geometry(again), bytes);
    ASSERT_GT(geometry.triangles().size(), 1U);
    EXPECT_TRUE(std::ranges::equal(again.triangles(), geometry.triangles(), [](const auto& a, const auto& b) {
      return a.origin == b.origin && std::ranges::equal(a.positions, b.positions);
    }));
  }
}

TEST(GeometryBytes, OfANewGeometryGiveAnEmptyOne) {
  const Geometry again = *decode_geometry(*encode_geometry(Geometry()));
  EXPECT_EQ(again.width(), 0);
  EXPECT_FALSE(again.options().level);
}

TEST(GeometryBytes, ThatAreDamagedOrCutShortAreRefused) {
  std::vector<std::byte> bytes = *encode_geometry(geometry_of_stripes({.epsilon = 4, .min_area = 50}));
  for (std::size_t place = 0; place < bytes.size(); ++place) {
    EXPECT_EQ(decode_geometry(std::span(bytes).first(place)).status().code(), ErrorCode::corrupt);
    bytes[place] = ~bytes[place];
    EXPECT_EQ(decode_geometry(bytes).status().code(), ErrorCode::corrupt);
    bytes[place] = ~bytes[place];
  }
}

TEST(GeometryBytes, OfALaterReleaseSaySo) {
  constexpr std::size_t format_place = 8;
  constexpr std::size_t first_name_place = 14;
  const std::vector<std::byte> bytes = *encode_geometry(Geometry());
  EXPECT_TRUE(fails_with(decode_geometry(resealed_geometry(bytes, format_place, std::byte{2})).status(),
                         ErrorCode::unsupported, "newer isohull"));
  EXPECT_TRUE(fails_with(decode_geometry(resealed_geometry(bytes, first_name_place, std::byte{'b'})).status(),
                         ErrorCode::unsupported, "bevel"));
}

}  // namespace
}  // namespace isohull::test
