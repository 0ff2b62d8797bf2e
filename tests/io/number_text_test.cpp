#include <gtest/gtest.h>

#include "text/json_file.hpp"

namespace isohull::test {
namespace {

TEST(NumberInText, IsTheNearestDouble) {
  const std::pair<const char*, double> cases[] = {
      {"0", 0},   {"-12.25", -12.25}, {".5", 0.5},       {"5.", 5},
      {"007", 7}, {"1e-3", 1e-3},     {"2.5E+2", 250.0}, {"0.30000000000000004", 0.1 + 0.2}};
  for (const auto& [text, number] : cases) EXPECT_EQ(detail::number_in_text(text), number) << text;
}

TEST(NumberInText, IsNothingElse) {
  for (const char* text :
       {"", "-", ".", "+1", " 1", "1 ", "1,5", "1.2.3", "1e", "1-2", "0x10", "inf", "nan", "1e999"})
    EXPECT_EQ(detail::number_in_text(text), std::nullopt) << text;
}

}  // namespace
}  // namespace isohull::test
