#include "worlds.hpp"

namespace isohull::test {
namespace {

using Making = Worlds;

scenes::Bitmap filled(const Generator& generator, int width, int height) {
  scenes::Bitmap bitmap(width, height);
  std::vector<std::uint8_t> materials(bitmap.samples.size());
  EXPECT_TRUE(generator.fill({0, 0, width, height}, bitmap.samples, materials));
  return bitmap;
}

TEST_F(Making, AWorldHoldsThePerTileBakeOfItsSamples) {
  const scenes::Bitmap samples = filled(landscape(), 701, 555);
  for (Options options : std::vector<Options>{
           {},
           {.tile = 7, .pixels_per_meter = 32, .max_chain_vertices = 3},
           {.level = 90, .invert = true, .min_area = 300, .emit = Emit::polygons, .tile = 64},
           {.epsilon = 0, .emit = Emit::chains, .tile = 300}}) {
    generated("world", {{{0, 0, 701, 555}, options}});
    options.per_tile = true;
    const Geometry expected = baked(samples.field(), options);
    const WorldFile file = *WorldFile::open(at("world"));
    EXPECT_TRUE(to_json(*file.shapes(engine_, {0, 0, 701, 555})) == to_json(expected)) << options.tile;
    EXPECT_TRUE(samples_of(*file.image({0, 0, 701, 555})).samples == samples.samples);
    const WorldSummary summary = *file.verify(engine_);
    EXPECT_EQ(summary.hash, expected.hash());
    EXPECT_EQ(summary.polygons + summary.chains, expected.polygons().size() + expected.chains().size());
    EXPECT_EQ(summary.dropped.area, expected.dropped().area);
    EXPECT_EQ(summary.stale_tiles, 0U);
  }
  const scenes::Bitmap sparse = samples_of(*WorldFile::open(at("world"))->image({5, 250, 690, 300}, 7));
  EXPECT_EQ(sparse.samples,
            scenes::draw(99, 43, [&](int x, int y) { return samples.at(5 + 7 * x, 250 + 7 * y); }).samples);
}

TEST_F(Making, ThreadsAndInstructionSetsGiveTheSameBytes) {
  const ThreadAllowance allowance(8);
  const std::string expected = generated("world", small_plan(600, 600));
  for (const Isa isa : available_isas()) {
    const int threads = isa == Isa::scalar ? 1 : 8;
    engine_ = Engine({.threads = threads, .isa = isa});
    EXPECT_TRUE(generated("world", small_plan(600, 600), landscape(5, isa)) == expected) << name(isa);
    EXPECT_EQ(engine_.report().isa, isa);
  }
}

TEST_F(Making, APlanCanBeCheckedBeforehand) {
  WorldPlan plan = small_plan(600, 600);
  EXPECT_TRUE(validate_plan(plan));
  plan.shard = {2, 2};
  EXPECT_TRUE(fails_with(validate_plan(plan), ErrorCode::invalid_argument, "shard"));
}

TEST_F(Making, MergedShardsAreTheSameBytes) {
  WorldPlan plan = small_plan();
  plan.region = {300, 100, 700, 420};
  const std::string expected = generated("whole", plan);
  for (const int count : {1, 3, 11}) {  // The region has 9 pages, so some of 11 shards are empty.
    std::vector<fs::path> shards;
    for (int index = count - 1; index >= 0; --index) {
      plan.shard = {index, count};
      generated(shards.emplace_back(at(std::to_string(index))).filename(), plan);
    }
    ASSERT_TRUE(merge_worlds(engine_, at("merged"), shards));
    EXPECT_TRUE(content_of(at("merged")) == expected) << count;
  }
}

TEST_F(Making, MergeRefusesMissingDuplicateAndMismatchedShards) {
  WorldPlan plan = small_plan(300, 100);
  plan.shard = {0, 2};
  generated("first", plan);
  plan.shard = {1, 2};
  generated("seed", plan, landscape(6));
  plan.world.shapes.epsilon = 2;
  generated("options", plan);
  for (const auto& [shards, words] : std::vector<std::pair<std::vector<fs::path>, const char*>>{
           {{at("first")}, "shard 1/2 is missing"},
           {{at("first"), at("first")}, "duplicate"},
           {{at("first"), at("seed")}, "seed or generator"},
           {{at("first"), at("options")}, "bake options"}}) {
    EXPECT_TRUE(fails_with(merge_worlds(engine_, at("merged"), shards), ErrorCode::invalid_argument, words));
  }
  EXPECT_EQ(file_count(), 3);
}

TEST_F(Making, ARegionHasTheTilesOfTheWholeWorld) {
  WorldPlan plan{{{-256, -64, 900, 700}, {.tile = 32, .pixels_per_meter = 32}}};
  generated("whole", plan);
  plan.region = {-100, 130, 333, 257};
  generated("part", plan);
  const WorldFile whole = *WorldFile::open(at("whole"));
  const WorldFile part = *WorldFile::open(at("part"));
  const Geometry expected = *whole.shapes(engine_, *plan.region);
  EXPECT_GT(expected.chains().size(), 30U);
  EXPECT_EQ(part.verify(engine_)->hash, expected.hash());  // It covers only what is stored, and ghosts too.
  EXPECT_EQ(part.shapes(engine_, plan.world.bounds)->hash(), whole.verify(engine_)->hash);
}

TEST_F(Making, AStoppedRunGoesOnToTheSameBytes) {
  const WorldPlan plan = small_plan(2300, 1000);
  const std::string expected = generated("whole", plan);
  Progress first;
  const auto run_until = [&](std::uint64_t pages, const Generator& generator) {
    Cancellation cancellation;
    const auto watch = [&](const Progress& progress) {
      if (progress.done == progress.resumed) first = progress;
      if (progress.done == pages) cancellation.request();
    };
    Engine serial({.threads = 1});
    return generate_world(serial, at("world"), plan, generator, {watch, &cancellation});
  };
  EXPECT_EQ(run_until(17, landscape(6)).code(), ErrorCode::cancelled);
  EXPECT_EQ(run_until(18, landscape()).code(), ErrorCode::cancelled);
  EXPECT_EQ(first.resumed, 0U) << "the partial file was of another seed";
  EXPECT_FALSE(fs::exists(at("world")));
  EXPECT_TRUE(fails_with(verified("world.partial").status(), ErrorCode::corrupt, "unfinished"));
  std::ofstream(partial_path(at("world")), std::ios::app) << "half a block";
  ASSERT_TRUE(run_until(99, landscape()));
  EXPECT_EQ(first.resumed, 16U);
  EXPECT_TRUE(content_of(at("world")) == expected);
  EXPECT_EQ(file_count(), 2);
}

TEST_F(Making, AUsersGeneratorBringsMaterialsAndItsOwnFailures) {
  Generator stripes{
      "stripes 1", [](Rect area, std::span<std::uint8_t> samples, std::span<std::uint8_t> materials) {
        for (std::size_t i = 0; i < samples.size(); ++i) {
          samples[i] = area.y + static_cast<int>(i) / area.width > 40 ? 255 : 0;
          materials[i] = static_cast<std::uint8_t>((area.x + static_cast<int>(i) % area.width) / 10);
        }
        return area.x < 128 ? Status() : Status(ErrorCode::io, "the server is down");
      }};
  const std::string before =
      generated("world", {{{0, 0, 100, 100}, {.tile = 16}}, Rect{0, 0, 50, 100}}, stripes);
  WorldFile file = *WorldFile::open(at("world"));
  EXPECT_EQ(file.read({1, 4})->material(5, 0), 2);
  EXPECT_TRUE(fails_with(file.read({5, 4}).status(), ErrorCode::unsupported, "stripes 1"));
  EXPECT_EQ(WorldFile::open(at("world"), Access::read, stripes)->read({5, 4})->material(0, 0), 8);
  EXPECT_TRUE(fails_with(verified("world", landscape()).status(), ErrorCode::invalid_argument, "stripes 1"));
  EXPECT_TRUE(
      fails_with(generate_world(engine_, at("world"), {{{0, 0, 200, 9}}}, stripes), ErrorCode::io, "server"));
  EXPECT_TRUE(content_of(at("world")) == before);
  EXPECT_EQ(file_count(), 1);
}

TEST_F(Making, UniformRegionsCostAlmostNothing) {
  const Generator flat = *noise_generator({.surface = 9000, .hill_height = 0, .caves = 0, .islands = 0});
  EXPECT_LT(generated("sky", {{{0, 0, 8192, 8192}}}, flat).size(), 400U);
  ASSERT_TRUE(WorldFile::create(at("vast"), {{0, 0, 4'000'000, 4'000'000}}, flat));
  EXPECT_LT(fs::file_size(at("vast")), 400U);
}

TEST_F(Making, AnImageStreamsToTheSameShapes) {
  const scenes::Bitmap caves = filled(landscape(), 530, 600);
  std::string deep = "P5 530 600 65535\n";
  for (const std::uint8_t sample : caves.samples) deep.append(2, static_cast<char>(sample));
  for (const fs::path& path : {source_path("assets/island.png"), folder_.put("deep.pgm", deep)}) {
    const Image image = *read_image(path);
    const Options options{.per_tile = true, .tile = 4};
    const BakedImage read = *bake_world(engine_, at("world"), path, {}, options);
    EXPECT_TRUE(read.channel == image.channel() && read.level == image.level() && read.has_solid &&
                read.has_empty);
    EXPECT_EQ(verified("world")->hash, baked(image.field(), options).hash());
  }
  folder_.put("cut.pgm", deep.substr(0, 600'000));
  EXPECT_TRUE(fails_with(bake_world(engine_, at("world"), at("cut.pgm")).status(), ErrorCode::corrupt,
                         "cut.pgm: the file is truncated"));
  EXPECT_EQ(verified("world")->hash, baked(caves.field(), {.per_tile = true, .tile = 4}).hash());
}

}  // namespace
}  // namespace isohull::test
