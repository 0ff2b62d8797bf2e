#pragma once

#include <cmath>
#include <cstdint>

namespace isohull::detail {

/// Rounds an integer of over 64 bits once, to even on a tie. Boost's, which MSVC uses, round limb by limb,
/// and so can give another double than GCC's and Clang's.
template <class Wide>
double nearest_double(const Wide& value) {
  constexpr int step = 8;
  Wide magnitude = value < 0 ? Wide(-value) : value;
  int exponent = 0;
  // At least 56 bits stay, so the lowest can stand for all that were shifted out.
  for (; magnitude > INT64_MAX; exponent += step) {
    const bool loses_bits = magnitude % (1 << step) != 0;
    magnitude >>= step;
    if (loses_bits) magnitude |= 1;
  }
  const double rounded = std::ldexp(static_cast<double>(static_cast<std::int64_t>(magnitude)), exponent);
  return value < 0 ? -rounded : rounded;
}

}  // namespace isohull::detail
