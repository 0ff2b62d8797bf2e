// What the engine does alike with every row of a table of options. Tests pass tables that have more rows.
#pragma once

#include <optional>
#include <type_traits>
#include <utility>

#include "isohull/option_table.hpp"

namespace isohull::detail {

/// An option's value as a double, which holds each exactly. Nothing if it is unset.
template <class Value>
constexpr std::optional<double> option_number(const Value& value) {
  if constexpr (std::is_enum_v<Value>) {
    return static_cast<std::underlying_type_t<Value>>(value);
  } else {
    return value;
  }
}

/// Stands for a member of any type in an initialiser that is never run.
struct AnyMember {
  template <class T>
  operator T() const;
};

template <class Struct, std::size_t... Index>
constexpr bool takes_members(std::index_sequence<Index...>) {
  return requires { Struct{(static_cast<void>(Index), AnyMember())...}; };
}

/// Whether each member of the struct has exactly one row, and each row a name of its own.
template <class Struct, class Table>
constexpr bool has_a_row_for_each_member() {
  constexpr std::size_t rows = [] {
    std::size_t count = 0;
    Table()([&count](const OptionRow&) { ++count; });
    return count;
  }();
  const Struct options{};
  std::size_t matches = 0;
  Table()(
      [&](const OptionRow& row, const auto& member) {
        Table()(
            [&](const OptionRow& other_row, const auto& other) {
              if (row.name == other_row.name || static_cast<const void*>(&member) == &other) ++matches;
            },
            options);
      },
      options);
  return matches == rows && !takes_members<Struct>(std::make_index_sequence<rows + 1>());
}

}  // namespace isohull::detail
