// The kernels that trace, against the scalar reference on random tiles.
#include <array>
#include <cmath>

#include "determinism/kernel_fixture.hpp"

namespace isohull::test {
namespace {

/// A bit plane with a margin of one word, as a survey lays it out.
struct Plane {
  static constexpr std::uint32_t margin = 64;

  Plane(std::uint32_t columns, std::uint32_t rows)
      : width(columns), height(rows), words_per_row((margin + columns + 63) / 64) {
    bits.assign(words_per_row * rows + plane_slack, 0);
  }

  std::vector<Passage> passages(const Kernels& kernels, std::uint32_t first_byte,
                                std::uint32_t end_byte) const {
    std::vector<Passage> listed(2 * 64 * bits.size() + list_slack);
    const CellRows cells{bits.data(), words_per_row, height - 1, 0, first_byte, end_byte - first_byte};
    listed.resize(static_cast<std::size_t>(kernels.list_passages(cells, listed.data()) - listed.data()));
    return listed;
  }
  std::vector<Passage> all_passages() const {
    return passages(scalar_kernels, 0, static_cast<std::uint32_t>(8 * words_per_row));
  }

  std::uint32_t width;
  std::uint32_t height;
  std::size_t words_per_row;
  Buffer<std::uint64_t> bits;
};

Buffer<Passage> with_slack(const std::vector<Passage>& passages) {
  Buffer<Passage> copy;
  copy.assign(passages.size() + list_slack, 0);
  std::ranges::copy(passages, copy.begin());
  return copy;
}

class TileKernel : public KernelTest {
 protected:
  template <class T>
  void expect_same_bits(const std::vector<T>& values) {
    for (std::size_t width = 1; width < 200; ++width) {
      const std::size_t height = width % 10 == 0 ? 200 + up_to(3) : 1 + up_to(8);
      const std::size_t stride = width + up_to(1);
      // Exactly sized, so that AddressSanitizer sees a stray read.
      std::vector<T> samples((height - 1) * stride + width);
      for (T& sample : samples) sample = pick(values);
      const T threshold = values[random_.next() % (values.size() - 1)];
      const auto bits_of = [&](const Kernels& kernels) {
        std::vector<std::uint64_t> bits(4 * height);
        kernels.of<T>().classify(
            {samples.data(), static_cast<std::ptrdiff_t>(stride), width, height, bits.data(), 4}, threshold,
            width % 2 == 0);
        return bits;
      };
      ASSERT_EQ(bits_of(tested()), bits_of(scalar_kernels)) << width;
    }
  }

  /// From solid runs of any length down to noise.
  Plane random_plane() {
    Plane plane(1 + up_to(pick<std::uint32_t>({20, 130, 700})), 2 + up_to(40));
    const std::uint32_t run = pick<std::uint32_t>({1, 6, 300});
    bool is_solid = false;
    for (std::uint32_t y = 0; y < plane.height; ++y) {
      for (std::uint32_t column = Plane::margin; column < Plane::margin + plane.width; ++column) {
        is_solid ^= up_to(run) == 0;
        plane.bits[y * plane.words_per_row + column / 64] |= std::uint64_t{is_solid} << column % 64;
      }
    }
    return plane;
  }

