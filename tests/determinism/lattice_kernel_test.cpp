// The generators' vector kernels against their scalar twins.
#include "kernel_fixture.hpp"
#include "simd/lattice_blocks.hpp"

namespace isohull::test {
namespace {

class LatticeKernels : public KernelTest {
 protected:
  using Values = std::vector<std::int32_t>;
  static constexpr std::size_t room = (block_cells + 2) * (block_cells + widest_register);

  /// Of any size up to `most`, and often that or 0.
  std::int32_t any_value(std::int32_t most) {
    const auto magnitude = static_cast<std::int32_t>(up_to(static_cast<std::uint32_t>(most)) >> up_to(30));
    return pick<std::int32_t>({most, 0, magnitude, magnitude, magnitude}) * pick<std::int32_t>({-1, 1});
  }
  Values any_values(std::int32_t most) {
    Values values(room);
    for (std::int32_t& value : values) value = any_value(most);
    return values;
  }
  std::int32_t below(std::int32_t end) {
    return static_cast<std::int32_t>(up_to(static_cast<std::uint32_t>(end - 1)));
  }

  Lattice any_lattice() {
    const std::size_t columns =
        pick<std::size_t>({2 + up_to(block_cells - 1), 2 + up_to(block_cells - 1), block_cells + 1});
    return {columns, 2 + up_to(block_cells - 1),
            columns % widest_register == 1 && up_to(1) == 0 ? columns : whole_registers(columns)};
  }
  Octave any_octave() {
    const auto word = [&] { return static_cast<std::uint32_t>(random_.next()); };
    const auto pace = [&] { return below(noise_cell / 8 + 1) >> up_to(12); };
    return {word(), word(), below(noise_cell),    below(noise_cell), pace(),
            pace(), word(), below(fixed_one + 1), up_to(1) == 1};
  }
};

TEST_P(LatticeKernels, NoiseOnALattice) {
  for (int round = 0; round < 200; ++round) {
    Octave octave = any_octave();
    const Lattice lattice = any_lattice();
    octave.per_y = below((noise_cell - 1 - octave.y) / int{block_side} + 1);
    const std::uint32_t upper = octave.key + octave.row * Octave::row_key;
    Values expected(room, 7);
    Values found = expected;
    scalar_kernels.add_noise(octave, upper, upper + Octave::row_key, lattice, expected.data());
    tested().add_noise(octave, upper, upper + Octave::row_key, lattice, found.data());
    for (std::size_t row = 0; row < lattice.rows; ++row) {
      for (std::size_t column = 0; column < lattice.columns; ++column) {
        const auto offset = [](std::size_t index) {
          return static_cast<std::int32_t>(index) * lattice_step * fixed_one;
        };
        const std::int32_t right = offset(column);
        const std::int32_t down = offset(row);
        std::int32_t alone = 7;
        scalar_kernels.add_noise_at(octave, &right, &down, 1, &alone);
        const std::size_t index = row * lattice.stride + column;
        ASSERT_TRUE(found[index] == expected[index] && alone == expected[index]) << round;
      }
    }
  }
}

TEST_P(LatticeKernels, NoiseAndCellsAtAnyPlaces) {
  for (int round = 0; round < 60; ++round) {
    const CellPattern pattern{any_octave(), pick<std::int32_t>({0, fixed_one, below(fixed_one)}),
                              static_cast<CellValue>(round % 3)};
    const Values right = any_values(4400 * fixed_one);
    const Values down = any_values(4400 * fixed_one);
    Values expected(room, 7);
    Values found = expected;
    scalar_kernels.add_noise_at(pattern.octave, right.data(), down.data(), room, expected.data());
    tested().add_noise_at(pattern.octave, right.data(), down.data(), room, found.data());
    ASSERT_EQ(found, expected) << round;
    scalar_kernels.find_cells(pattern, right.data(), down.data(), room, expected.data());
    tested().find_cells(pattern, right.data(), down.data(), room, found.data());
    ASSERT_EQ(found, expected) << round;
    ASSERT_LE(std::ranges::max(found), CellPattern::farthest);
  }
}

TEST_P(LatticeKernels, Arithmetic) {
  for (int round = 0; round < 240; ++round) {
    const Arithmetic arithmetic =
        round % 2 == 0 ? Arithmetic::multiply : static_cast<Arithmetic>(round / 2 % 8);
    const int shift = round / 2 % 47;
    const bool is_bits = arithmetic == Arithmetic::both_bits || arithmetic == Arithmetic::either_bits;
    Values a = any_values(largest_value);
    Values b = any_values(arithmetic == Arithmetic::multiply && shift > widest_product_shift
                              ? 1 << widest_product_shift
                              : largest_value);
    for (std::size_t i = 0; i < room && is_bits; ++i)
      std::tie(a[i], b[i]) = std::pair(std::abs(a[i]), std::abs(b[i]));
    const Operand left{round % 5 == 0 ? nullptr : a.data(), a[0]};
    const Operand right{round % 7 == 0 ? nullptr : b.data(), b[0]};
    Values expected(room);
    Values found(room);
    scalar_kernels.combine(arithmetic, left, right, shift, room, expected.data());
    tested().combine(arithmetic, left, right, shift, room, found.data());
    ASSERT_EQ(found, expected) << round;
  }
}

TEST_P(LatticeKernels, ShadingMarkingAndPainting) {
  for (int round = 0; round < 120; ++round) {
    const Lattice lattice = any_lattice();
    Values values = any_values(pick<std::int32_t>({2, 200, largest_value / 2}));
    const std::int32_t lift = pick<std::int32_t>({0, 0, 3, -3, 330, -330});
    for (std::int32_t& value : values) value += lift;
    const std::int32_t level = pick<std::int32_t>({0, -1});
    const auto run = [&](const Kernels& kernels) {
      std::array<BlockBytes, 2> blocks{};
      Values cells(room);
      kernels.shade(values.data(), lattice, blocks[0].data());
      const Marked marked = kernels.mark(values.data(), lattice, level, round % 2 == 0, cells.data());
      blocks[1].fill(9);
      kernels.paint(cells.data(), lattice, 200, blocks[1].data());
      std::vector<std::uint8_t> inside;
      for (std::size_t y = 0; y < (lattice.rows - 1) * lattice_step; ++y) {
        for (std::size_t x = 0; x < (lattice.columns - 1) * lattice_step; ++x) {
          const std::uint8_t painted = blocks[1][y * block_side + x];
          EXPECT_TRUE(painted == 200 ? marked.has_set : marked.has_clear);
          inside.insert(inside.end(), {blocks[0][y * block_side + x], painted});
        }
      }
      return inside;
    };
    ASSERT_TRUE(run(tested()) == run(scalar_kernels)) << round;
  }
}

INSTANTIATE_TEST_SUITE_P(EachIsa, LatticeKernels, each_vector_isa(), name_of_isa);

}  // namespace
}  // namespace isohull::test
