#include <gtest/gtest.h>

#include <boost/multiprecision/cpp_int.hpp>

#include "geometry/nearest_double.hpp"
#include "geometry/predicates.hpp"
#include "scenes.hpp"

namespace isohull::test {
namespace {

#ifdef __SIZEOF_INT128__
TEST(WideIntegers, BoostsRoundLikeTheCompilersOwn) {
  scenes::Random random(1);
  const auto any_width = [&] {
    const auto bits = static_cast<std::int64_t>(random.next());
    return bits >> random.next() % 64;
  };
  for (int round = 0; round < 20000; ++round) {
    // A short number times a power of two gives ties, and the last term breaks some.
    const std::int64_t factor = any_width();
    const std::int64_t other = round % 2 == 0 ? any_width() : std::int64_t{1} << random.next() % 63;
    const int nudge = round % 3 - 1;
    const detail::Int128 native = detail::Int128{factor} * other + nudge;
    const boost::multiprecision::int128_t portable = boost::multiprecision::int128_t{factor} * other + nudge;
    ASSERT_EQ(detail::nearest_double(native), static_cast<double>(native)) << portable;
    ASSERT_EQ(detail::nearest_double(portable), static_cast<double>(native)) << portable;
  }
}
#endif

}  // namespace
}  // namespace isohull::test