  template <class T>
  void expect_same_exits(const std::vector<T>& values, const std::vector<double>& levels) {
    for (int round = 0; round < 150; ++round) {
      const SolidRule rule{pick(levels), round % 3 == 0};
      const auto samples = scenes::draw<T>(random_.between(1, 70), random_.between(1, 20), [&](int, int) {
        return round % 5 == 0 ? values[up_to(1)] : pick(values);
      });
      // A row of the outside comes first, and another last.
      Plane plane(static_cast<std::uint32_t>(samples.width), static_cast<std::uint32_t>(samples.height + 2));
      for (int y = 0; y < samples.height; ++y) {
        for (int x = 0; x < samples.width; ++x) {
          const auto word =
              static_cast<std::size_t>(y + 1) * plane.words_per_row + 1 + static_cast<std::size_t>(x / 64);
          plane.bits[word] |= std::uint64_t{rule.is_solid(samples.at(x, y))} << x % 64;
        }
      }
      constexpr auto left = static_cast<std::int32_t>(Plane::margin);
      const SampleWindow<T> window{samples.samples.data(),   samples.width,  left,       1,
                                   left + samples.width - 1, samples.height, {128, 384}, rule};
      const std::vector<Passage> listed = plane.all_passages();
      const auto placed_by = [&](const Kernels& kernels) {
        Buffer<Passage> passages = with_slack(listed);
        std::vector<Vertex> exits(passages.size());
        const bool are_midpoints =
            kernels.of<T>().place_exits(window, passages.data(), listed.size(), exits.data());
        exits.resize(listed.size());
        return std::tuple(are_midpoints, exits, std::vector(passages.begin(), passages.end()));
      };
      ASSERT_EQ(placed_by(tested()), placed_by(scalar_kernels)) << round;
    }
  }
};

TEST_P(TileKernel, Classifies) {
  expect_same_bits<std::uint8_t>({0, 1, 127, 128, 254, 255, 77});
  expect_same_bits<std::uint16_t>({0, 255, 256, 32767, 32768, 65535, 77});
  expect_same_bits<float>({0.0F, -0.0F, 1, -1, 1e-40F, HUGE_VALF, -HUGE_VALF, NAN});
}

TEST_P(TileKernel, ListsPassages) {
  std::size_t listed = 0;
  for (int round = 0; round < 300; ++round) {
    const Plane plane = random_plane();
    const auto bytes = static_cast<std::uint32_t>(8 * plane.words_per_row);
    const std::uint32_t first = up_to(8);
    const std::uint32_t end = bytes - up_to(7);
    const std::vector<Passage> expected = plane.passages(scalar_kernels, first, end);
    ASSERT_EQ(plane.passages(tested(), first, end), expected) << round;
    listed += expected.size();
  }
  EXPECT_GT(listed, 100'000U);
}

TEST_P(TileKernel, PlacesExits) {
  std::vector<std::uint8_t> bytes{0, 255};
  for (int value = 1; value < 255; ++value) bytes.push_back(static_cast<std::uint8_t>(value));
  expect_same_exits(bytes, {127.5, 127, 0.5, 254.5, 100.1, 77 + 1 / 256.0});
  expect_same_exits<std::uint16_t>({0, 65535, 1, 32767, 32768, 50000, 777}, {32767.5, 32768, 1000.3});
  expect_same_exits<float>({-1, 1, 0.0F, -0.0F, 1e-40F, 3e38F, -3e38F, 0.3F, HUGE_VALF, -HUGE_VALF, NAN},
                           {0, 0.1});
}

TEST_P(TileKernel, LinksSideways) {
  for (int round = 0; round < 100; ++round) {
    const std::vector<Passage> listed = random_plane().all_passages();
    const Buffer<Passage> passages = with_slack(listed);
    const auto linked_by = [&](const Kernels& kernels) {
      std::array<std::vector<std::uint32_t>, 5> lists;
      for (std::vector<std::uint32_t>& list : lists) list.resize(passages.size());
      UprightMoves ends{lists[0].data(), lists[1].data(), lists[2].data(), lists[3].data()};
      kernels.link_sideways(passages.data(), listed.size(), lists[4].data(), ends);
      const std::array list_ends{ends.leaving_down, ends.entering_down, ends.leaving_up, ends.entering_up,
                                 lists[4].data() + listed.size()};
      for (std::size_t i = 0; i < lists.size(); ++i) {
        lists[i].resize(static_cast<std::size_t>(list_ends[i] - lists[i].data()));
      }
      return lists;
    };
    ASSERT_EQ(linked_by(tested()), linked_by(scalar_kernels)) << round;
  }
}

TEST_P(TileKernel, ListsNonzeroBytes) {
  for (std::uint32_t size = 0; size < 300; ++size) {
    Buffer<std::uint8_t> bytes;
    for (std::uint32_t i = 0; i < size + 64; ++i) bytes.push_back(pick<std::uint8_t>({0, 0, 0, 1, 3, 128}));
    std::vector<std::uint32_t> expected;
    for (std::uint32_t i = 0; i < size; ++i) {
      if (bytes[i] != 0) expected.push_back(i);
    }
    std::vector<std::uint32_t> listed(size + list_slack);
    listed.resize(
        static_cast<std::size_t>(tested().list_nonzero(bytes.data(), size, listed.data()) - listed.data()));
    ASSERT_EQ(listed, expected) << size;
  }
}

INSTANTIATE_TEST_SUITE_P(Each, TileKernel, each_vector_isa(), name_of_isa);

}  // namespace
}  // namespace isohull::test
