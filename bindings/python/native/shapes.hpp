// Shapes and hits as records. The points of one list are views of a single array, in px.
#pragma once

#include "convert.hpp"

namespace isohull::python {

/// `owner` keeps the shapes alive, for the views of their materials and triangles.
template <class Shape>
nb::list list_of(std::span<const Shape> shapes, nb::handle owner);

/// `emit` names the lists that the world makes.
Record<"Changes"> record_of(Changes changes, Emit emit);
Record<"EditReport"> record_of(const EditReport& report);
std::optional<Record<"Hit">> record_of(const std::optional<Hit>& hit);

}  // namespace isohull::python
