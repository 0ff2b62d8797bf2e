// World files in memory, and range by range.
#include "isohull/world_reader.hpp"

#include <fstream>

#include "store/worlds.hpp"

namespace isohull::test {
namespace {

std::span<const std::byte> part_of(const std::string& file, ByteRange range) {
  return std::as_bytes(std::span(std::string_view(file).substr(range.offset, range.size)));
}

struct Traffic {
  int requests = 0;
  std::uint64_t bytes = 0;
};

Result<Traffic> fetch(WorldReader& reader, const std::string& file, Rect area) {
  for (Traffic traffic;;) {
    const Result<std::vector<ByteRange>> ranges = reader.missing(area);
    if (!ranges) return ranges.status();
    if (ranges->empty()) return traffic;
    for (const ByteRange range : *ranges) {
      const Status status = reader.supply(range, {range.offset, part_of(file, range), file.size(), "first"});
      if (!status) return status;
      ++traffic.requests;
      traffic.bytes += range.size;
    }
  }
}

Result<std::uint64_t> ground_in(Result<World> world, Rect area) {
  if (!world) return world.status();
  if (const Status status = world->load(area); !status) return status;
  return world->state_hash(area).value_or(0);
}

Result<std::uint64_t> fetched_ground(const std::string& file, Rect area) {
  WorldReader reader = WorldReader::expect("level");
  const Result<Traffic> traffic = fetch(reader, file, area);
  return traffic ? ground_in(reader.world(), area) : traffic.status();
}

void expect_io_error(const Status& status, std::string_view words) {
  EXPECT_EQ(status.code(), ErrorCode::io);
  EXPECT_NE(status.message().find(words), std::string::npos) << status.message();
}

class Readers : public Worlds {
 protected:
  static constexpr Rect view{200, 150, 120, 130};

  static WorldPlan plan() { return {{{0, 0, 2400, 1200}, {.tile = 16}}}; }

  /// A generated file, after that many saves of a crater each.
  std::string played(int saves) {
    generated("a.ihw", plan());
    World world = *open_world(at("a.ihw"));
    for (int save = 0; save < saves; ++save) {
      EXPECT_TRUE(world.edit(Edit::carve(Brush::circle({220 + 53.0 * save, 250}, 20))));
      EXPECT_TRUE(world.save());
    }
    return content_of(at("a.ihw"));
  }

