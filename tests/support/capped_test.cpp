// The caps must be able to fail, or the tests of cost would check nothing.
#include "support/capped.hpp"

#include <new>

namespace isohull::test {
namespace {

bool can_allocate(std::size_t megabytes) {
  constexpr std::size_t megabyte = 1 << 20;
  void* volatile block = ::operator new(megabytes* megabyte, std::nothrow);
  const bool was_given = block != nullptr;
  ::operator delete(block);
  return was_given;
}

TEST(Caps, LimitMemory) {
  EXPECT_TRUE(runs_within({.megabytes = 64}, [] {
    EXPECT_TRUE(can_allocate(32));
    EXPECT_NE(can_allocate(512), capping::caps_memory);
  }));
}

TEST(Caps, LimitTime) {
  if (capping::slowdown > 1) GTEST_SKIP() << "this build's caps on time are too long to wait for";
  EXPECT_FALSE(runs_within({.cpu_seconds = 1}, [] {
    while (getpid() > 0) {
    }
  }));
}

TEST(Caps, PassOnTheFailuresOfTheChild) {
  EXPECT_FALSE(runs_within({}, [] { ADD_FAILURE() << "This failure is expected."; }));
}

}  // namespace
}  // namespace isohull::test
