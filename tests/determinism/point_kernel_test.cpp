// The kernels that scan vertices, against the scalar reference, on inputs at the edge of their arithmetic.
#include <cmath>
#include <set>

#include "determinism/kernel_fixture.hpp"

namespace isohull::test {
namespace {

double exact_distance(Vertex from, Vertex to, Vertex point) {
  const Segment chord(from, to);
  return std::sqrt(static_cast<double>(chord.remoteness(point)) / static_cast<double>(chord.scale()));
}

class PointKernel : public KernelTest {
 protected:
  /// A coarse lattice, for exact ties, nudged by a unit or so, for near ones.
  Buffer<Vertex> tricky_points() {
    const int spacing = 1 << random_.between(0, 27);
    const int nudge = random_.between(0, 2);
    const auto coordinate = [&] { return random_.between(0, 7) * spacing + random_.between(0, nudge); };
    Buffer<Vertex> points;
    for (int i = random_.between(3, 70); i > 0; --i) points.push_back({coordinate(), coordinate()});
    if (random_.between(0, 5) == 0) points.back() = points[0];
    return points;
  }

  /// Steps of up to a pixel along each axis, as traced points take, in straight runs of any length.
  Buffer<Vertex> wandering_points() {
    const int grain = pick<int>({1, 128, 256});
    const int steps_per_turn = pick<int>({1, 5, 80});
    const auto any_step = [&] {
      return grain * random_.between(-units_per_pixel / grain, units_per_pixel / grain);
    };
    Buffer<Vertex> points;
    points.push_back({1 << 20, 1 << 29});
    Vertex step{grain, 0};
    for (std::uint32_t left = 2 + up_to(pick<std::uint32_t>({20, 300, longest_scan - 2})); left > 0; --left) {
      if (random_.between(1, steps_per_turn) == 1) step = {any_step(), any_step()};
      points.push_back(points.back() + step);
    }
    return points;
  }

  /// The tolerance is as near to the farthest point's distance as it can be, on either side.
  void expect_same_deviation(const Buffer<Vertex>& points, bool has_long_edges) {
    const TracedPoints traced{points.data(), has_long_edges};
    const Span span{0, static_cast<std::uint32_t>(points.size() - 1)};
    const Vertex from = points[0];
    const Vertex to = points[span.last];
    const std::uint32_t farthest = scalar_kernels.farthest_from_chord(traced, 1, span.last, from, to);
    ASSERT_EQ(tested().farthest_from_chord(traced, 1, span.last, from, to), farthest);

    const double depth = exact_distance(from, to, points[farthest]);
    const auto below = static_cast<std::int64_t>(depth);
    for (const std::int64_t tolerance : {always_split, below, below + 1}) {
      Deviation found{};
      Deviation expected{};
      tested().measure_spans(traced, &span, 1, tolerance, &found);
      scalar_kernels.measure_spans(traced, &span, 1, tolerance, &expected);
      ASSERT_EQ(found.strays, expected.strays) << tolerance;
      ASSERT_TRUE(found.strays ? found.farthest == farthest
                               : found.farthest > 0 && found.farthest < span.last);
      ASSERT_GE(found.depth, depth);
      ASSERT_LE(found.depth, depth + 1 + (depth + distance(from, to)) / 1000);
    }
  }
};

TEST_P(PointKernel, MeasuresSpansOfAnyPoints) {
  for (int round = 0; round < 20'000; ++round) {
    ASSERT_NO_FATAL_FAILURE(expect_same_deviation(tricky_points(), true)) << round;
  }
}

TEST_P(PointKernel, MeasuresSpansOfTracedPoints) {
  for (int round = 0; round < 1500; ++round) {
    ASSERT_NO_FATAL_FAILURE(expect_same_deviation(wandering_points(), false)) << round;
  }
}

TEST_P(PointKernel, FindsExtremes) {
  for (int round = 0; round < 20'000; ++round) {
    const Buffer<Vertex> points = tricky_points();
    const Span span{0, static_cast<std::uint32_t>(points.size() - 1)};
    ASSERT_EQ(tested().outermost(points.data(), span), scalar_kernels.outermost(points.data(), span))
        << round;
    const Box box = tested().bounds(points.data(), points.size());
    const Box expected_box = scalar_kernels.bounds(points.data(), points.size());
    ASSERT_TRUE(box.low == expected_box.low && box.high == expected_box.high) << round;
  }
}

TEST_P(PointKernel, FindsEverySuspectAndFewOthers) {
  std::size_t in_reach = 0;
  for (int round = 0; round < 4000; ++round) {
    const Buffer<Vertex> points = round % 4 == 0 ? wandering_points() : tricky_points();
    const auto count = static_cast<std::uint32_t>(points.size());
    const Vertex from = points[up_to(count - 1)];
    const Vertex to = points[up_to(count - 1)];
    const auto reach =
        static_cast<std::uint32_t>(exact_distance(from, to, points[up_to(count - 1)])) + up_to(1);
    const Probe probe{from, to, up_to(2), count - up_to(1), reach, 7};
    const auto found_by = [&](const Kernels& kernels) {
      std::vector<Suspect> suspects(count);
      const Suspect* end = kernels.find_suspects(points.data(), &probe, 1, suspects.data());
      std::multiset<std::uint64_t> keys;
      for (const Suspect& suspect : std::span<const Suspect>(suspects.data(), end)) {
        EXPECT_TRUE(suspect.chord == probe.chord && suspect.vertex != from && suspect.vertex != to);
        EXPECT_LE(exact_distance(from, to, suspect.vertex), 1.5 * (reach + 1) + distance(from, to) / 1000);
        keys.insert(scan_key(suspect.vertex));
      }
      return keys;
    };
    const std::multiset<std::uint64_t> expected = found_by(scalar_kernels);
    ASSERT_TRUE(std::ranges::includes(found_by(tested()), expected)) << round;
    in_reach += expected.size();
  }
  EXPECT_GT(in_reach, 10'000U);
}

INSTANTIATE_TEST_SUITE_P(Each, PointKernel, each_vector_isa(), name_of_isa);

}  // namespace
}  // namespace isohull::test
