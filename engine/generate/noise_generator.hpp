#pragma once

#include <optional>

#include "isohull/generator.hpp"

namespace isohull::detail {

/// The options that `noise_generator` gives this name to, if it is one of its names.
std::optional<NoiseOptions> parse_noise_name(const std::string& name);

}  // namespace isohull::detail
