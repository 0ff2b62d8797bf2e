// Options to and from their C struct, whose members have the same names. Tests pass structs and a table that
// have more of them.
#pragma once

#include <cmath>

#include "capi/sized_structs.hpp"
#include "isohull/option_table.hpp"

namespace isohull::detail::capi {

template <class To, class From>
void copy_option(To& to, const From& from) {
  to = static_cast<To>(from);
}

/// In C, NaN stands for unset.
inline void copy_option(double& to, const std::optional<double>& from) { to = from.value_or(std::nan("")); }
inline void copy_option(std::optional<double>& to, double from) {
  to = std::isnan(from) ? std::nullopt : std::optional(from);
}

template <class To, class Table, class From>
To convert_options(const From& from) {
  To to{};
  Table()([](const OptionRow&, auto& out, const auto& in) { copy_option(out, in); }, to, from);
  return to;
}

/// Its `size` is left 0.
inline IsohullOptions from_options(const Options& options) {
  return convert_options<IsohullOptions, OptionTable>(options);
}

/// Null gives the defaults, as do members that the caller's struct is too old to have.
template <class Struct = Options, class Table = OptionTable, class CStruct>
Struct to_options(const CStruct* options) {
  if (options == nullptr) return {};
  return convert_options<Struct, Table>(
      read_struct(options, "options", convert_options<CStruct, Table>(Struct{})));
}

}  // namespace isohull::detail::capi
