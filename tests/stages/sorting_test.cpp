// The sort of the WebAssembly module, and the text of a place, which both stand in for the standard library.
#include "geometry/sorting.hpp"

#include <gtest/gtest.h>

#include <random>
#include <string>
#include <vector>

#include "points/crossings.hpp"

namespace isohull::detail {
namespace {

TEST(MergeSort, GivesTheOrderOfAStableSort) {
  using Item = std::pair<std::uint64_t, std::string>;
  const auto by_number = [](const Item& a, const Item& b) { return a.first < b.first; };
  std::mt19937 random(7);  // NOLINT(*-msc*,*-random-generator-seed)
  Buffer<std::byte> room;
  for (std::size_t count = 0; count < 200; ++count) {
    std::vector<Item> items;
    items.reserve(count);
    for (std::size_t index = 0; index < count; ++index)
      items.emplace_back(random() % (count / 3 + 1), "long enough to own memory " + std::to_string(index));
    std::vector<Item> expected = items;
    std::ranges::stable_sort(expected, by_number);
    merge_sort(items.data(), items.data() + count, by_number, room);
    ASSERT_EQ(items, expected) << count;
  }
}

TEST(TextOfAPlace, HasUpToTwelveDigits) {
  EXPECT_EQ(to_text(Point{0, -20}), "(0, -20)");
  EXPECT_EQ(to_text(Point{1.5, -0.001}), "(1.5, -0.001)");
  EXPECT_EQ(to_text(Point{0.1 + 0.2, 2.0 / 3}), "(0.3, 0.666666666667)");
  EXPECT_EQ(to_text(Point{0.99999999999999, 4194304.00390625}), "(1, 4194304.00391)");
  EXPECT_EQ(to_text(Point{1e-300, 1.25e100}), "(1e-300, 125e98)");
}

}  // namespace
}  // namespace isohull::detail
