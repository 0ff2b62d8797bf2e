// Options as a later release might have them.
#pragma once

#include "isohull/option_table.hpp"

namespace isohull::test {

struct GrownOptions : Options {
  double smoothing = 0.5;
  int passes = 3;
  bool bevel = true;
};

struct GrownTable {
  template <class Visit, class... Structs>
  constexpr void operator()(const Visit& visit, Structs&... options) const {
    visit_options(visit, options...);
    visit(OptionRow{.name = "smoothing", .help = ""}, options.smoothing...);
    visit(OptionRow{.name = "passes", .help = ""}, options.passes...);
    visit(OptionRow{.name = "bevel", .help = ""}, options.bevel...);
  }
};

}  // namespace isohull::test
