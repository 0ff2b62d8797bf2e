// Each vector kernel against the scalar reference, on inputs made to sit at the edge of its arithmetic.
#include <array>
#include <cmath>

#include "simd/kernels.hpp"
#include "support/baking.hpp"

namespace isohull::test {
namespace {

class Kernel : public testing::TestWithParam<Isa> {
 protected:
  const Kernels& tested() const { return *find_kernels(GetParam()); }

  template <class T, class Function>
  void expect_same_bits(Function Kernels::*classify, const std::vector<T>& values) {
    for (std::size_t width = 1; width < 200; ++width) {
      std::vector<T> samples(2 * width);  // Exactly sized, so that AddressSanitizer sees a stray read.
      for (T& sample : samples) sample = values[random_.next() % values.size()];
      const T threshold = values[random_.next() % (values.size() - 1)];
      const auto bits_of = [&](const Kernels& kernels) {
        std::array<std::uint64_t, 8> bits{};
        (kernels.*classify)({samples.data(), static_cast<std::ptrdiff_t>(width), width, 2, bits.data(), 4},
                            threshold, width % 2 == 0);
        return bits;
      };
      ASSERT_EQ(bits_of(tested()), bits_of(scalar_kernels)) << width;
    }
  }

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

  scenes::Random random_{40};
};

TEST_P(Kernel, Classifies) {
  expect_same_bits<std::uint8_t>(&Kernels::classify_uint8, {0, 1, 127, 128, 254, 255, 77});
  expect_same_bits<std::uint16_t>(&Kernels::classify_uint16, {0, 255, 256, 32767, 32768, 65535, 77});
  expect_same_bits<float>(&Kernels::classify_float, {0.0F, -0.0F, 1, -1, 1e-40F, HUGE_VALF, -HUGE_VALF, NAN});
}

TEST_P(Kernel, ScansPoints) {
  for (int round = 0; round < 20'000; ++round) {
    const Buffer<Vertex> points = tricky_points();
    const Span span{0, static_cast<std::uint32_t>(points.size() - 1)};
    Farthest found{};
    Farthest expected{};
    tested().farthest_in_spans(points.data(), &span, 1, &found);
    scalar_kernels.farthest_in_spans(points.data(), &span, 1, &expected);
    ASSERT_EQ(found.index, expected.index) << round;
    const double allowed =
        expected.remoteness < exact_remoteness ? 0 : expected.remoteness * remoteness_error;
    ASSERT_NEAR(found.remoteness, expected.remoteness, allowed) << round;
    ASSERT_EQ(tested().outermost(points.data(), span), scalar_kernels.outermost(points.data(), span))
        << round;
    const Box box = tested().bounds(points.data(), points.size());
    const Box expected_box = scalar_kernels.bounds(points.data(), points.size());
    ASSERT_TRUE(box.low == expected_box.low && box.high == expected_box.high) << round;
  }
}

std::vector<Isa> vector_isas() {
  std::vector<Isa> isas = available_isas();
  std::erase(isas, Isa::scalar);
  return isas;
}

INSTANTIATE_TEST_SUITE_P(Each, Kernel, testing::ValuesIn(vector_isas()),
                         [](const auto& isa) { return std::string(name(isa.param)); });

}  // namespace
}  // namespace isohull::test
