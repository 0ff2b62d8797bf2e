// Python objects whose types the stub can name. The build makes _native.pyi from the signatures of the
// module's functions, in which a plain `nb::object` is only an `object`.
#pragma once

#include <nanobind/nanobind.h>

#include <algorithm>

namespace isohull::python {

namespace nb = nanobind;

/// A string literal as the argument of a template.
template <std::size_t Size>
struct TypeName {
  // NOLINTBEGIN(modernize-avoid-c-arrays): nanobind takes a name as an array.
  constexpr TypeName(const char (&given)[Size]) { std::copy_n(given, Size, text); }
  char text[Size]{};
  // NOLINTEND(modernize-avoid-c-arrays)
};

/// A `Base` that the stub shows as that type. Nothing checks it at run time.
template <TypeName Spelling, class Base = nb::object>
struct Typed : Base {
  // NOLINTNEXTLINE(readability-identifier-naming): nanobind chooses the name.
  static constexpr auto Name = nb::detail::const_name(Spelling.text);

  using Base::Base;
  Typed(Base value) : Base(std::move(value)) {}
};

/// One of the named tuples of _records.py.
template <TypeName Spelling>
struct Record : nb::object {
  // NOLINTNEXTLINE(readability-identifier-naming): nanobind chooses the name.
  static constexpr auto Name =
      nb::detail::const_name("isohull._records.") + nb::detail::const_name(Spelling.text);

  using nb::object::object;
  Record(nb::object value) : nb::object(std::move(value)) {}
};

using Keywords = Typed<"isohull._options.Options", nb::dict>;
using BytesView = Typed<"isohull._types.Bytes">;
using PointsView = Typed<"isohull._types.Points">;
using PointsViews = Typed<"list[isohull._types.Points]", nb::list>;

}  // namespace isohull::python
