// The cases of tests/portable/pins.txt, which the bindings and the build for Windows check too.
#include <fstream>

#include "determinism/engines.hpp"

namespace isohull::test {
namespace {

std::ifstream open_portable(const std::string& name) {
  return std::ifstream(ISOHULL_SOURCE_DIR "/tests/portable/" + name, std::ios::binary);
}

std::uint64_t portable_pin(const std::string& name) {
  constexpr int hexadecimal = 16;
  std::ifstream pins = open_portable("pins.txt");
  for (std::string line; std::getline(pins, line);) {
    if (line.starts_with(name + " ")) return std::stoull(line.substr(name.size()), nullptr, hexadecimal);
  }
  throw std::runtime_error("there is no pin named " + name);
}

scenes::Bitmap portable_field() {
  scenes::Bitmap field(301, 203);
  const auto size = static_cast<std::streamsize>(field.samples.size());
  std::ifstream file = open_portable("field.pgm");
  file.seekg(-size, std::ios::end).read(reinterpret_cast<char*>(field.samples.data()), size);
  return field;
}

std::vector<Edit> portable_edits() {
  std::vector<Edit> edits;
  std::ifstream file = open_portable("edits.jsonl");
  for (std::string line; std::getline(file, line);) {
    const auto number = [&](const std::string& key) {
      return std::stod(line.substr(line.find(key) + key.size()));
    };
    const Result<Brush> brush = Brush::circle({number(R"("x":)"), number(R"("y":)")}, number(R"("radius":)"));
    edits.push_back(line.find("fill") == std::string::npos ? Edit::carve(brush) : Edit::fill(brush));
  }
  return edits;
}

template <class MakeGeometry>
void expect_pin(const std::string& name, const MakeGeometry& make) {
  EveryEngine engines;
  for (const EngineOptions& options : engines.options()) {
    Engine engine(options);
    EXPECT_EQ(make(engine).hash(), portable_pin(name)) << name;
  }
}

void expect_baked_pin(const std::string& name, const Options& options) {
  const scenes::Bitmap field = portable_field();
  expect_pin(name, [&](Engine& engine) {
    Geometry geometry;
    engine.bake(field.field(), options, geometry).throw_if_failed();
    return geometry;
  });
}

TEST(PortablePins, Bakes) {
  expect_baked_pin("whole", {.emit = Emit::contours | Emit::hulls | Emit::polygons | Emit::chains,
                             .pixels_per_meter = 32});
  expect_baked_pin("per_tile", {.per_tile = true, .tile = 64, .pixels_per_meter = 32});
  expect_baked_pin(
      "styled", {.emit = Emit::contours | Emit::polygons | Emit::triangles, .outline = OutlineStyle::sharp});
}

TEST(PortablePins, Replay) {
  const scenes::Bitmap field = portable_field();
  const std::vector<Edit> edits = portable_edits();
  expect_pin("replay", [&](Engine& engine) {
    World world = *World::from_field(field.field(), {.tile = 64, .pixels_per_meter = 32});
    Changes changes;
    for (const Edit& edit : edits) {
      world.edit(edit).status().throw_if_failed();
      world.commit(engine, changes).throw_if_failed();
    }
    return world.geometry();
  });
}

TEST(PortablePins, GeneratedRegion) {
  const WorldOptions options{.bounds = {0, 0, 4096, 2048}, .shapes = {.pixels_per_meter = 32}};
  NoiseOptions noise = *noise_preset("mixed", options.bounds.height);
  noise.seed = 7;
  GeneratedTiles tiles(options, *noise_generator(noise));
  expect_pin("generated", [&](Engine& engine) {
    World world = *World::from_source(options, tiles);
    Changes changes;
    world.load({1024, 384, 768, 640}).throw_if_failed();
    world.commit(engine, changes).throw_if_failed();
    return world.geometry();
  });
}

}  // namespace
}  // namespace isohull::test