  std::uint64_t ground_on_disk(Rect area) {
    WorldFile file = *WorldFile::open(at("a.ihw"), Access::read);
    return *ground_in(World::from_source(file.plan().world, file), area);
  }
};

TEST_F(Readers, GiveTheGroundOfTheFileInAnyView) {
  const std::string file = played(30);
  scenes::Random random(1);
  for (int round = 0; round < 20; ++round) {
    const Rect area{random.between(0, 2000), random.between(0, 400), random.between(1, 400),
                    random.between(1, 400)};
    EXPECT_EQ(*fetched_ground(file, area), ground_on_disk(area));
  }
}

TEST_F(Readers, OpenInFewRequestsAfterManySaves) {
  WorldReader reader = WorldReader::expect("level");
  EXPECT_LE(fetch(reader, played(40), {})->requests, 4);
}

// The views cross from one column of pages to the next, in the densest ground, at each height within a page.
TEST_F(Readers, TakeAtMostEightRequestsAnd200KilobytesForAFirstView) {
  // Only a part of the world is made, so the rest of its directory is added.
  constexpr std::uint64_t whole_directory = 12'000;
  constexpr int side = 65'536;
  const Rect region{28 * 128, 468 * 128, 14 * 128, 18 * 128};
  const Generator overworld =
      *recipe_generator(*read_recipe(source_path("assets/recipes/overworld.json")), 7);
  const std::string file = generated("a.ihw", {{{0, 0, side, side}}, region}, overworld);
  for (int row = 1; row <= 9; ++row) {
    WorldReader reader = WorldReader::expect("level");
    const Traffic traffic = *fetch(reader, file, {region.x + 130, region.y + row * 128 + 100, 1280, 720});
    EXPECT_LE(traffic.requests, 8) << row;
    EXPECT_LE(traffic.bytes + whole_directory, 200'000U) << row;
    EXPECT_GT(traffic.bytes, 50'000U) << row;
  }
}

TEST_F(Readers, FetchARowOfPagesInOneRequestAcrossOpenAir) {
  // Its top rows of tiles are air but for two pillars, and the others take 7 KB a column.
  const auto fill = [](Rect area, std::span<std::uint8_t> samples, std::span<std::uint8_t>) {
    const bool is_rough = area.y >= 8 * 32 || area.x == 32 || area.x == 11 * 32;
    scenes::Random random(static_cast<std::uint64_t>(area.x + area.y));
    for (std::uint8_t& sample : samples)
      sample = static_cast<std::uint8_t>(is_rough ? random.between(0, 120) : 0);
    return Status();
  };
  const std::string file = generated("a.ihw", {{{0, 0, 12 * 32, 16 * 32}, {.tile = 32}}}, {"pillars", fill});
  WorldReader reader = WorldReader::expect("level");
  ASSERT_TRUE(fetch(reader, file, {}));
  const Traffic traffic = *fetch(reader, file, {0, 0, 12 * 32, 32});
  EXPECT_EQ(traffic.requests, 2) << "the page, and its tiles";
  EXPECT_GT(traffic.bytes, 64'000U);
}

TEST_F(Readers, AskForNothingTwiceUntilTheyForget) {
  const std::string file = played(1);
  WorldReader reader = WorldReader::expect("level");
  EXPECT_GT(fetch(reader, file, view)->requests, 0);
  EXPECT_EQ(fetch(reader, file, view)->requests, 0);
  World world = *reader.world();
  reader.forget();
  expect_io_error(world.load(view), "level: that part of the file has not been fetched");
  EXPECT_FALSE(world.state_hash(view));
  EXPECT_GT(fetch(reader, file, view)->requests, 0);
  EXPECT_EQ(*ground_in(std::move(world), view), ground_on_disk(view));
}

TEST_F(Readers, RefuseWrongRepliesAndGoOn) {
  const std::string file = played(1);
  WorldReader reader = WorldReader::expect("level");
  ASSERT_TRUE(fetch(reader, file, {}));
  const ByteRange asked = reader.missing(view)->at(0);
  const std::span bytes = part_of(file, asked);
  const auto supply = [&](const RangeReply& reply) { return reader.supply(asked, reply); };
  expect_io_error(supply({asked.offset, bytes.first(bytes.size() - 1), file.size(), "first"}), "should have");
  expect_io_error(supply({asked.offset + 1, bytes, file.size(), "first"}), "should have");
  expect_io_error(supply({0, part_of(file, {0, file.size()}), file.size(), "first"}), "ignores ranges");
  expect_io_error(supply({asked.offset, bytes, file.size(), "second"}), "has changed");
  expect_io_error(supply({asked.offset, bytes, file.size() + 1, "first"}), "has changed");
  ASSERT_TRUE(fetch(reader, file, view));
  EXPECT_EQ(*ground_in(reader.world(), view), ground_on_disk(view));
}

TEST_F(Readers, NeverGiveWrongGroundFromADamagedFile) {
  generated("a.ihw", {{{0, 128, 384, 192}, {.tile = 32}}});
  const std::string file = content_of(at("a.ihw"));
  const std::uint64_t expected = ground_on_disk(view);
  int refused = 0;
  for (std::size_t place = 0; place < file.size(); place += 5) {
    std::string damaged = file;
    damaged[place] ^= 0x10;
    const Result<std::uint64_t> ground = fetched_ground(damaged, view);
    EXPECT_TRUE(ground ? *ground == expected : ground.status().code() == ErrorCode::corrupt)
        << place << ": " << ground.status().message();
    refused += ground ? 0 : 1;
    EXPECT_EQ(fetched_ground(file.substr(0, place), view).status().code(), ErrorCode::corrupt) << place;
  }
  EXPECT_GT(refused, 10);
}

TEST_F(Readers, PassOnTheFailuresOfAFunction) {
  const std::string file = played(0);
  Status outcome;
  const auto read = [&](std::uint64_t offset, std::span<std::byte> out) -> Result<std::size_t> {
    if (!outcome) return outcome;
    std::ranges::copy(part_of(file, {offset, out.size()}), out.begin());
    return out.size();
  };
  const WorldReader reader = *WorldReader::open("pack", file.size(), read);
  outcome = {ErrorCode::io, "no disc"};
  expect_io_error(ground_in(reader.world(), view).status(), "pack: no disc");
  outcome = {};
  EXPECT_EQ(*ground_in(reader.world(), view), ground_on_disk(view));
}

TEST_F(Readers, BytesOfAWorldAreAFileThatHoldsOnlyItsEdits) {
  GeneratedTiles tiles(plan().world, landscape());
  World world = *World::from_source(plan().world, tiles);
  ASSERT_TRUE(world.edit(Edit::carve(Brush::circle({250, 250}, 30))));
  const std::vector<std::byte> bytes = *world_to_bytes(world);
  const std::uint64_t expected = *ground_in(std::move(world), view);

  World again = *world_from_bytes(bytes);
  EXPECT_EQ(*world_to_bytes(again), bytes);
  EXPECT_EQ(*ground_in(std::move(again), view), expected);

  std::ofstream(at("a.ihw"), std::ios::binary)
      .write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
  EXPECT_EQ(ground_on_disk(view), expected);
  EXPECT_LE(verified("a.ihw")->tiles, 25U);
}

}  // namespace
}  // namespace isohull::test
