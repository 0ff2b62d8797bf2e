// What the tests of world files share.
#pragma once

#include "isohull/world_file.hpp"
#include "support/baking.hpp"
#include "support/files.hpp"

namespace isohull::test {

namespace fs = std::filesystem;

class Worlds : public testing::Test {
 protected:
  /// Tiles of 4 px make pages of 256 px, so that a small world has many.
  static WorldPlan small_plan(int width = 1100, int height = 900) {
    return {{{0, 0, width, height}, {.tile = 4}}};
  }
  static Generator landscape(std::uint64_t seed = 5, Isa isa = Isa::automatic) {
    return *noise_generator(
        {.seed = seed, .surface = 200, .hill_height = 90, .hill_size = 400, .caves = 30, .cave_size = 300},
        isa);
  }

  fs::path at(const std::string& name) const { return folder_.path() / name; }

  /// Gives the file's bytes.
  std::string generated(const std::string& name, const WorldPlan& plan,
                        const Generator& generator = landscape()) {
    const Status status = generate_world(engine_, at(name), plan, generator);
    EXPECT_TRUE(status) << status.message();
    return content_of(at(name));
  }

  Result<WorldSummary> verified(const std::string& name, const Generator& generator = {}) {
    const Result<WorldFile> file = WorldFile::open(at(name), Access::read, generator);
    return file ? file->verify(engine_) : file.status();
  }

  std::ptrdiff_t file_count() const { return std::distance(fs::directory_iterator(folder_.path()), {}); }

  TemporaryFolder folder_;
  Engine engine_;
};

}  // namespace isohull::test
