// Saving to a disk that fails. The linker sends the library's calls of fsync here.
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

#include "store/worlds.hpp"

namespace {

struct Disk {
  /// How many calls succeed before one fails. If it is negative, none does.
  int calls_until_failure = -1;
  off_t durable_length = 0;
} disk;

}  // namespace

/// Like Linux, it throws away what it failed to write, and reports that only once.
// NOLINTNEXTLINE(bugprone-reserved-identifier): the linker chooses the name.
extern "C" int __wrap_fsync(int descriptor) {
  struct stat file {};
  if (fstat(descriptor, &file) != 0 || !S_ISREG(file.st_mode)) return 0;
  const bool fails = disk.calls_until_failure == 0;
  --disk.calls_until_failure;
  if (!fails) {
    disk.durable_length = file.st_size;
    return 0;
  }
  EXPECT_EQ(ftruncate(descriptor, std::min(disk.durable_length, file.st_size)), 0);
  EXPECT_EQ(ftruncate(descriptor, file.st_size), 0);
  errno = EIO;
  return -1;
}

namespace isohull::test {
namespace {

class FailingDisk : public Worlds {
 protected:
  FailingDisk() { disk = {}; }
};

TEST_F(FailingDisk, ARetriedSaveIsWhole) {
  const Tile first = *Tile::from_samples(16, scenes::noise(16, 1).samples);
  const Tile second = *Tile::from_samples(16, scenes::noise(16, 2).samples);
  for (const int successes : {0, 1}) {
    const std::string name = "world" + std::to_string(successes);
    WorldFile file = *WorldFile::create(at(name), {{0, 0, 64, 64}, {.tile = 16}});
    ASSERT_TRUE(file.write({1, 1}, first) && file.flush() && file.write({1, 1}, second));
    disk.calls_until_failure = successes;
    EXPECT_TRUE(fails_with(file.flush(), ErrorCode::io, "Input/output error"));
    EXPECT_EQ(file.read({1, 1})->encode(), second.encode());
    ASSERT_TRUE(file.flush());
    EXPECT_EQ(WorldFile::open(at(name))->read({1, 1})->encode(), second.encode());
    EXPECT_TRUE(verified(name));
  }
}

TEST_F(FailingDisk, AGeneratedWorldIsNotResumedFromLostBlocks) {
  const std::string expected = generated("whole", small_plan());
  for (const int successes : {0, 1}) {
    disk = {.calls_until_failure = successes};
    EXPECT_EQ(generate_world(engine_, at("world"), small_plan(), landscape()).code(), ErrorCode::io);
    EXPECT_TRUE(generated("world", small_plan()) == expected);
  }
}

TEST_F(FailingDisk, AnOutputReplacesTheOldFileOnlyOnceItIsOnTheDisk) {
  folder_.put("out", "precious");
  disk.calls_until_failure = 0;
  EXPECT_TRUE(fails_with(write_file(at("out"), "new"), ErrorCode::io, "Input/output error"));
  EXPECT_EQ(content_of(at("out")), "precious");
  EXPECT_EQ(file_count(), 1);
}

}  // namespace
}  // namespace isohull::test
