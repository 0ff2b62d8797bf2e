// The kernels that choose and check diagonals, against the scalar reference.
#include "determinism/kernel_fixture.hpp"

namespace isohull::test {
namespace {

class DiagonalKernel : public KernelTest {
 protected:
  /// Points of a coarse lattice, for exact ties, nudged for near ones. The last is also before the first.
  Buffer<Vertex> wrapped_ring() {
    spacing_ = random_.between(0, 3) == 0 ? widest_for_diagonals / 8 : 1 << random_.between(0, 21);
    const int nudge = random_.between(0, 1);
    const int corner = pick<int>({0, 1 << 29});
    const auto coordinate = [&] {
      return corner + random_.between(0, 7) * spacing_ + random_.between(0, nudge);
    };
    Buffer<Vertex> points;
    for (int count = random_.between(5, 24); count > 0; --count)
      points.push_back({coordinate(), coordinate()});
    points[0] = points[points.size() - 2];
    points.back() = points[1];
    return points;
  }
  double some_length() { return spacing_ * pick<double>({0, 0, 0.1, 0.5, 1}); }

  int spacing_ = 1;
};

TEST_P(DiagonalKernel, GivesTheDiagonalsInOrder) {
  int found = 0;
  for (int round = 0; round < 3000; ++round) {
    const Buffer<Vertex> points = wrapped_ring();
    const auto size = static_cast<std::uint32_t>(points.size() - 2);
    DiagonalSearch search{&points[1], size, up_to(size - 1), up_to(3), some_length(), some_length()};
    while (search.above != no_diagonal) {
      const DiagonalKey expected = scalar_kernels.cheapest_diagonal(search);
      ASSERT_EQ(tested().cheapest_diagonal(search), expected) << round;
      search.above = expected;
      found += expected != no_diagonal ? 1 : 0;
    }
  }
  EXPECT_GT(found, 3000);
}

TEST_P(DiagonalKernel, FindsWhatIsInTheWay) {
  int clear = 0;
  constexpr int rounds = 20'000;
  for (int round = 0; round < rounds; ++round) {
    const Buffer<Vertex> points = wrapped_ring();
    const auto last = static_cast<std::uint32_t>(points.size() - 1);
    const EdgeList edges{&points[0], &points[1], up_to(last)};
    const Vertex from = points[up_to(last)];
    const Vertex to = points[up_to(last)];
    const double clearance = some_length();
    const bool expected = scalar_kernels.is_clear(edges, from, to, clearance);
    ASSERT_EQ(tested().is_clear(edges, from, to, clearance), expected) << round;
    clear += expected ? 1 : 0;
  }
  EXPECT_GT(std::min(clear, rounds - clear), rounds / 5);
}

TEST_P(DiagonalKernel, GrowsADiscToTheSamePoints) {
  constexpr int rounds = 5000;
  constexpr std::uint32_t longest_direction = 4000;
  int ties = 0;
  for (int round = 0; round < rounds; ++round) {
    const Buffer<Vertex> points = wrapped_ring();
    const auto size = static_cast<std::uint32_t>(points.size());
    const std::uint32_t gap = up_to(size);
    const std::array runs{Span{up_to(gap), gap}, Span{gap, gap}, Span{gap + up_to(size - gap), size}};
    const auto some_step = [&] {
      return static_cast<std::int32_t>(up_to(2 * longest_direction) - longest_direction);
    };
    const GrowingDisc disc{points[up_to(size - 1)], {some_step(), some_step()}};
    const DiscTouches expected = scalar_kernels.grow_disc(disc, points.data(), runs.data(), runs.size());
    const DiscTouches found = tested().grow_disc(disc, points.data(), runs.data(), runs.size());
    ASSERT_EQ(found.first, expected.first) << round;
    ASSERT_EQ(found.second, expected.second) << round;
    if (expected.first == expected.second) {
      ++ties;
    } else {
      ASSERT_EQ(found.point, expected.point) << round;
    }
  }
  EXPECT_GT(std::min(ties, rounds - ties), rounds / 100);
}

INSTANTIATE_TEST_SUITE_P(Each, DiagonalKernel, each_vector_isa(), name_of_isa);

}  // namespace
}  // namespace isohull::test
