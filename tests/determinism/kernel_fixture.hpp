// Runs a test once for each vector instruction set, to compare its kernels with the scalar reference.
#pragma once

#include "simd/kernels.hpp"
#include "support/baking.hpp"

namespace isohull::test {

using namespace detail;

class KernelTest : public testing::TestWithParam<Isa> {
 protected:
  static const Kernels& tested() { return *find_kernels(GetParam()); }

  template <class T>
  T pick(const std::vector<T>& values) {
    return values[random_.next() % values.size()];
  }
  std::uint32_t up_to(std::uint32_t most) { return static_cast<std::uint32_t>(random_.next() % (most + 1)); }

  scenes::Random random_{40};
};

inline auto each_vector_isa() {
  std::vector<Isa> isas = available_isas();
  std::erase(isas, Isa::scalar);
  return testing::ValuesIn(isas);
}

inline std::string name_of_isa(const testing::TestParamInfo<Isa>& isa) {
  return std::string(name(isa.param));
}

}  // namespace isohull::test
