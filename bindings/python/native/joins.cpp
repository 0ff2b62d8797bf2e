#include "joins.hpp"

#include "files.hpp"

namespace isohull::python {
namespace {

nb::object plane_of_map(nb::handle given, int index) {
  return nb::isinstance<nb::tuple>(given) ? nb::object(given[index]) : nb::none();
}

}  // namespace

Original::Original(nb::handle given, const WorldOptions& options)
    : samples_(plane_of_map(given, 0)), materials_(plane_of_map(given, 1)) {
  if (samples_.is_given()) {
    const Colours colours = colours_in(nb::cast<std::optional<ColourArray>>(plane_of_map(given, 2), false));
    source_ = std::make_unique<MapTiles>(options, samples_.field(), materials_.field(), colours);
  } else if (nb::isinstance<Generator>(given)) {
    source_ = std::make_unique<GeneratedTiles>(options, interruptible(nb::cast<const Generator&>(given)));
  } else if (nb::isinstance<WorldFile>(given)) {
    source_ = std::make_unique<InterruptibleFile>(nb::cast<WorldFile&>(given));
  }
}

}  // namespace isohull::python
