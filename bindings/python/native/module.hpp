// The parts of isohull._native. _native.pyi lists what they define, and the package's other files document
// it.
#pragma once

#include <nanobind/nanobind.h>

namespace isohull::python {

void bind_baking(nanobind::module_& native);
void bind_sprites(nanobind::module_& native);
void bind_points(nanobind::module_& native);
void bind_edits(nanobind::module_& native);
void bind_files(nanobind::module_& native);
void bind_worlds(nanobind::module_& native);
void bind_scenes(nanobind::module_& native);

}  // namespace isohull::python
